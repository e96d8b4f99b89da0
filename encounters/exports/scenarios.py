"""`scenario.json`: the fight as a file that `manage.py scenario` plays, where one can hold it."""

from django.db.models import Q
from msgspec import json, structs

from encounters.refusals import Refused
from encounters.table.viewers import Viewer
from rulesets.engine import scenario
from rulesets.engine.contract import Illegal
from rulesets.engine.log import Answered, Began, Roll, Step
from rulesets.engine.runner import is_typed_roll

from .reading import each_entry


class NoScenario(Refused):
    status = 404

    def __init__(self, why: str) -> None:
        super().__init__(f"This fight has no scenario file: {why}")


def obstacle(viewer: Viewer) -> str:
    """Why no scenario can hold this fight, as far as can be told without playing it again."""
    encounter = viewer.encounter
    if encounter.fight is None:
        return "it hasn't begun."
    if encounter.hides_numbers:
        return "the table hides numbers until the fight is over."
    if encounter.undone:
        return "a scenario can't hold an undo."
    began = viewer.entries.filter(kind="began").first()
    if began and began.record.setup.carried:
        return "a scenario's seats start fresh, and some of these came from an earlier fight."
    out_of_turn = Q(kind="commanded")
    if not encounter.system.is_refereed:
        out_of_turn |= Q(record__contains='{"type":"interrupt",')
    if viewer.entries.filter(out_of_turn).exists():
        return (
            "a scenario can't hold a yield, an agreed draw or anything that a GM does out of turn."
        )
    takes_zero = encounter.typed_rolls and not encounter.rulebook  # whose dice have their own range
    if takes_zero and viewer.entries.filter(record__contains='"faces":[0]').exists():
        return "somebody typed in a 0, and a scenario's dice start at 1."
    return ""


def write(viewer: Viewer) -> bytes:
    """Raises `NoScenario` unless playing the file gives the fight as it stands."""
    if why := obstacle(viewer):
        raise NoScenario(why)
    encounter, written = viewer.encounter, _scenario(viewer)
    try:
        outcome = scenario.play(encounter.system, written)
    except Illegal as error:
        is_waiting = encounter.is_running and encounter.typed_rolls
        why = "a scenario can't stop at a roll that has yet to be typed in."
        raise NoScenario(why if is_waiting else f"it can't be played as one. {error}") from None
    if (outcome.progress.cards, outcome.progress.result) != (encounter.cards, encounter.result):
        raise NoScenario("it was played under earlier rules, and today's would end it differently.")
    expect = {"finished": outcome.finished, "winners": outcome.winners, "seats": outcome.seats}
    content = json.format(json.encode(structs.replace(written, expect=expect))) + b"\n"
    if len(content) > scenario.MAX_BYTES:
        raise NoScenario(f"it would be over a scenario's {scenario.MAX_BYTES // 2**20} MB.")
    return content


def _scenario(viewer: Viewer) -> scenario.Scenario:
    seats: dict[str, scenario.Seat] = {}
    for entry in each_entry(viewer, viewer.entries.steps()):
        step = entry.record
        assert isinstance(step, Step)
        if isinstance(step, Began):
            setup = step.setup
            sides = setup.sides or {}
            seats = {
                name: scenario.Seat(name, sheet, side=sides.get(name, ""))
                for name, sheet in setup.sheets.items()
            }
        for answer in step.answers if isinstance(step, Answered) else ():
            # A typed roll is an answer at a table, but just another roll in a scenario.
            if not (setup.typed_rolls and is_typed_roll(answer.choice)):
                seats[answer.seat].choices.append(answer.choice)
        for line in step.lines:
            if isinstance(line, Roll):
                seats[line.seat].rolls.extend(face - line.low + 1 for face in line.faces)
    return scenario.Scenario(setup.ruleset, list(seats.values()), setup.options)
