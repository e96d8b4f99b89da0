"""The Parity Duel: both roll at once, and odd-or-even matters as much as size."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Annotated, Any

from msgspec import Meta, Struct

from rulesets.engine.contract import (
    Card,
    Choice,
    Duel,
    Duelist,
    DuelSystem,
    Options,
    Part,
    Pick,
    Question,
    Result,
    RoundLimit,
    Sheet,
    Table,
    house_rule,
)

BLOW = 3
FUMBLE = 1

_rule = partial(house_rule, "A round", le=200)


class ParitySheet(Sheet, frozen=True):
    hp: Annotated[
        int,
        Meta(title="HP", description="The more you have, the larger your die.", ge=2, le=200),
    ] = 20


class ParityOptions(Options, frozen=True):
    hostile: Annotated[
        bool, Meta(title="Hostile", description="A real fight rather than a contest.")
    ] = False
    bloodletting: Annotated[
        bool | None,
        Meta(
            title="Bloodletting",
            description="A duelist who ends at 0 HP is dead for good.",
            extra={"blank": "Only if hostile"},
        ),
    ] = None
    two_dice: Annotated[
        bool,
        Meta(
            title="Two dice",
            description="A Strength die multiplies each blow, unless the punch is pulled.",
        ),
    ] = False

    blow: Annotated[
        int, _rule("Blow", "Its damage, and what the Strength die multiplies.", ge=0)
    ] = BLOW
    fumble: Annotated[int, _rule("Fumble", "The HP lost on rolling a 1.", ge=0)] = FUMBLE
    hp_per_face: Annotated[
        int, _rule("HP per face", "A die has HP ÷ this many faces, rounded down.", ge=1)
    ] = 2
    smallest_die: Annotated[
        int, _rule("Smallest die", "The fewest faces that a die can have.", ge=2)
    ] = 2
    round_limit: RoundLimit = None

    def __post_init__(self) -> None:
        if not (self.blow or self.fumble or self.round_limit):
            raise ValueError("If neither a blow nor a fumble hurts, the duel can never end.")

    @property
    def is_lethal(self) -> bool:
        return self.hostile if self.bloodletting is None else self.bloodletting

    @property
    def sample_dice(self) -> str:
        """For the rules page."""
        return ", ".join(f"a d{die_for(hp, self)} at {hp} HP" for hp in (20, 12, 9))


BOOK = ParityOptions()


class ParityDuel(Duel):
    duelists: list[Duelist]
    options: ParityOptions


ROLL = Question("roll", "Both dice are thrown together.", verb="Roll")


@lru_cache(maxsize=256)
def _pull_question(damage: int) -> Question:
    picks = (
        Pick(False, "Full strength", f"{damage} × your Strength die"),
        Pick(True, "Pull the punch", f"{damage} damage, never lethal"),
    )
    punch = Part("pull", "Your punch", picks, default=False)
    return Question("pull", "How hard do you swing?", (punch,), fallback={"pull": True})


PULL = _pull_question(BLOW)


def die_for(hp: int, options: ParityOptions = BOOK) -> int:
    return max(hp // options.hp_per_face, options.smallest_die)


def blow(face: int, sides: int, against: int) -> str | None:
    """The rule by which this roll lands a blow, if any does."""
    if face == sides:
        return "critical"
    if face > against:
        if (face - against) % 2:
            return "strike"
        if against == 1:
            return "broken_block"
    return None


WHY = {
    "critical": "{who} rolls their die's top face, a critical: {whom} takes {damage}.",
    "strike": "{who} strikes, since {face} beats {against} and only one is odd: "
    "{whom} takes {damage}.",
    "broken_block": "{who}'s odd {face} breaks the block of a 1: {whom} takes {damage}.",
}


class Throw(Struct):
    duelist: Duelist
    sides: int
    face: int
    strength: int | None  # the Strength die's face, if it was rolled


def throw(duel: ParityDuel, duelist: Duelist, pulled: bool, table: Table) -> Throw:
    sides = die_for(duelist.hp, duel.options)
    face = table.roll(duelist.name, sides, "the duel die")
    if duel.options.two_dice and not pulled:
        return Throw(duelist, sides, face, table.roll(duelist.name, sides, "Strength"))
    return Throw(duelist, sides, face, None)


def swing(own: Throw, other: Throw, table: Table, options: ParityOptions = BOOK) -> bool:
    """Settle one duelist's roll, and tell whether it hurt anyone."""
    who, whom = own.duelist, other.duelist
    if own.face == 1:
        who.hp -= options.fumble
        table.say(
            "fumble", "{who} fumbles and loses {damage}.", who=who.name, damage=options.fumble
        )
        return True
    rule = blow(own.face, own.sides, other.face)
    if rule is None:
        return False
    damage = options.blow * (own.strength or 1)
    if own.strength:
        table.say(
            "strength",
            "{who} swings at full strength: {blow} × {strength} = {damage}.",
            who=who.name,
            blow=options.blow,
            strength=own.strength,
            damage=damage,
        )
    whom.hp -= damage
    table.say(
        rule,
        WHY[rule],
        who=who.name,
        whom=whom.name,
        face=own.face,
        against=other.face,
        damage=damage,
    )
    return True


def finish(duel: ParityDuel, spared: Mapping[str, bool], table: Table) -> None:
    dead = []
    for duelist in duel.duelists:
        if duelist.hp <= 0 and duel.options.is_lethal:
            if spared[duelist.name]:
                table.say("spared", "{who} falls to a pulled punch, and lives.", who=duelist.name)
            else:
                table.say("death", "{who} falls, and is dead.", who=duelist.name)
                dead.append(duelist.name)
    duel.end(table, Result(tuple(d.name for d in duel.duelists if d.hp > 0), tuple(dead)))


class Parity(DuelSystem[ParitySheet, ParityOptions, ParityDuel]):
    key = "parity"
    name = "Parity Duel"
    blurb = "Both roll at once. Odd against even is a strike, and your die shrinks as you tire."
    sheet_type = ParitySheet
    options_type = ParityOptions
    state_type = ParityDuel
    can_kill = True
    highlights = {
        "critical": "Landed a critical",
        "broken_block": "Broke a block",
        "strength": "Swung at full strength",
        "fumble": "Fumbled",
    }
    starters = {"Wren the Quick": ParitySheet(), "Old Marrow": ParitySheet(hp=21)}
    trial_starter = "Old Marrow"  # since no bot can go easy in a game of luck

    def face_off(self, options: ParityOptions, sheets: Mapping[str, ParitySheet]) -> ParityDuel:
        return ParityDuel([Duelist(name, s.hp, s.hp) for name, s in sheets.items()], options)

    def turn(self, state: ParityDuel, table: Table) -> None:
        (one, other), options = state.duelists, state.options
        question = _pull_question(options.blow) if options.two_dice else ROLL
        choices = table.ask_together({one.name: question, other.name: question})
        one_pulls = choices[one.name].get("pull", False)
        other_pulls = choices[other.name].get("pull", False)

        ones = throw(state, one, one_pulls, table)
        others = throw(state, other, other_pulls, table)
        swings = swing(ones, others, table, options), swing(others, ones, table, options)
        if not any(swings):
            table.say(
                "block",
                "{face} and {against} are both {parity}: a block, and nobody is hurt.",
                face=ones.face,
                against=others.face,
                parity="odd" if ones.face % 2 else "even",
            )

        table.scene(one.name, other.name)
        if one.hp > 0 and other.hp > 0:
            state.next_round(table, options.round_limit)
        else:
            finish(state, {one.name: other_pulls, other.name: one_pulls}, table)

    def round_matters(self, options: ParityOptions) -> bool:
        return options.round_limit is not None

    def cards(self, state: ParityDuel) -> list[Card]:
        return [
            Card(
                d.name, (d.hp_bar,), (("Die", f"d{die_for(d.hp, state.options)}"),), down=d.hp <= 0
            )
            for d in state.duelists
        ]

    def in_brief(self, options: ParityOptions) -> str:
        return "If one roll is odd and the other even, the higher hits. So does a die's top face."

    def report(self, state: ParityDuel) -> dict[str, dict[str, Any]]:
        dead = state.result.dead if state.result else ()
        return {d.name: {"hp": max(d.hp, 0), "dead": d.name in dead} for d in state.duelists}

    def figures(self, sheet: ParitySheet) -> dict[str, str]:
        return self.figures_under(BOOK, sheet)

    def figures_under(self, options: ParityOptions, sheet: ParitySheet) -> dict[str, str]:
        return {"Starting die": f"d{die_for(sheet.hp, options)}"}

    def is_lethal(self, options: ParityOptions, sheets: Mapping[str, ParitySheet]) -> bool:
        return options.is_lethal

    def orders(self, options: ParityOptions, sheet: ParitySheet) -> tuple[Part, ...]:
        ask = Pick("ask", "Ask me each round")
        if options.two_dice:
            punches = (ask, Pick("full", "Always full strength"), Pick("pull", "Always pull it"))
            return (Part("pull", "Your punch", punches, default="ask"),)
        rolling = (ask, Pick("always", "Roll for me until it ends"))
        return (Part("roll", "Rolling", rolling, default="ask"),)

    def follow_orders(self, orders: Choice, question: Question) -> Choice | None:
        answers: dict[str, Choice] = {"always": {}, "full": {"pull": False}, "pull": {"pull": True}}
        return answers.get(orders.get(question.topic, "ask"))
