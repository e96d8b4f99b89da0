"""The answers, and the smallest rulebook that plays them."""

from dataclasses import dataclass
from typing import Any, Literal

from rulesets.rulebooks.format import VERSION, label_of
from rulesets.rulebooks.limits import MOST_PLAYERS

from .sums import DIFFERENCE, Sum

Data = dict[str, Any]

MOST_IN_A_PARTY = 30
BOSS_TOUGHNESS = 3  # times a player's, unless it is given
_UNASKED = Sum("")
GRID = "clash"
_STARTERS = ("Red", "Blue", "Green", "Gold")
# With no numbers, which an edit would make untrue.
_BLURBS = {
    "contest": "Both sides roll, and the higher lands a hit.",
    "reach": "Take turns, and roll high enough to hit.",
    "defence": "Take turns to attack, against a defence roll.",
    "picks": "Pick a move in secret, and outguess the other side.",
    "grid": "Pick a move in secret, and a grid says what it does to theirs.",
}


@dataclass(frozen=True, kw_only=True)
class Answers:
    name: str
    who: Literal["duel", "alone", "teams", "party"]
    boss: int | None = None  # its hits or its HP, or the points that beat it

    play: Literal["contest", "reach", "defence", "picks", "grid"]
    roll: Sum = _UNASKED
    double: int | None = None  # the natural roll from which a hit counts twice
    reach: Sum = _UNASKED  # a number, or a name on the defender's sheet
    defence: Sum = _UNASKED
    picks: tuple[str, ...] = ()  # each beats the next

    stake: Literal["hits", "hp", "points"]
    amount: int | None  # None where points are only counted after the last round
    damage: Sum

    end: Literal["finish", "best", "draw"]
    rounds: int | None = None

    @property
    def other(self) -> str:
        return "rival" if self.who == "duel" else "target"

    @property
    def has_sides(self) -> bool:
        return self.who in ("teams", "party")

    @property
    def track(self) -> str:
        """Sides count their hits down, so that a side's total falls when it loses someone."""
        return "hits_left" if self.stake == "hits" and self.has_sides else self.stake

    @property
    def boss_amount(self) -> int:
        return self.boss or BOSS_TOUGHNESS * (self.amount or 0)


def rulebook_for(answers: Answers) -> Data:
    """Plain data, as `rulebooks.from_data` reads it."""
    return {
        "rulebook": VERSION,
        "name": answers.name,
        "blurb": _BLURBS[answers.play],
        **_seats(answers),
        "tracks": {answers.track: _track(answers)},
        **_PLAYS[answers.play](answers),
        "ending": _ending(answers),
    }


def _seats(answers: Answers) -> Data:
    sheet: Data = {}
    for given, use in (
        (answers.roll, "Part of your roll."),
        (answers.defence, "Part of your defence."),
        (answers.damage, "Part of what your hits do."),
    ):
        sheet |= {name: {"help": use} for name in given.names if name not in sheet}
    sheet.pop(DIFFERENCE, None)
    for name in answers.reach.names:
        usual = (answers.roll.least + answers.roll.most + 1) // 2
        most = max(100, answers.roll.most)
        sheet[name] = {"help": "What a roll must reach to hit you.", "default": usual, "most": most}
    if answers.who == "duel":
        return {"sheet": sheet, "starters": _starters(answers, sheet, 2) if sheet else {}}
    if answers.who != "party":
        players = {"sides": answers.who, "most": MOST_PLAYERS}
        return {"players": players, "sheet": sheet, "starters": _starters(answers, sheet, 4)}
    tough = {"default": answers.boss_amount, "least": 1, "most": max(1000, answers.boss_amount)}
    return {
        "players": {"sides": "party", "least": 1, "most": MOST_IN_A_PARTY},
        "sheet": sheet,
        "foe_sheet": sheet if answers.stake == "points" else {answers.track: tough} | sheet,
        "starters": _starters(answers, sheet, 3),
        "foes": {"The Boss": {}},
    }


def _starters(answers: Answers, sheet: Data, count: int) -> Data:
    """A point apart in each number, and taking turns to be the best, so that every one counts."""
    starters: Data = {name: {} for name in _STARTERS[:count]}
    for offset, (name, field) in enumerate(sheet.items()):
        for place, starter in enumerate(starters.values()):
            starter[name] = field.get("default", 0) + (place + offset) % count
            if name in answers.reach.names:  # Everyone can be hit.
                starter[name] = min(starter[name], answers.roll.most)
    return starters


def _track(answers: Answers) -> Data:
    if answers.track == "points":
        return {}
    if answers.track == "hits":
        return {"most": answers.amount, "out": "full"}
    is_party = answers.who == "party"
    full = f"if(is_foe, {answers.track}, {answers.amount})" if is_party else answers.amount
    return {"start": full, "most": full, "out": "empty"}


def _contest(answers: Answers) -> Data:
    aim = {"choose": {"target": {"among": "enemies"}}, "by": "everyone", "prompt": "Pick a target."}
    roll = {"roll": answers.roll.text, "as": "attack", "by": "everyone"}
    theirs = f"{answers.other}.attack"
    then = _hit(answers, f", {{attack}} to {{{theirs}}}", theirs)
    hit = {"if": f"attack > {theirs}", "then": then}
    wait = {"ready": "everyone"} if answers.who == "duel" else aim
    return {"round": [wait, roll, {"each": "everyone", "do": [hit]}]}


def _turns(answers: Answers) -> Data:
    steps: list[Data] = [{"roll": answers.roll.text, "as": "attack"}]
    if answers.play == "defence":
        steps.append({"roll": answers.defence.text, "as": "defence", "by": answers.other})
        sign, mark = ">", "defence"
    else:
        whose = f"{answers.other}." if answers.reach.names else ""
        sign, mark = ">=", f"{whose}{answers.reach.text}"
    then = _hit(answers, " with {attack}", mark)
    steps.append({"if": f"attack {sign} {mark}", "then": then, "else": [{"say": "{me} misses."}]})
    if answers.who == "duel":
        moves, turn = {}, [{"ready": "me", "button": "Attack"}, *steps]
    else:
        moves, turn = {"attack": {"target": "enemies", "do": steps}}, [{"act": "me"}]
    start = [{"order": "d20"}]
    return {"moves": moves, "start": start, "round": [{"turns": "everyone", "do": turn}]}


def _picks(answers: Answers) -> Data:
    picks, aim = answers.picks, {} if answers.who == "duel" else {"target": "enemies"}
    moves = {
        pick: {
            "help": f"beats {label_of(beaten)}",
            **aim,
            "do": [
                _change(answers, answers.damage.text)
                | {"when": f"{answers.other}.move == {beaten}"}
            ],
        }
        for pick, beaten in zip(picks, (*picks[1:], picks[0]), strict=True)
    }
    return {"moves": moves, "round": [{"act": "everyone"}]}


def _grid(answers: Answers) -> Data:
    """It begins with each move beating the next."""
    picks, damage = answers.picks, answers.damage.text
    worth = int(damage) if damage.isdigit() else 1
    rows = {
        pick: [worth * (against == beaten) for against in picks]
        for pick, beaten in zip(picks, (*picks[1:], picks[0]), strict=True)
    }
    cell = f"{GRID}(move, {answers.other}.move)"
    hit = _change(answers, cell if damage.isdigit() else _times(cell, damage))
    return {
        "moves": {pick: {} if answers.who == "duel" else {"target": "enemies"} for pick in picks},
        "tables": {GRID: {"columns": list(picks), "rows": rows}},
        "round": [{"act": "everyone"}, {"each": "everyone", "do": [hit]}],
    }


_PLAYS = {"contest": _contest, "reach": _turns, "defence": _turns, "picks": _picks, "grid": _grid}


def _hit(answers: Answers, how: str, mark: str) -> list[Data]:
    """In steps that the forms show as plain sentences, with no `if(…)` in a formula."""
    damage = answers.damage.text
    steps = [{"say": f"{{me}} hits {{{answers.other}}}{how}."}]
    if DIFFERENCE in answers.damage.names:
        steps.append({"let": DIFFERENCE, "be": f"attack - {mark}"})
    if answers.double is None:
        return [*steps, _change(answers, damage)]
    sign = "==" if answers.double == answers.roll.dice[1] else ">="
    twice = str(2 * int(damage)) if damage.isdigit() else _times("2", damage)
    then = [{"say": "It counts double!"}, _change(answers, twice)]
    test = f"natural(attack) {sign} {answers.double}"
    return [*steps, {"if": test, "then": then, "else": [_change(answers, damage)]}]


def _times(factor: str, amount: str) -> str:
    return f"{factor} * {amount}" if amount.isalnum() else f"{factor} * ({amount})"


def _change(answers: Answers, amount: str) -> Data:
    whose = "me" if answers.stake == "points" else answers.other
    how = "add" if answers.track in ("hits", "points") else "take"
    if how == "add" and " - " in amount:  # A hit never gives anything back.
        amount = f"max(0, {amount})"
    return {"change": answers.track, "of": whose, how: amount}


def _ending(answers: Answers) -> Data:
    ending: Data = {}
    if answers.stake == "points" and answers.amount:
        points = "total(allies, it.points)" if answers.has_sides else "points"
        ending["win"] = f"{points} >= {answers.amount}"
        if answers.who == "party":
            ending["win"] = f"{points} >= if(is_foe, {answers.amount}, {answers.boss_amount})"
    if answers.end != "finish":
        ending["rounds"] = answers.rounds
    if answers.end == "best":
        ending["best"] = "-hits" if answers.track == "hits" else answers.track
    return ending
