"""What a seat is asked. Forms, validation, bots and scenario files all read this description."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from msgspec import UNSET, Struct, json

from .reading import Illegal, did_you_mean

Choice: TypeAlias = dict[str, Any]


class Pick(Struct, frozen=True):
    """One value that a part can take."""

    value: Any
    label: str
    note: str = ""  # its cost or effect
    blocked: str = ""  # why it can't be picked now
    parts: "tuple[Part, ...]" = ()  # what else is asked once it is picked


class Part(Struct, frozen=True):
    """One key of a choice."""

    key: str
    label: str
    picks: tuple[Pick, ...]
    default: Any = UNSET  # the value when the key is left out; without one it is required
    usual: Any = UNSET  # what a form starts on, if not the default
    span: tuple[int, int] | None = None  # whole numbers allowed besides the picks
    unlisted: tuple[Pick, ...] = ()  # accepted too, but too unlikely for forms and bots to offer

    @property
    def legal(self) -> list[Pick]:
        return [pick for pick in self.picks if not pick.blocked]

    def pick(self, choice: Mapping[str, Any]) -> Pick:
        value = choice.get(self.key, self.default)
        if value is UNSET:
            raise Illegal(f"The choice needs “{self.key}”: {self._allowed()}.")
        for pick in self.picks + self.unlisted:
            # Compared by type too, or true would pass for 1.
            if pick.value == value and type(pick.value) is type(value):
                if pick.blocked:
                    raise Illegal(f"{pick.label} isn't available: {pick.blocked}.")
                return pick
        if self.span and type(value) is int and self.span[0] <= value <= self.span[1]:
            return Pick(value, str(value))
        if self.span and type(value) is int:
            raise Illegal(f"{self.label} can't be {_shown(value)}. It can be {self._allowed()}.")
        raise Illegal(f"“{self.key}” can't be {_shown(value)}. It can be {self._allowed()}.")

    def _allowed(self) -> str:
        if self.span:
            return f"a whole number from {self.span[0]} to {self.span[1]}"
        return ", ".join(_shown(pick.value) for pick in self.legal)


class Question(Struct, frozen=True):
    """A choice takes one pick from each part, and from each part under the picks it took."""

    topic: str  # a stable name, for bots and standing orders
    title: str
    parts: tuple[Part, ...] = ()
    verb: str = "Seal"  # on the button; the whole answer if there are no parts
    fallback: Choice | None = None  # played for an absent seat, if not the first legal choice
    facts: Mapping[str, Any] = {}  # what the title tells a person, as data for bots and orders

    def accept(self, choice: Mapping[str, Any]) -> Choice:
        """The choice with its defaults filled in. Raises `Illegal` if it isn't on offer."""
        known = sorted(_keys(self.parts))
        for key in choice:
            if key not in known:
                raise Illegal(f"“{key}” wasn't asked for. {self.title}{did_you_mean(key, known)}")
        whole = {part.key: pick.value for part, pick in _picked(self.parts, choice)}
        for key, value in choice.items():
            # Saying no to something that wasn't offered is harmless.
            if key not in whole and value is not None and value is not False:
                raise Illegal(f"“{key}” doesn't go with the rest of this choice.")
        return whole

    def allows(self, choice: Mapping[str, Any]) -> bool:
        try:
            self.accept(choice)
        except Illegal:
            return False
        return True

    def describe(self, choice: Mapping[str, Any]) -> str:
        """The choice in the players' words, less the extras that were left alone."""
        picked = list(_picked(self.parts, choice))
        said = [pick for part, pick in picked if pick.value != part.default]
        return " · ".join(pick.label for pick in said or [p for _, p in picked[:1]]) or self.verb

    def choices(self) -> Iterator[Choice]:
        """Every legal choice. There can be thousands, so take only what you need."""
        return _choices(self.parts)

    def usual_choice(self, chosen: Mapping[str, Any] | None = None) -> Choice:
        """What its form starts on, or else the first pick, wherever `chosen` says nothing."""
        return _usual(self.parts, chosen or {})

    def safe_choice(self) -> Choice:
        return next(self.choices()) if self.fallback is None else self.accept(self.fallback)


Questions: TypeAlias = Mapping[str, Question]

READY = "ready"  # the topic of a question that only sets the pace
YES_OR_NO = (Pick(True, "Yes"), Pick(False, "No"))


def _picked(parts: tuple[Part, ...], choice: Mapping[str, Any]) -> Iterator[tuple[Part, Pick]]:
    for part in parts:
        pick = part.pick(choice)
        yield part, pick
        yield from _picked(pick.parts, choice)


def _usual(parts: tuple[Part, ...], chosen: Mapping[str, Any]) -> Choice:
    choice: Choice = {}
    for part in parts:
        legal = [pick.value for pick in part.legal]
        usual = next(value for value in (part.usual, part.default, *legal) if value in legal)
        pick = part.pick({part.key: usual, **chosen})
        choice |= {part.key: pick.value, **_usual(pick.parts, chosen)}
    return choice


def _keys(parts: tuple[Part, ...]) -> set[str]:
    below = (_keys(pick.parts) for part in parts for pick in part.picks if pick.parts)
    return {part.key for part in parts}.union(*below)


def _choices(parts: tuple[Part, ...]) -> Iterator[Choice]:
    if not parts:
        yield {}
        return
    for pick in parts[0].legal:
        for rest in _choices(pick.parts + parts[1:]):
            yield {parts[0].key: pick.value, **rest}


def _shown(value: Any) -> str:
    return json.encode(value).decode()[:80]
