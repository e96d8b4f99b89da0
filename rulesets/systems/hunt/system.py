"""The hunt as the engine sees it."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from rulesets.engine.contract import (
    MOST_SEATS,
    Card,
    Carried,
    Choice,
    Event,
    HpChange,
    Illegal,
    Nouns,
    Part,
    Pick,
    Question,
    System,
    Table,
    read,
)

from . import aftermath
from .bestiary import BESTIARY
from .cards import card, turn_order
from .commands import COMMANDS
from .debuffs import event_name
from .options import BOOK, HuntOptions
from .sheets import DEBUFFS, DIE, ROLES, HunterSheet, MonsterSheet
from .state import Hunter, HuntState, Monster
from .turns import begin_round, play_next_turn, play_sealed_round

AnySheet: TypeAlias = HunterSheet | MonsterSheet

ASK = Pick("ask", "Ask me each time")
COMBO_ORDER = Part(
    "combo",
    "When asked to join a combo",
    (ASK, Pick("always", "Always join"), Pick("never", "Always decline")),
    default="ask",
)
ENMITY_HIT_ORDER = Part(
    "enmity_hit",
    "When you hit",
    (ASK, Pick("always", "Always an Enmity Hit"), Pick("never", "Always full damage")),
    default="ask",
)


class Hunt(System[AnySheet, HuntOptions, HuntState]):
    key = "hunt"
    name = "Jaguar Hunt"
    blurb = "A party of tanks, DPS and healers against a GM's monsters, on a d1000."
    version = 2
    sheet_type = HunterSheet
    options_type = HuntOptions
    state_type = HuntState
    npcs = {name: sheet for name, (sheet, _) in BESTIARY.items()}
    foe_type = MonsterSheet
    foe_hp_field = "base_hp"
    nouns = Nouns("hunt", "hunter", "monster")
    highlights = {
        **{f"{debuff}_taken": f"Caught {debuff}" for debuff in DEBUFFS},
        "poison": "Hurt by poison",
        "bleed": "Hurt by bleed",
        "paralysed": "Attacked while paralysed",
        "cleansed": "Cleansed a debuff",
        "potent_heal": "Spent a potent heal",
        "enmity_hit": "Landed an Enmity Hit",
        "combo": "Joined in a combo",
        "critical_hit": "Landed a critical hit",
        "critical_miss": "Missed critically",
        "down": "Went down",
    }
    commands = COMMANDS
    typed_die = DIE
    starters = {
        "Oru Stonehide": HunterSheet("tank"),
        "Kesh Two-Claws": HunterSheet("melee"),
        "Tavi Longreed": HunterSheet("ranged"),
        "Ixa Emberveil": HunterSheet("caster"),
        "Nenu Rainsong": HunterSheet("healer"),
    }

    def read_sheet(self, data: object) -> AnySheet:
        if isinstance(data, Mapping):
            if data.get("role") == "monster":
                return read(data, MonsterSheet)
            if "base_hp" in data and str(data.get("role")) not in ROLES:
                raise Illegal('A sheet with “base_hp” needs the role "monster".')
        return read(data, HunterSheet)

    def check_sheet(self, options: HuntOptions, sheet: AnySheet) -> None:
        sheet.check(options)

    def options_in_force(self, state: HuntState) -> HuntOptions:
        return state.options

    def highlights_under(self, options: HuntOptions) -> Mapping[str, str]:
        caught = {f"{event_name(name)}_taken": f"Caught {name}" for name in options.debuffs}
        hurt = {event_name(name): f"Hurt by {name}" for name in options.debuffs}
        return caught | hurt | dict(self.highlights)

    def foe_with_hp(self, sheet: Mapping[str, Any], hp: int) -> dict[str, Any]:
        return super().foe_with_hp(sheet, hp) | {"hp_per_hunter": 0}

    def is_npc(self, sheet: AnySheet) -> bool:
        return isinstance(sheet, MonsterSheet)

    def start(self, options: HuntOptions, sheets: Mapping[str, AnySheet]) -> HuntState:
        if len(sheets) > MOST_SEATS:
            raise Illegal(f"A hunt holds up to {MOST_SEATS} seats, not {len(sheets)}.")
        if len({type(sheet) for sheet in sheets.values()}) < 2:
            raise Illegal("A hunt needs at least one hunter and one monster.")
        hunt = HuntState(options=options)
        # Hunters first, since a monster's HP depends on how many there are.
        for number, (name, sheet) in enumerate(sheets.items()):
            if isinstance(sheet, HunterSheet):
                hunt.add_hunter(name, sheet, number)
        for number, (name, sheet) in enumerate(sheets.items()):
            if isinstance(sheet, MonsterSheet):
                hunt.add_monster(name, sheet, number)
        hunt.order = hunt.seats
        return hunt

    def turn(self, state: HuntState, table: Table) -> None:
        if not state.waiting:
            begin_round(state, table)
        if state.result:
            return
        if state.is_sealed:
            play_sealed_round(state, table)
        else:
            play_next_turn(state, table)

    def cards(self, state: HuntState) -> list[Card]:
        return [card(state, who) for who in state.order]

    def board(self, state: HuntState) -> Event:
        return turn_order(state)

    def report(self, state: HuntState) -> dict[str, dict[str, Any]]:
        return {
            who.name: {"hp": who.hp, "debuffs": sorted(who.debuffs)}
            | ({"enmity": who.enmity} if isinstance(who, Hunter) else {})
            for who in state.seats
        }

    def figures(self, sheet: AnySheet) -> dict[str, str]:
        return self.figures_under(BOOK, sheet)

    def figures_under(self, options: HuntOptions, sheet: AnySheet) -> dict[str, str]:
        if isinstance(sheet, MonsterSheet):
            return {f"HP against {party} hunters": str(sheet.hp_against(party)) for party in (4, 8)}
        if sheet.role not in options.roles:
            return {}
        role = sheet.role_under(options)
        return {"HP": str(role.hp), "Enmity": str(role.enmity)}

    def orders(self, options: HuntOptions, sheet: AnySheet) -> tuple[Part, ...]:
        if options.pace == "sealed" or isinstance(sheet, MonsterSheet):
            return ()
        is_tank = sheet.role in options.roles and sheet.group_under(options) == "tanks"
        return (COMBO_ORDER, ENMITY_HIT_ORDER) if is_tank else (COMBO_ORDER,)

    def follow_orders(self, orders: Choice, question: Question) -> Choice | None:
        order = orders.get(question.topic, "ask")
        return None if order == "ask" else {question.parts[0].key: order == "always"}

    def carried_from(self, state: HuntState) -> dict[str, Carried]:
        return {c.name: aftermath.carried_by(c) for c in state.seats if isinstance(c, Hunter)}

    def carry_in(self, state: HuntState, seat: str, carried: Carried) -> None:
        who = state.named(seat)
        if who.hp:  # A latecomer can fall while their initiative is being typed.
            aftermath.carry_in(who, carried)

    def hp_change(self, event: Event) -> HpChange | None:
        return aftermath.hp_change(event)

    def is_due(self, state: HuntState, trigger: Mapping[str, Any]) -> bool:
        match trigger:
            case {"round": int(number)}:
                return state.round >= number
            case {"monster": str(name), "below": int(percent) | float(percent)}:
                return any(
                    who.name == name and not who.gone and who.hp * 100 < who.max_hp * percent
                    for who in state.order
                    if isinstance(who, Monster)
                )
        return False
