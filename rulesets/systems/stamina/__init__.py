"""The Stamina Duel: each picks a number from 1 to 6 in secret, and pays for it in stamina."""

from collections.abc import Mapping
from typing import Any

from rulesets.engine.contract import (
    Bar,
    Card,
    Choice,
    DuelSystem,
    Event,
    Illegal,
    Part,
    Question,
    Table,
)

from .captions import caption
from .glossary import glossary
from .options import BOOK, StaminaOptions
from .questions import follow, standing_orders
from .rounds import play_round
from .saves import FAILED
from .sheet import StaminaSheet
from .specials import SPECIALS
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
        fencers = [_fencer(name, sheet, options) for name, sheet in sheets.items()]
        most, cheapest = max(fencer.max_stamina for fencer in fencers), min(options.costs)
        if most < cheapest:
            raise Illegal(
                f"Neither duelist could ever attack: the cheapest action costs {cheapest} stamina, "
                f"and they have at most {most}."
            )
        return StaminaDuel(fencers, options)

    def turn(self, state: StaminaDuel, table: Table) -> None:
        play_round(state, table)

    def round_matters(self, options: StaminaOptions) -> bool:
        return options.round_limit is not None

    def cards(self, state: StaminaDuel) -> list[Card]:
        return [_card(fencer, state) for fencer in state.duelists]

    def caption(self, event: Event) -> str:
        return caption(event)

    def in_brief(self, options: StaminaOptions) -> str:
        return "The higher number hits, harder the wider the gap, but costs more stamina."

    def glossary(self, options: StaminaOptions) -> Mapping[str, str]:
        return glossary(options)

    def report(self, state: StaminaDuel) -> dict[str, dict[str, Any]]:
        return {f.name: {"hp": f.hp, "stamina": f.stamina} for f in state.duelists}

    def figures(self, sheet: StaminaSheet) -> dict[str, str]:
        return self.figures_under(BOOK, sheet)

    def figures_under(self, options: StaminaOptions, sheet: StaminaSheet) -> dict[str, str]:
        return {"HP": str(sheet.max_hp), "Stamina": str(sheet.stamina_under(options))}

    def check_sheet(self, options: StaminaOptions, sheet: StaminaSheet) -> None:
        if held := [SPECIALS[each].name for each in sheet.specials if each in options.banned]:
            raise Illegal(f"These house rules ban {' and '.join(held)}.")

    def warnings(self, options: StaminaOptions, sheets: Mapping[str, StaminaSheet]) -> list[str]:
        return [
            f"{name} hasn't the stamina for any attack under these house rules."
            for name, sheet in sheets.items()
            if sheet.stamina_under(options) < min(options.costs)
        ]

    def orders(self, options: StaminaOptions, sheet: StaminaSheet) -> tuple[Part, ...]:
        return standing_orders(sheet)

    def follow_orders(self, orders: Choice, question: Question) -> Choice | None:
        return follow(orders, question)


def _fencer(name: str, sheet: StaminaSheet, options: StaminaOptions) -> Fencer:
    hp, stamina = sheet.max_hp, sheet.stamina_under(options)
    return Fencer(name, hp, hp, sheet, stamina, stamina, list(sheet.specials))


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
