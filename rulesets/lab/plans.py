"""A set-up as the Lab's page holds it, and the link that carries one."""

import base64
import zlib
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct, json, structs, to_builtins

from rulesets import registry, rulebooks
from rulesets.engine import jsonfile
from rulesets.engine.contract import MOST_SEATS, Illegal, read
from rulesets.engine.contract.shapes import plain
from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem, opening_state
from rulesets.rulebooks import RulebookSystem

from .simulation import MOST_FIGHTS, Experiment

FIGHTS = 2000
MOST_SEED = 999_999_999
NAME_LENGTH = 44
LONGEST_LINK = 7000  # characters: proxies refuse an address of 8 KB
MOST_BYTES = 100_000  # once unpacked


class Entrant(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH, pattern=r"\A[^\x00-\x1f]*\Z")]
    sheet: dict[str, Any]
    bot: Literal["easy", "medium", "hard", "expert", "random"] = "expert"


class Sweep(Struct, frozen=True, forbid_unknown_fields=True):
    dial: str  # see dials.Dial.key
    low: float | None = None
    high: float | None = None


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    """People keep links to these, so a field can be added but never changed."""

    ruleset: str  # see registry.pinned
    seats: Annotated[list[Entrant], Meta(min_length=1, max_length=MOST_SEATS)]
    options: dict[str, Any] = {}
    fights: Annotated[int, Meta(ge=1, le=MOST_FIGHTS)] = FIGHTS
    seed: Annotated[int, Meta(ge=0, le=MOST_SEED)] = 0
    sweep: Sweep | None = None
    against: dict[str, Any] | None = None  # options to compare with: {} is the book
    rulebook: str = ""  # see `whole`; no link has it

    @classmethod
    def usual(cls, system: AnySystem) -> Self:
        """Two starters, or else all of them against a middling foe."""
        sheets = list(system.starters.items())
        if system.is_one_on_one:
            sheets = [*sheets, (f"{sheets[0][0]} 2", sheets[0][1])][:2]
        elif isinstance(system, RulebookSystem):
            sheets = list(system.usual_seats().items())
        elif foes := list(system.npcs.items()):
            sheets.append(foes[len(foes) // 2])
        key = registry.pinned(system.key, getattr(system, "rulebook", ""))
        return cls(key, [Entrant(name, plain(sheet)) for name, sheet in sheets])

    @classmethod
    def of(cls, setup: Setup) -> Self:
        seats = [Entrant(name, sheet) for name, sheet in setup.sheets.items()]
        return cls(registry.pinned(setup.ruleset, setup.rulebook or ""), seats, setup.options)

    @classmethod
    def unpack(cls, text: str) -> Self:
        """Raises `Illegal` unless a form can show it. It may yet be one that can't be fought."""
        unpacker = zlib.decompressobj()
        try:
            content = unpacker.decompress(base64.urlsafe_b64decode(f"{text}=="), MOST_BYTES)
        except (ValueError, zlib.error):
            content = b""
        if not unpacker.eof:
            raise Illegal("It has been cut short or changed.")
        data = jsonfile.decode(content)
        jsonfile.check(data)
        plan = structs.replace(read(data, cls), rulebook="")
        try:
            system = plan.system
        except registry.UnknownSystem:
            raise Illegal("This site doesn't have its system.") from None
        system.read_options(plan.options)
        system.read_options(plan.against or {})
        for seat in plan.seats:
            system.read_sheet(seat.sheet)
        if len(plan.setup.sheets) < len(plan.seats):
            raise Illegal("Two of its seats have one name.")
        return plan

    def pack(self) -> str:
        return base64.urlsafe_b64encode(zlib.compress(self._linked)).decode().rstrip("=")

    def whole(self) -> Self:
        """With a stored version's own text, for a process that has no database."""
        is_stored = registry.AT in self.ruleset
        return structs.replace(self, rulebook=self.setup.rulebook) if is_stored else self

    @property
    def _linked(self) -> bytes:
        return json.encode({k: v for k, v in to_builtins(self).items() if k != "rulebook"})

    @property
    def fits_a_link(self) -> bool:
        return len(self._linked) < MOST_BYTES and len(self.pack()) <= LONGEST_LINK

    @property
    def system(self) -> AnySystem:
        if self.rulebook:
            return rulebooks.system_for(self.rulebook, self.ruleset.partition(registry.AT)[0])
        return registry.find(self.ruleset)

    @property
    def setup(self) -> Setup:
        sheets = {seat.name: seat.sheet for seat in self.seats}
        setup = Setup(self.ruleset, self.system.version, self.options, sheets)
        return registry.setup_under(self.system, setup)

    @property
    def experiment(self) -> Experiment:
        bots = tuple(seat.bot for seat in self.seats)
        return Experiment(self.setup, bots, self.seed, count_events=not self.sweep, by_side=True)

    @property
    def sides(self) -> dict[str, str]:
        """By each side's name, its first seat. A side wins and loses as one."""
        sides: dict[str, str] = {}
        for card in self.system.cards(opening_state(self.system, self.setup)):
            sides.setdefault(card.side or card.seat, card.seat)
        return sides
