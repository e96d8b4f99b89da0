"""The Cinematic Duel: three cycles of a set-up and a pool of d20s, with a scene after each."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from rulesets.engine.contract import Card, DuelSystem, Event, Illegal, Table

from .cycles import play_cycle
from .display import card, row_map
from .options import BOOK, CinematicOptions
from .sheet import RANKS, CinematicSheet
from .state import FAR, CinematicDuel, Rival

Sheets: TypeAlias = Mapping[str, CinematicSheet]

# A fight to zero is played in one step. The book's sturdiest NPC stays under this.
MOST_HP_PER_FACE = 300


class Cinematic(DuelSystem[CinematicSheet, CinematicOptions, CinematicDuel]):
    key = "cinematic"
    name = "Cinematic Duel"
    blurb = "A few cycles: jockey for an edge, throw a fistful of dice, then write the scene."
    round_name = "Cycle"
    sheet_type = CinematicSheet
    options_type = CinematicOptions
    state_type = CinematicDuel
    can_kill = True
    highlights = {
        "initiative": "Went first",
        "check": "Won a mastery check",
        "check_failed": "Lost a mastery check",
        "maneuver": "Pulled off a maneuver",
        "maneuver_backfired": "Had a maneuver backfire",
        "arena_attempt": "Pulled off an arena attempt",
        "range": "Gained a range bonus",
        "haste": "Gained a range bonus by Haste",
        "surge": "Landed a die by Surge",
        "indomitable": "Stopped a die by Indomitable",
    }
    fragments = {
        "row_map": "rulesets/cinematic/row_map.html",
        "pools": "rulesets/cinematic/pools.html",
    }
    starters = {
        "Kaelith Dawnrender": CinematicSheet(
            armor="heavy",
            armor_rank="C",
            weapon_rank="C",
            masteries={"slash": "C", "battle": "C", "guard": "D", "divine": "D"},
            fortitude=25,
            will=15,
            fitness=25,
            presence=15,
        ),
        "Nyssa of the Glass": CinematicSheet(
            armor="light",
            armor_rank="C",
            weapon_rank="C",
            masteries={"evoke": "C", "pyro": "C", "illusion": "D", "chrono": "D"},
            fortitude=15,
            reflex=15,
            will=25,
            knowledge=25,
            knack=15,
        ),
        "Rook Ashgrove": CinematicSheet(
            armor="medium",
            armor_rank="C",
            weapon_rank="C",
            masteries={"shadow": "C", "pierce": "C", "dyna": "D", "alchemy": "D"},
            fortitude=15,
            reflex=25,
            knack=25,
            awareness=15,
        ),
    }

    def face_off(self, options: CinematicOptions, sheets: Sheets) -> CinematicDuel:
        if options.narrated and not any(sheet.npc for sheet in sheets.values()):
            names = " or ".join(sheets)
            raise Illegal(
                f"A narrated duel is never player against player: {names} must be an NPC."
            )
        rivals = [
            Rival(name, options.hp_of(sheet), options.hp_of(sheet), sheet, row)
            for (name, sheet), row in zip(sheets.items(), (0, FAR), strict=True)
        ]
        return CinematicDuel(rivals, options)

    def turn(self, state: CinematicDuel, table: Table) -> None:
        play_cycle(state, table)

    def cards(self, state: CinematicDuel) -> list[Card]:
        return [card(rival, state) for rival in state.duelists]

    def board(self, state: CinematicDuel) -> Event:
        return row_map(state)

    def in_brief(self, options: CinematicOptions) -> str:
        return "A good set-up helps your dice to beat your rival's, and each that does is damage."

    def glossary(self, options: CinematicOptions) -> Mapping[str, str]:
        once = "It is picked with a set-up, and works once in a duel."
        return {
            "Surge": f"Lands your highest die that missed. {once}",
            "Haste": f"Gives you your range's bonus at any distance, and denies theirs. {once}",
            "Indomitable": f"Stops your rival's highest die that landed. {once}",
            "Goes first": "Won the initiative, so their set-up takes effect first.",
        }

    def report(self, state: CinematicDuel) -> dict[str, dict[str, Any]]:
        dead = state.result.dead if state.result else ()
        return {r.name: {"hp": max(r.hp, 0), "dead": r.name in dead} for r in state.duelists}

    def figures(self, sheet: CinematicSheet) -> dict[str, str]:
        return self.figures_under(BOOK, sheet)

    def figures_under(self, options: CinematicOptions, sheet: CinematicSheet) -> dict[str, str]:
        hp, dice = options.hp_of(sheet), options.dice_of(sheet)
        return {"HP": str(hp), "Pool": dice, "Ability": sheet.ability}

    def check_sheet(self, options: CinematicOptions, sheet: CinematicSheet) -> None:
        hp = options.hp_of(sheet)
        if hp < 1:
            raise Illegal(f"An HP bonus of {sheet.hp_bonus} leaves no HP under these house rules.")
        if options.goes_to_zero and not options.round_limit and hp > MOST_HP_PER_FACE * options.die:
            raise Illegal(
                f"A fight to zero from {hp} HP is too long for d{options.die}s. Set a round limit."
            )

    def last_round(self, options: Mapping[str, Any]) -> int | None:
        # Repeats are rounds too, but nobody is asked anything in them.
        limit, cycles = options.get("round_limit"), options.get("cycles")
        return min(limit, cycles or BOOK.cycles) if limit else cycles

    def is_npc(self, sheet: CinematicSheet) -> bool:
        return sheet.npc

    def is_lethal(self, options: CinematicOptions, sheets: Sheets) -> bool:
        return options.to_the_death

    def warnings(self, options: CinematicOptions, sheets: Sheets) -> list[str]:
        if any(sheet.npc for sheet in sheets.values()):
            return []
        doubts = []
        for name, sheet in sheets.items():
            if len(sheet.masteries) < 4:
                doubts.append(f"{name} has fewer than four masteries")
            if not any(RANKS[rank] >= RANKS["C"] for rank in sheet.masteries.values()):
                doubts.append(f"{name} has no mastery at C or above")
        pools = [options.pool_of(sheet) for sheet in sheets.values()]
        if pools and 4 * (max(pools) - min(pools)) > max(pools):
            sizes = " and ".join(f"{name} rolls {options.dice_of(s)}" for name, s in sheets.items())
            doubts.append(f"the pools differ by more than a quarter, as {sizes}")
        return [f"This may be a mismatch: {'; '.join(doubts)}."] if doubts else []
