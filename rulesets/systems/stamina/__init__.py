"""The Stamina Duel: each picks a number from 1 to 6 in secret, and pays for it in stamina."""

from collections.abc import Mapping
from typing import Any

from rulesets.engine.contract import Bar, Card, Choice, DuelSystem, Part, Question, Table

from .questions import follow, standing_orders
from .rounds import play_round
from .saves import FAILED
from .sheet import SPECIALS, StaminaOptions, StaminaSheet
from .state import Fencer, StaminaDuel


class Stamina(DuelSystem[StaminaSheet, StaminaOptions, StaminaDuel]):
    key = "stamina"
    name = "Stamina Duel"
    blurb = "Pick 1 to 6 in secret and pay for it in stamina. Read your rival, and don't run dry."
    sheet_type = StaminaSheet
    options_type = StaminaOptions
    state_type = StaminaDuel
    starters = {
        "Isaude Varr": StaminaSheet(
            constitution=15,
            dexterity=14,
            charisma=13,
            weapon_dice=4,
            talent=1,
            specials=("feint", "parry"),
        ),
        "Brannoch the Ox": StaminaSheet(
            strength=20,
            constitution=14,
            wizardry=15,
            weapon_dice=4,
            talent=1,
            specials=("blitz", "force_of_will"),
        ),
        "Tam Halfpenny": StaminaSheet(
            constitution=17,
            speed=20,
            luck=19,
            weapon_dice=4,
            talent=1,
            specials=("lucky_dodge", "riposte"),
        ),
    }
    trial_starter = "Tam Halfpenny"  # who has the HP to survive a first Assault
    highlights = {
        rule: f"{ability.name} {verdict}"
        for special, ability in SPECIALS.items()
        for rule, verdict in ((special, "worked"), (FAILED[special], "failed"))
    } | {"suicide_run": "Hit back in a Suicide-Run"}  # That is the loser, whoever declared it.

    def face_off(self, options: StaminaOptions, sheets: Mapping[str, StaminaSheet]) -> StaminaDuel:
        fencers = [
            Fencer(name, s.max_hp, s.max_hp, s, s.max_stamina, s.max_stamina, list(s.specials))
            for name, s in sheets.items()
        ]
        return StaminaDuel(fencers, options)

    def turn(self, state: StaminaDuel, table: Table) -> None:
        play_round(state, table)

    def cards(self, state: StaminaDuel) -> list[Card]:
        return [_card(fencer, state) for fencer in state.duelists]

    def report(self, state: StaminaDuel) -> dict[str, dict[str, Any]]:
        return {f.name: {"hp": f.hp, "stamina": f.stamina} for f in state.duelists}

    def figures(self, sheet: StaminaSheet) -> dict[str, str]:
        return {"HP": str(sheet.max_hp), "Stamina": str(sheet.max_stamina)}

    def orders(self, options: StaminaOptions, sheet: StaminaSheet) -> tuple[Part, ...]:
        return standing_orders(sheet)

    def follow_orders(self, orders: Choice, question: Question) -> Choice | None:
        return follow(orders, question)


def _card(fencer: Fencer, duel: StaminaDuel) -> Card:
    sheet = fencer.sheet
    if duel.options.osr:
        numbers = [("Average damage", f"{sheet.average_damage:g}")]
    else:
        numbers = [("Weapon dice", str(sheet.weapon_dice))]
    tags = [SPECIALS[special].name for special in sheet.specials if special in fencer.unspent]
    if not duel.result:
        if fencer.bonus:
            numbers.append(("Power", f"+{fencer.bonus}"))
        if not fencer.hp:
            tags.insert(0, "Last round")
    return Card(
        fencer.name,
        (fencer.hp_bar, Bar("Stamina", fencer.stamina, fencer.max_stamina)),
        tuple(numbers),
        tuple(tags),
        down=not fencer.hp and duel.result is not None,
    )
