"""What is settled before a hunt: hunters' and monsters' sheets, and the table's options."""

from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

from msgspec import Meta, Struct

from rulesets.engine.contract import Options, Sheet

DIE = 1000

Debuff: TypeAlias = Literal[
    "poison", "bleed", "petrifaction", "blind", "vulnerability", "paralysis"
]
DEBUFFS: tuple[Debuff, ...] = get_args(Debuff)


class Role(NamedTuple):
    label: str
    hp: int
    enmity: int
    group: str


ROLES = {
    "tank": Role("Tank", 5, 4, "tanks"),
    "melee": Role("Melee", 4, 3, "DPS"),
    "ranged": Role("Ranged", 3, 3, "DPS"),
    "caster": Role("Caster", 3, 3, "DPS"),
    "healer": Role("Healer", 3, 2, "healers"),
}
TANK_AS_DPS = ROLES["melee"]._replace(label="Tank as DPS")


class HunterSheet(Sheet, frozen=True):
    role: Annotated[
        Literal["tank", "melee", "ranged", "caster", "healer"],
        Meta(
            title="Role",
            description="Sets your HP and enmity. Tanks can draw attacks; only healers cast.",
        ),
    ]
    as_dps: Annotated[
        bool,
        Meta(
            title="Fight as DPS",
            description="For a tank: 4 HP and 3 enmity, with no Enmity Hits.",
        ),
    ] = False

    def __post_init__(self) -> None:
        if self.as_dps and self.role != "tank":
            raise ValueError("Only a tank can choose to fight as DPS.")

    @property
    def plays_as(self) -> Role:
        return TANK_AS_DPS if self.as_dps else ROLES[self.role]

    @property
    def is_tank(self) -> bool:
        return self.role == "tank" and not self.as_dps


class Windows(Struct, frozen=True, forbid_unknown_fields=True):
    up_to: Annotated[
        tuple[
            Annotated[int, Meta(title="Critical miss up to", ge=0, le=DIE)],
            Annotated[int, Meta(title="Miss up to", ge=0, le=DIE)],
            Annotated[int, Meta(title="Glancing hit up to", ge=0, le=DIE)],
            Annotated[int, Meta(title="Solid hit up to", ge=0, le=DIE)],
        ],
        Meta(
            title="Tops of the windows",
            description="The highest critical miss, miss, glancing hit and solid hit.",
        ),
    ] = (50, 200, 500, 900)
    damage: Annotated[
        tuple[
            Annotated[int, Meta(title="Glancing hit", ge=0, le=1000)],
            Annotated[int, Meta(title="Solid hit", ge=0, le=1000)],
            Annotated[int, Meta(title="Critical hit", ge=0, le=1000)],
        ],
        Meta(title="Damage", description="What a glancing, a solid and a critical hit deal."),
    ] = (1, 2, 3)

    def __post_init__(self) -> None:
        if list(self.up_to) != sorted(self.up_to):
            raise ValueError("The tops of the windows must run from lowest to highest.")


ATTACK_WINDOWS = Windows()


class MonsterSheet(Sheet, frozen=True, kw_only=True):
    role: Annotated[
        Literal["monster"], Meta(title="Role", description="Marks this sheet as a monster's.")
    ] = "monster"
    base_hp: Annotated[
        int, Meta(title="Base HP", description="Its HP before counting hunters.", ge=0, le=100_000)
    ]
    hp_per_hunter: Annotated[
        int,
        Meta(title="HP per hunter", description="Added for each in the party.", ge=0, le=10_000),
    ] = 0
    aoe_damage: Annotated[
        int,
        Meta(title="AOE damage", description="Dealt to each hunter it catches.", ge=0, le=1000),
    ] = 1
    debuffs: Annotated[
        tuple[Debuff, ...],
        Meta(title="Debuffs", description="Those that its attacks can carry.", max_length=12),
    ] = ()
    windows: Annotated[
        Windows,
        Meta(title="Attack windows", description="How often it hits, and how hard."),
    ] = ATTACK_WINDOWS

    def __post_init__(self) -> None:
        if not self.base_hp and not self.hp_per_hunter:
            raise ValueError("A monster needs some base HP, or some HP per hunter.")

    def hp_against(self, hunters: int) -> int:
        return self.base_hp + self.hp_per_hunter * hunters


class HuntOptions(Options, frozen=True):
    pace: Annotated[
        Literal["turns", "sealed"],
        Meta(
            title="Pace",
            description="Act one at a time, or all seal an action and reveal them together.",
            extra={"labels": {"turns": "Turn by turn", "sealed": "Sealed rounds"}},
        ),
    ] = "turns"
    combo: Annotated[
        Literal["average", "sum"],
        Meta(
            title="Combos",
            description="Both partners land the average of their rolls, or one lands the sum.",
        ),
    ] = "average"
    petrify_skips_turn: Annotated[
        bool,
        Meta(
            title="Petrifaction costs the whole turn",
            description="Otherwise it stops only attacks and combos.",
        ),
    ] = False
    targeting: Annotated[
        Literal["weighted", "highest"],
        Meta(
            title="Monsters' targets",
            description="Whom a monster attacks when the GM names nobody.",
            extra={"labels": {"weighted": "Drawn by enmity", "highest": "Highest enmity"}},
        ),
    ] = "weighted"
    monster_hp: Annotated[
        Literal["numbers", "words"],
        Meta(
            title="Monsters' HP",
            description="Players see the numbers, or only words such as “bloodied”.",
        ),
    ] = "numbers"
