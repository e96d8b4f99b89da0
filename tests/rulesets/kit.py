"""A struct with a field of every kind that a system may use."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Rank = Literal["E", "D", "A", "S"]
Skill = Literal["slash", "pyro", "osr"]
Small = Annotated[int, Meta(ge=0, le=9)]


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=10)]
    kind: Literal["direct", "projectile"] = "direct"
    power: Small = 0
    dual: bool = False

    def __post_init__(self):
        if self.dual and self.kind == "projectile":
            raise ValueError("Nobody can draw two bows.")


class Window(Struct, frozen=True, forbid_unknown_fields=True):
    tops: tuple[Small, Small] = (1, 2)


class Kit(Struct, frozen=True, forbid_unknown_fields=True):
    role: Literal["tank", "healer"]
    hp: Annotated[int, Meta(title="HP", description="Your health.", ge=2, le=200)] = 20
    average: Annotated[float, Meta(ge=0, le=10)] = 3.5
    brave: bool = True
    lethal: Annotated[bool | None, Meta(extra={"blank": "If hostile"})] = None
    shield: Small | None = 3
    rank: Rank = "D"
    skills: Annotated[tuple[Skill, ...], Meta(max_length=2, extra={"labels": {"osr": "OSR"}})] = ()
    masteries: Annotated[dict[Skill, Rank], Meta(max_length=2)] = {}
    bonuses: dict[Skill, Small] = {}
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=3)] = ()
    window: Window = Window((3, 4))

    def __post_init__(self):
        if self.shield and any(weapon.dual for weapon in self.weapons):
            raise ValueError("A shield needs a free hand.")
