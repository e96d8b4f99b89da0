"""What a Cinematic table agrees on, its arena included."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rulesets.engine.contract import Options

from .sheet import MASTERIES, Bonus, Expertise, Save


def _effect(modifier: int, damage: int) -> str:
    effects = (modifier and f"{modifier:+} modifier", damage and f"{damage} damage")
    return " and ".join(effect for effect in effects if effect) or "no effect"


class Row(Struct, frozen=True, forbid_unknown_fields=True):
    row: Annotated[
        int,
        Meta(title="Row", description="The duelists start in rows 0 and 2.", ge=-100, le=100),
    ]
    name: Annotated[str, Meta(title="Name", description="Such as Lava.", max_length=60)] = ""
    modifier: Annotated[
        Bonus, Meta(title="Modifier", description="Gained by a duelist who stands here.")
    ] = 0
    damage: Annotated[
        int, Meta(title="Damage", description="Taken in each cycle spent here.", ge=0, le=1000)
    ] = 0

    @property
    def label(self) -> str:
        return self.name or "Terrain"

    @property
    def effect(self) -> str:
        return _effect(self.modifier, self.damage)


class Attempt(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[
        str, Meta(title="Name", description="Such as Topple a pillar.", min_length=1, max_length=60)
    ]
    stat: Annotated[
        Literal[Expertise, Save], Meta(title="Stat", description="Added to the d100.")
    ] = "fitness"
    difficulty: Annotated[
        Bonus, Meta(title="Difficulty", description="The total that the roll must reach.")
    ] = 60
    modifier: Annotated[Bonus, Meta(title="Modifier", description="Gained on a success.")] = 0
    damage: Annotated[
        int, Meta(title="Damage", description="Added to the attack on a success.", ge=0, le=1000)
    ] = 0

    @property
    def effect(self) -> str:
        return _effect(self.modifier, self.damage)


class CinematicOptions(Options, frozen=True):
    swift: Annotated[
        bool,
        Meta(title="Swift", description="Three set-ups in a row, one great attack and one scene."),
    ] = False
    fight_to_zero: Annotated[
        bool,
        Meta(title="Fight to zero", description="The last attack repeats until someone falls."),
    ] = False
    setup: Annotated[
        Literal["sealed", "open"],
        Meta(
            title="Set-ups",
            description="Sealed: both choose blind. Open: the first posts, and the other answers.",
        ),
    ] = "sealed"
    check_reward: Annotated[
        Bonus, Meta(title="Check reward", description="The modifier that a mastery check wins.")
    ] = 5
    close_bonus: Annotated[
        Bonus,
        Meta(title="Close bonus", description="For Dynamism or Battle Spirits, in a shared row."),
    ] = 3
    ranged_gap: Annotated[
        Literal["exactly", "at_least"],
        Meta(
            title="Ranged gap",
            description="Where Hyper Sense, Summon and Evoke gain their 3.",
            extra={"labels": {"exactly": "At distance 2", "at_least": "At distance 2 or more"}},
        ),
    ] = "exactly"
    narrated: Annotated[
        bool, Meta(title="Narrated", description="Part of a GM's story, fought against an NPC.")
    ] = False
    to_the_death: Annotated[
        bool,
        Meta(
            title="To the death", description="Narrated only: a fight to zero, and 0 HP is death."
        ),
    ] = False
    rows: Annotated[
        tuple[Row, ...],
        Meta(title="Arena rows", description="Rows that help or hurt.", max_length=40),
    ] = ()
    attempts: Annotated[
        tuple[Attempt, ...],
        Meta(
            title="Arena attempts",
            description="More advantage attempts, open to both in every cycle.",
            max_length=20,
        ),
    ] = ()

    def __post_init__(self) -> None:
        if self.to_the_death and not self.narrated:
            raise ValueError("Only a narrated duel can be to the death.")
        names = [attempt.name for attempt in self.attempts]
        for name in names:
            if names.count(name) > 1 or name in MASTERIES or name == "armor":
                raise ValueError(f"There is already an attempt called “{name}”. Rename this one.")

    @property
    def goes_to_zero(self) -> bool:
        return self.fight_to_zero or self.to_the_death
