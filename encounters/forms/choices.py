"""A question as form controls, and the posted controls as a choice.

A control's value is its pick's JSON. Its name holds the picks above it, as in
`pick.action="heal".target`, so the parts under picks that weren't taken are simply not read.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from msgspec import UNSET, DecodeError, json

from encounters.refusals import Refused
from rulesets.engine.contract import Choice, Part, Pick

from .typed_rolls import read_roll

PREFIX = "pick."
DEEPEST = 5
LONGEST_VALUE = 300
MOST_BUTTONS = 8  # more picks than this are a drop-down list


@dataclass(frozen=True)
class Option:
    pick: Pick
    value: str
    is_checked: bool
    controls: list["Control"]


@dataclass(frozen=True)
class Control:
    part: Part
    name: str
    options: list[Option]
    typed: int | None  # the number already entered, for a part that takes one

    @property
    def is_fixed(self) -> bool:
        return len(self.options) == 1 and not self.part.span

    @property
    def is_flat(self) -> bool:
        return not any(option.controls for option in self.options)

    @property
    def is_long(self) -> bool:
        return len(self.options) > MOST_BUTTONS and self.is_flat


def controls_for(
    parts: tuple[Part, ...], chosen: Mapping[str, Any], prefix: str = PREFIX
) -> list[Control]:
    controls = []
    for part in parts:
        name = prefix + part.key
        start = _starting_value(part, chosen, is_nested=prefix != PREFIX)
        options = []
        for pick in part.picks:
            value = json.encode(pick.value).decode()
            is_checked = value == start and not pick.blocked
            below = () if pick.blocked else pick.parts
            nested = controls_for(below, chosen if is_checked else {}, f"{name}={value}.")
            options.append(Option(pick, value, is_checked, nested))
        controls.append(Control(part, name, options, chosen.get(part.key) if part.span else None))
    return controls


def read_choice(data: QueryDict, prefix: str = PREFIX, depth: int = 0) -> Choice:
    """What was posted. Whether it is legal is for the question to say, under the table's lock."""
    choice: Choice = {}
    for name in data:
        key, value = name.removeprefix(prefix), str(data[name]).strip()
        if name.startswith(prefix) and key.replace("-", "_").isidentifier() and value:
            is_typed = key.partition("-")[0] == "face" and value != "null"
            choice[key] = read_roll(value) if is_typed else _decoded(value)
            if depth < DEEPEST:
                choice |= read_choice(data, f"{name}={value}.", depth + 1)
    return choice


def read_prompt(data: QueryDict) -> int:
    prompt = str(data.get("prompt", ""))
    if not re.fullmatch(r"[0-9]{1,9}", prompt):
        raise Refused("That form doesn't say which question it answers. Reload the page.")
    return int(prompt)


def read_nonce(data: QueryDict) -> str:
    """The browser's share of the next dice. Without JavaScript there is none."""
    nonce = str(data.get("nonce", ""))
    if not re.fullmatch(r"[0-9a-f]{0,64}", nonce):
        raise Refused("A nonce is up to 64 hexadecimal digits, in lower case.")
    return nonce


def _starting_value(part: Part, chosen: Mapping[str, Any], *, is_nested: bool) -> str | None:
    # A nested part is out of sight until its pick is taken, so it must never be left empty.
    legal = [pick.value for pick in part.legal]
    if len(legal) == 1 and not part.span:  # A forced move needs only its button.
        return json.encode(legal[0]).decode()
    first = next(iter(legal), UNSET) if is_nested else UNSET
    values = (chosen.get(part.key, UNSET), part.usual, part.default, first)
    return next((json.encode(value).decode() for value in values if value is not UNSET), None)


def _decoded(value: str) -> Any:
    if len(value) > LONGEST_VALUE:
        raise Refused("That isn't one of the choices on offer.")
    try:
        # A typed number may have leading zeros, which JSON forbids.
        return int(value) if value.isdecimal() else json.decode(value)
    except DecodeError:
        return value
