"""Monsters for a GM to copy and change, from the weakest up."""

from .sheets import MonsterSheet, Windows

BESTIARY: dict[str, tuple[MonsterSheet, str]] = {
    "Cinder Imp": (
        MonsterSheet(
            base_hp=2,
            hp_per_hunter=2,
            debuffs=("blind",),
            windows=Windows((100, 300, 700, 950), (1, 1, 2)),
        ),
        "A spiteful scrap of soot that flings hot ash, and often trips over its own tail.",
    ),
    "Thornback Boar": (
        MonsterSheet(base_hp=3, hp_per_hunter=3, debuffs=("bleed",)),
        "It charges whoever shouts loudest, and its bristles leave wounds that won't close.",
    ),
    "Mire Adder": (
        MonsterSheet(
            base_hp=3,
            hp_per_hunter=3,
            debuffs=("poison", "paralysis"),
            windows=Windows((20, 120, 700, 950), (1, 1, 2)),
        ),
        "As long as a canoe and seldom off its mark. The bite is small; the venom is not.",
    ),
    "Lantern Moth": (
        MonsterSheet(
            base_hp=4,
            hp_per_hunter=3,
            debuffs=("blind", "vulnerability"),
            windows=Windows((50, 300, 700, 950), (1, 2, 2)),
        ),
        "One beat of its wings fills a clearing with dazzling dust.",
    ),
    "Quarry Basilisk": (
        MonsterSheet(base_hp=5, hp_per_hunter=4, debuffs=("petrifaction", "poison")),
        "The statues around its den all look surprised.",
    ),
    "Squall Roc": (
        MonsterSheet(
            base_hp=6,
            hp_per_hunter=4,
            debuffs=("paralysis", "bleed"),
            windows=Windows((30, 150, 450, 850), (1, 2, 3)),
        ),
        "It stoops out of a thunderhead with lightning still in its feathers.",
    ),
    "Barrow Wyrm": (
        MonsterSheet(
            base_hp=8,
            hp_per_hunter=5,
            debuffs=("poison", "vulnerability", "blind"),
            windows=Windows((50, 350, 650, 920), (2, 3, 4)),
        ),
        "Old, half blind and slow to strike, with breath that rots armor.",
    ),
    "Mossback Behemoth": (
        MonsterSheet(
            base_hp=10,
            hp_per_hunter=6,
            aoe_damage=2,
            debuffs=("vulnerability", "paralysis", "bleed"),
            windows=Windows((80, 450, 700, 950), (2, 3, 5)),
        ),
        "Maps mark it as a hill. Bring healers, and dodge when it rears.",
    ),
}
