"""Adding steps, and moving them up, down, in and out."""

from copy import deepcopy
from functools import partial

from rulesets.engine.contract.shapes import shape_of
from rulesets.rulebooks.limits import MOST_NESTING
from rulesets.rulebooks.steps import KINDS

from .inputs import entries_for
from .layout import Button, Place, Unfit, opened, removal, sorting
from .spelling import unused
from .spots import Data, Spot, is_duel, top_of
from .wording import COMMON_STEPS, step_words

# What a new step begins with, besides what its shape suggests.
_FRESH: dict[str, Data] = {
    "roll": {"roll": "d20", "as": "result"},
    "order": {"order": "d20"},
    "choose": {"choose": {"pick": {"choices": ["first", "second"]}}},
    "change": {"take": 1},
    "let": {"let": "amount", "be": 1},
    "look_up": {"cases": {"..10": [], "11..": []}},
    "each": {"each": "everyone"},
    "turns": {"turns": "everyone"},
    "repeat": {"repeat": 2},
    "again": {"again": "yes"},
}


def palette(steps: Spot) -> list[Button]:
    return [
        Button(f"{kind}-{steps.id}", title, partial(_add, steps, kind), about, kind in COMMON_STEPS)
        for kind in dict.fromkeys([*COMMON_STEPS, *KINDS])
        for title, about in [step_words(kind)]
        if kind != "turns" or steps.id == "round"
    ]


def _add(steps: Spot, kind: str) -> Place:
    fresh: Data = {part.key: "" for part in shape_of(KINDS[kind]).parts if part.required}
    fresh |= deepcopy(_FRESH.get(kind, {}))
    for key in fresh.keys() & {"as", "let"}:
        taken = [step.value.get(key) for step in top_of(steps.book).steps]
        fresh[key] = unused(fresh[key], taken)
    step = _insert(steps, len(steps.children), fresh)
    is_anyones = steps.id in ("round", "start")  # There, nobody is “you”.
    for spot in step.children:
        if spot.declared.extra.get("formula") == "group" and not spot.value:
            if is_anyones and spot.declared.default != "":
                spot.set("everyone")
            elif spot.declared.required:
                spot.set("me")
        elif spot.declared.required and (entries := entries_for(spot)):
            spot.set(next(iter(entries)))
    _aim(step, kind)
    if kind == "look_up":
        step[kind].set(next((s.value["as"] for s in steps.children[::-1] if "roll" in s.value), ""))
    return opened(step, step[kind].id)


def _aim(step: Spot, kind: str) -> None:
    """In a move, it begins as what is most often meant: help for an ally, or harm for an enemy."""
    if step.path[0] != "moves" or kind not in ("change", "give", "lift"):
        return
    target = str(step.book["moves"][step.path[1]].get("target", ""))
    out = step.book.get("tracks", {}).get(step.value.get("change"), {}).get("out", "never")
    if target or (is_duel(step.book) and (kind == "give" or out != "never")):
        step["to" if kind == "give" else "of"].set("target" if target else "rival")
    if out != "never" and ("allies" in target) == (out == "empty"):
        step["add"].set(step["take"].drop())


def _insert(steps: Spot, position: int, value: Data) -> Spot:
    steps.made().insert(position, value)
    step = steps[position]
    if any(len(each.path) + 4 > MOST_NESTING for each in (step, *step.steps)):
        raise Unfit("Steps can't be nested any deeper. Put some of them in a routine.")
    return step


def buttons_of(step: Spot) -> list[Button]:
    steps, position = step.above, step.position
    buttons = sorting(step)

    def offer(way: str, label: str, to: Spot, position: int) -> None:
        press = partial(_move, step, to, position)
        buttons.append(Button(f"{way}-{step.id}", label, press))

    if outer := _step_round(steps):
        lists = outer.step_lists
        number = lists.index(steps)
        if position == 0 and number > 0:
            offer("up", "Up", lists[number - 1], len(lists[number - 1].children))
        if position == len(steps.children) - 1 and number + 1 < len(lists):
            offer("down", "Down", lists[number + 1], 0)
        offer("out", "Move out", outer.above, outer.position + 1)
    if position and (lists := steps[position - 1].step_lists):
        into = next((each for each in reversed(lists) if each.value), lists[0])
        offer("in", "Move into the step above", into, len(into.children))

    def copy() -> Place:
        return opened(_insert(steps, position + 1, deepcopy(step.value)))

    return [*buttons, Button(f"copy-{step.id}", "Copy", copy), removal(step)]


def _move(step: Spot, to: Spot, position: int) -> Place:
    return opened(_insert(to, position, step.drop()))


def _step_round(spot: Spot) -> Spot | None:
    while spot.parent:
        if spot.parent.holds_steps:
            return spot
        spot = spot.parent
    return None
