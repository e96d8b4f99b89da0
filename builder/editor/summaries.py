"""What a closed part or entry says of itself, from data that may be broken."""

from rulesets.engine.text import listed
from rulesets.rulebooks.format import Condition, Field, Move, Track, label_of
from rulesets.rulebooks.numbers import counted

from .spelling import title_of
from .spots import Data, Spot
from .wording import CHOICES

_FACTS: dict[type | None, dict[str, str]] = {
    Track: {"start": "starts at {}", "most": "up to {}", "out": "out when {}"},
    Condition: {"lasts": "lasts for {}", "bonus": "{} to rolls", "skips": "loses turns"},
    Move: {"cooldown": "cooldown {}", "uses": "{} a fight"},
}


def sayings(top: Spot) -> list[Spot]:
    return [step for step in top.steps if "say" in step.value]


def of_part(key: str, top: Spot) -> str:
    """Empty for a part that the rulebook doesn't use."""
    value = top.book.get(key) or {}
    match key:
        case "about":
            return str(top.book.get("blurb") or top.book.get("name"))
        case "players":
            many = " to ".join(dict.fromkeys(str(value.get(end, 2)) for end in ("least", "most")))
            sides = value.get("sides", "alone")
            return "A duel" if (many, sides) == ("2", "alone") else f"{CHOICES[sides]}, {many}"
        case "ending":
            ways = {"win": "A winning mark", "rounds": "A last round"}
            said = [way for key, way in ways.items() if value.get(key)]
            return listed(said, "or").capitalize() if said else "The last side standing"
        case "log":
            return counted(str(count), "sentence") if (count := len(sayings(top))) else ""
        case "start" | "round":
            return counted(str(len(top[key].steps)), "step") if value else ""
        case "starters":
            return ", ".join(value)
        case "foes":
            return ", ".join(value) or ", ".join(map(label_of, top["foe_sheet"].value or ()))
    return ", ".join(title_of(*entry) for entry in value.items())


def of_entry(entry: Spot) -> str:
    value, kind = entry.value, entry.declared.struct
    if kind in (Field, Track) and value.get("choices"):
        return listed([*map(label_of, value["choices"])], "or")
    if kind is Field:
        is_tick = isinstance(value.get("default"), bool)
        return "yes or no" if is_tick else f"{value.get('least', 0)} to {value.get('most', 100)}"
    return ", ".join([*_costs(value), *_facts(value, _FACTS.get(kind, {}))])


def _costs(move: Data) -> list[str]:
    return [f"costs {cost} {label_of(track)}" for track, cost in move.get("cost", {}).items()]


def _facts(value: Data, said: dict[str, str]) -> list[str]:
    """Formulas are left to the form, where they have room."""
    given = {key: str(value[key]) for key in said if value.get(key) not in (None, "never", False)}
    return [said[key].format(text) for key, text in given.items() if text.lstrip("-").isalnum()]
