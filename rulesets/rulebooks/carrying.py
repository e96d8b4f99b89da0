"""Taking a sheet or some options from one version of a rulebook to another."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from msgspec import structs

from rulesets.engine.contract import Illegal
from rulesets.engine.contract.shapes import plain
from rulesets.engine.text import listed

from .format import Field, Named, label_of
from .sheets import FOE_KEY, FOE_TAG, default_of
from .system import RulebookSystem

N = TypeVar("N", bound=Named)


class Carried(NamedTuple):
    data: dict[str, Any]  # the nearest that the other version can read
    to_mend: list[str]  # empty if it fits
    set_aside: dict[str, Any]  # the values of fields that the other version lacks


def sheet(
    data: Mapping[str, Any],
    old: RulebookSystem,
    new: RulebookSystem,
    set_aside: Mapping[str, Any] | None = None,
) -> Carried:
    """A new field gets its default, unless its value was `set_aside` on an earlier way."""
    was = old.read_sheet(data)
    is_foe = old.is_npc(was)
    if is_foe and not new.book.is_party:
        return Carried({}, [f"{new.name} has no foes in this version."], {})
    before, after = (s.book.foe_sheet if is_foe else s.book.sheet for s in (old, new))
    values, to_mend, aside = _values(plain(was), before, after)
    for key, value in (set_aside or {}).items():
        if key not in after:
            aside.setdefault(key, value)
        elif key not in values and not _objection(key, after[key], value):
            values[key] = value
    now = new.read_sheet(values | ({FOE_KEY: FOE_TAG} if is_foe else {}))
    # One that was over budget already was made for house rules, and each table judges it.
    if (excess := _over_budget(new, now)) and not _over_budget(old, was):
        to_mend.append(excess)
    return Carried(plain(now), to_mend, aside)


def options(data: Mapping[str, Any], old: RulebookSystem, new: RulebookSystem) -> Carried:
    """Those that aren't given go by the other version's book."""
    values, to_mend, aside = _values(data, old.book.options, new.book.options)
    gone = [key for key in aside if aside[key] != default_of(old.book.options[key])]
    to_mend += [f"{label_of(key, old.book.options[key])} is no option any more." for key in gone]
    return Carried(values, to_mend, aside)


def renames(old: Mapping[str, N], new: Mapping[str, N]) -> dict[str, str]:
    """The new names of what went under another. A file doesn't say, so likeness must."""
    places = {name: place for each in (old, new) for place, name in enumerate(each)}
    tests: list[Callable[[str, str], bool]] = [
        lambda was, now: label_of(was, old[was]) == label_of(now, new[now]),
        lambda was, now: places[was] == places[now] and _is_same_kind(old[was], new[now]),
        lambda was, now: bool(old[was].help) and old[was].help == new[now].help,
    ]
    found: dict[str, str] = {}
    for is_same in tests:
        for was in (name for name in old if name not in new and name not in found):
            free = (name for name in new if name not in old and name not in found.values())
            if now := next((name for name in free if is_same(was, name)), ""):
                found[was] = now
    return found


def _is_same_kind(was: Named, now: Named) -> bool:
    if isinstance(was, Field) and isinstance(now, Field):
        is_alike = was.help == now.help or (was.least, was.most) == (now.least, now.most)
        return is_alike and _kind(was) is _kind(now)
    return structs.replace(was, label=now.label, help=now.help) == now


def _kind(field: Field) -> type:
    return str if field.choices else bool if isinstance(field.default, bool) else int


def _values(data: Mapping[str, Any], old: Mapping[str, Field], new: Mapping[str, Field]) -> Carried:
    carried, names = Carried({}, [], {}), renames(old, new)
    for was in (key for key in old if key in data):
        key, value = names.get(was, was), data[was]
        if key not in new:
            carried.set_aside[was] = value
            continue
        field, value = new[key], _choice(value, old[was], new[key])
        if why := _objection(key, field, value):
            carried.to_mend.append(why)
            is_number = type(value) is int and _kind(field) is int
            value = min(max(value, field.least), field.most) if is_number else default_of(field)
        carried.data[key] = value
    return carried


def _choice(value: Any, old: Field, new: Field) -> Any:
    """A word that has been replaced by a new one, in a list as long as before, was renamed."""
    if value in old.choices and value not in new.choices and len(old.choices) == len(new.choices):
        word = new.choices[old.choices.index(value)]
        return value if word in old.choices else word
    return value


def _objection(key: str, field: Field, value: Any) -> str:
    if field.choices:
        fits, allowed = value in field.choices, listed([*map(label_of, field.choices)], "or")
    elif _kind(field) is bool:
        fits, allowed = isinstance(value, bool), "yes or no"
    else:
        is_in_range = type(value) is int and field.least <= value <= field.most
        fits = is_in_range or (value is None and default_of(field) is None)
        allowed = f"from {field.least} to {field.most}"
    if fits:
        return ""
    return f"{label_of(key, field)} is {setting_in_words(value)}, and must be {allowed}."


def setting_in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return label_of(value) if isinstance(value, str) else "empty" if value is None else str(value)


def _over_budget(system: RulebookSystem, sheet: Any) -> str:
    try:
        system.check_sheet(system.options_type(), sheet)
    except Illegal as error:
        return str(error)
    return ""
