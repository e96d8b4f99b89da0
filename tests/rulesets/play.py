"""Plays a fight written out in a test, as a scenario file would."""

from rulesets.engine import scenario


def seat(sheet=None, choices=(), rolls=()):
    return {"sheet": sheet or {}, "choices": list(choices), "rolls": list(rolls)}


def play(system, *, options=None, **seats):
    """The `Outcome`. Raises `Illegal` as the rules do, and fails if anything is left over."""
    if isinstance(system, type):
        system = system()
    written = [scenario.Seat(name, **queues) for name, queues in seats.items()]
    outcome = scenario.play(system, scenario.Scenario(system.key, written, options or {}))
    assert not outcome.warnings, "\n".join([*outcome.warnings, *outcome.log])
    return outcome


def column(outcome, key):
    """What each seat reports under this key, in seat order."""
    return tuple(report[key] for report in outcome.seats.values())


def hp(outcome):
    return column(outcome, "hp")


def asked(outcome):
    """By seat, the topic of the question that play stopped at."""
    return {name: question.topic for name, question in outcome.progress.prompt.questions.items()}
