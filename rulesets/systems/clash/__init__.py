"""The Invictus Clash: two fighters take turns to attack, and the target answers each attack."""

from collections.abc import Mapping
from typing import Any

from rulesets.engine.contract import Card, Choice, DuelSystem, Part, Question, Result, Table

from .attacks import MANSLAUGHTER, play_attack
from .options import BOOK, ClashOptions
from .questions import follow, standing_orders
from .sheet import ClashSheet, Weapon
from .state import ClashDuel, Fighter


class Clash(DuelSystem[ClashSheet, ClashOptions, ClashDuel]):
    key = "clash"
    name = "Invictus Clash"
    blurb = "Take turns to attack, and dodge, parry or block each blow. A critical can kill."
    sheet_type = ClashSheet
    options_type = ClashOptions
    state_type = ClashDuel
    can_kill = True
    highlights = {
        "initiative": "Went first",
        "critical": "Rolled a critical",
        "block": "Blocked",
        "dodge": "Dodged",
        "dodge_failed": "Failed a dodge",
        "parry": "Parried",
        "parry_failed": "Failed a parry",
        "manslaughter": "Killed with a critical",
    }
    starters = {
        "Ser Odile Karn": ClashSheet(
            hp=40, speed=14, endurance=8, defense=1, shield=1, weapons=(Weapon("Mace", power=3),)
        ),
        "Vesper Quill": ClashSheet(
            hp=46,
            strength=16,
            speed=24,
            endurance=6,
            weapons=(Weapon("Twin knives", dual=True), Weapon("Hand bow", "projectile", 3)),
        ),
        "Grum Tinderbeard": ClashSheet(
            hp=42,
            strength=24,
            speed=12,
            dexterity=14,
            endurance=8,
            weapons=(Weapon("Maul", power=4), Weapon("Firepot", "aoe", 2)),
        ),
    }

    def face_off(self, options: ClashOptions, sheets: Mapping[str, ClashSheet]) -> ClashDuel:
        return ClashDuel([Fighter(name, s.hp, s.hp, s) for name, s in sheets.items()], options)

    def turn(self, state: ClashDuel, table: Table) -> None:
        play_attack(state, table)

    def round_matters(self, options: ClashOptions) -> bool:
        return options.round_limit is not None

    def cards(self, state: ClashDuel) -> list[Card]:
        return [_card(fighter, state.result or Result()) for fighter in state.duelists]

    def in_brief(self, options: ClashOptions) -> str:
        return "Attack in turns. The score is the damage, unless it is dodged, parried or blocked."

    def glossary(self, options: ClashOptions) -> Mapping[str, str]:
        return {
            "Shield": "Its defense is added to a block, and it can block without a weapon.",
            "Waives criticals": "Rolls no criticals, and so never kills.",
            "Dead": "Killed by a critical. In sparring, that lasts only for this fight.",
            "Manslaughter": "Killed a rival with a critical.",
        }

    def report(self, state: ClashDuel) -> dict[str, dict[str, Any]]:
        result = state.result or Result()
        return {
            f.name: {
                "hp": f.hp,
                "dead": f.name in result.dead,
                MANSLAUGHTER: f.name in result.marks,
            }
            for f in state.duelists
        }

    def figures(self, sheet: ClashSheet) -> dict[str, str]:
        return self.figures_under(BOOK, sheet)

    def figures_under(self, options: ClashOptions, sheet: ClashSheet) -> dict[str, str]:
        return {
            "Attack": f"d{sheet.strength} ÷ {options.score_divisor}".removesuffix(" ÷ 1"),
            "Dodge": sheet.dodge_roll,
            "Parry": f"d{sheet.dexterity}",
            "Block": sheet.block_roll if sheet.can_block else "none",
        }

    def is_lethal(self, options: ClashOptions, sheets: Mapping[str, ClashSheet]) -> bool:
        return not all(sheet.waives_criticals for sheet in sheets.values())

    def orders(self, options: ClashOptions, sheet: ClashSheet) -> tuple[Part, ...]:
        return standing_orders(sheet)

    def follow_orders(self, orders: Choice, question: Question) -> Choice | None:
        return follow(orders, question)


def _card(fighter: Fighter, result: Result) -> Card:
    sheet = fighter.sheet
    numbers = [
        ("Strength", f"d{sheet.strength}"),
        ("Speed", sheet.dodge_roll),
        ("Dexterity", f"d{sheet.dexterity}"),
        ("Endurance", sheet.block_roll),
    ]
    if sheet.defense:
        numbers.append(("Defense", str(sheet.defense)))
    tags = {
        "Dead": fighter.name in result.dead,
        "Manslaughter": fighter.name in result.marks,
        "Shield": sheet.shield is not None,
        "Waives criticals": sheet.waives_criticals,
    }
    return Card(
        fighter.name,
        (fighter.hp_bar,),
        tuple(numbers),
        tuple(tag for tag, applies in tags.items() if applies),
        subtitle=", ".join(weapon.name for weapon in sheet.weapons) or "Unarmed",
        down=not fighter.hp,
    )
