"""What a system is: typed data, one function for a turn, and a description of each seat."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from .aftermath import Carried, HpChange
from .cards import Bar, Card
from .questions import Choice, Part, Question
from .reading import Illegal, read
from .shapes import sentence_case
from .table import Event, Table

MOST_SEATS = 40  # at any table


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    """A character. Each field's `Meta` gives its form a title, help and limits."""


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """What a table agrees on before it starts."""


class Result(Struct, frozen=True):
    winners: tuple[str, ...] = ()  # none in a draw or a retreat
    dead: tuple[str, ...] = ()
    marks: dict[str, str] = {}  # by seat, what goes on the character's record


class State(Struct, kw_only=True):
    """A fight between turns. It is over once `result` is set."""

    version: int = 1  # of the rules that it began under
    round: int = 1
    result: Result | None = None


class Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="command"):
    """Something that nobody was asked for. It is applied at whichever `ask` is open."""

    def apply(self, state: Any, table: Table) -> None:
        """Change the state and say so, or raise `Illegal`."""
        raise NotImplementedError


class Nouns(NamedTuple):
    """What the pages of a GM's table call things. Each takes “a”, and an “s” for its plural."""

    fight: str = "fight"
    player: str = "fighter"
    foe: str = "foe"


SheetT = TypeVar("SheetT", bound=Sheet)
OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT", bound=State)


class System(ABC, Generic[SheetT, OptionsT, StateT]):
    """Its attributes may be set on the class or, for one made at run time, on the instance."""

    key: str
    name: str
    blurb: str
    # Raise this when outcomes or the log's wording change, and keep the old behaviour for a
    # state with a lower `version`: finished logs must still replay.
    version: int = 1
    round_name: str = "Round"
    nouns: Nouns = Nouns()

    sheet_type: type[SheetT]  # a player's sheet
    options_type: type[OptionsT]
    state_type: type[StateT]
    starters: Mapping[str, SheetT]
    npcs: Mapping[str, SheetT] = {}  # ready-made foes for a party, from the weakest up
    foe_type: type[Sheet] | None = None  # their sheet, which a GM's bestiary then keeps
    foe_hp_field: str = ""  # its key for HP, if a GM can make a foe tougher by one number
    commands: tuple[type[Command], ...] = ()

    is_duel: bool = False  # short for `is_one_on_one`, `starts_by_challenge` and `is_refereed`
    can_kill: bool = False  # whether `is_lethal` is ever true
    deciding_track: str = "HP"  # the label of the bar that decides the fight
    typed_die: int | None = None  # the die that players may roll elsewhere and type in
    fragments: Mapping[str, str] = {}  # by an event's rule, a template that draws it
    highlights: Mapping[str, str] = {}  # by an event's rule, its name in the Lab

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        # A system written for 0.2.0 says so only by having an `is_lethal`.
        if cls.is_lethal is not System.is_lethal and "can_kill" not in vars(cls):
            cls.can_kill = True

    @cached_property
    def is_one_on_one(self) -> bool:
        """Whether it always has exactly two seats."""
        return self.is_duel

    @cached_property
    def starts_by_challenge(self) -> bool:
        """Whether a player sets the table up, rather than a GM with a lobby."""
        return self.is_duel

    @cached_property
    def is_refereed(self) -> bool:
        """Whether the players run the table, with at most a referee, rather than a GM."""
        return self.is_duel

    @property
    def a_name(self) -> str:
        """As in “a Stamina Duel” and “an Invictus Clash”."""
        return f"{'an' if self.name.upper().startswith(tuple('AEIOU')) else 'a'} {self.name}"

    @property
    def trial_starter(self) -> str:
        """The starter that a newcomer is given. The bot plays the first of the others."""
        return next(iter(self.starters))

    @abstractmethod
    def start(self, options: OptionsT, sheets: Mapping[str, SheetT]) -> StateT:
        """The state before any die is rolled. Raises `Illegal` if these can't fight so."""

    def take_sides(self, state: StateT, sides: Mapping[str, str]) -> None:
        """Put the seats of a new state in the teams that they chose."""
        raise Illegal(f"{sentence_case(self.a_name)} has no teams.")

    @abstractmethod
    def turn(self, state: StateT, table: Table) -> None:
        """Play one turn, changing `state`."""

    @abstractmethod
    def cards(self, state: StateT) -> list[Card]:
        """One card for every seat, in the order to show them."""

    def report(self, state: StateT) -> dict[str, dict[str, Any]]:
        """What a scenario reports for each seat."""
        bars = {card.seat: self.deciding_bar(card) for card in self.cards(state)}
        return {seat: {"hp": bar.value} if bar else {} for seat, bar in bars.items()}

    def deciding_bar(self, card: Card) -> Bar | None:
        """The bar of the deciding track, or else the card's first, if it has any."""
        named = (bar for bar in card.bars if bar.label == self.deciding_track)
        return next(named, card.bars[0] if card.bars else None)

    def deciding_bars(self, cards: Iterable[Card]) -> dict[str, Bar]:
        return {card.seat: bar for card in cards if (bar := self.deciding_bar(card))}

    def board(self, state: StateT) -> Event | None:
        """What to show beside the cards, such as a map."""
        return None

    def caption(self, event: Event) -> str:
        """How a page words an event. Unlike the log's own text, this can change in any release."""
        return event.text

    def in_brief(self, options: OptionsT) -> str:
        """How a round is won, in the one line that a first lesson keeps on the screen."""
        return self.blurb

    def glossary(self, options: OptionsT) -> Mapping[str, str]:
        """What each special or condition does. A card's tag that starts with its name opens it."""
        return {}

    def figures(self, sheet: SheetT) -> dict[str, str]:
        """What follows from a sheet, by label."""
        return {}

    def figures_under(self, options: OptionsT, sheet: SheetT) -> dict[str, str]:
        """`figures`, at a table with these options."""
        return self.figures(sheet)

    def highlights_under(self, options: OptionsT) -> Mapping[str, str]:
        """`highlights`, with those that these options add."""
        return self.highlights

    def options_in_force(self, state: StateT) -> OptionsT | None:
        """For a system with a command that changes them. The table's pages follow this."""
        return None

    def check_sheet(self, options: OptionsT, sheet: SheetT) -> None:
        """Raises `Illegal` if a table with these options can't seat this sheet."""

    def last_round(self, options: Mapping[str, Any]) -> int | None:
        """The table's round limit. Every move asks, so this takes the options as stored."""
        return None

    def round_matters(self, options: OptionsT) -> bool | None:
        """Whether a turn can go differently for the round's number, or None for not saying.

        If it can't, the Lab takes states that differ only in their round for the same.
        """
        return None

    def is_npc(self, sheet: SheetT) -> bool:
        """Whether only a GM may play this sheet."""
        return False

    def foe_with_hp(self, sheet: Mapping[str, Any], hp: int) -> dict[str, Any]:
        """A foe's sheet, as data, with this HP against any party. Needs a `foe_hp_field`."""
        return {**sheet, self.foe_hp_field: hp}

    def is_lethal(self, options: OptionsT, sheets: Mapping[str, SheetT]) -> bool:
        """Whether a character can die here, which takes each player's consent."""
        return False

    def warnings(self, options: OptionsT, sheets: Mapping[str, SheetT]) -> list[str]:
        """What both sides should know before they agree to fight."""
        return []

    def orders(self, options: OptionsT, sheet: SheetT) -> tuple[Part, ...]:
        """The standing orders open to this seat. Each part defaults to being asked."""
        return ()

    def follow_orders(self, orders: Choice, question: Question) -> Choice | None:
        """The answer that these standing orders give, or None to ask the player."""
        return None

    def is_due(self, state: StateT, trigger: Mapping[str, Any]) -> bool:
        """Whether a prepared interrupt with this trigger should fire now."""
        return False

    def carried_from(self, state: StateT) -> dict[str, Carried]:
        """What each of a GM's party would take to their next fight. Nobody arrives there down."""
        return {}

    def carry_in(self, state: StateT, seat: str, carried: Carried) -> None:
        """Apply it to a seat that has just come in, leaving out whatever these rules lack."""
        raise Illegal(f"Nothing carries over into {self.a_name}.")

    def hp_change(self, event: Event) -> HpChange | None:
        """The blow or the heal that an event tells of, for a recap. A GM's ruling is neither."""
        return None

    def mover(self, event: Event) -> str:
        """Whose move an event announces. A recap credits them where `hp_change` names nobody."""
        return ""

    def read_sheet(self, data: object) -> SheetT:
        return read(data, self.sheet_type)

    def read_options(self, data: object) -> OptionsT:
        return read(data, self.options_type)

    def command_types(self) -> dict[str, type[Command]]:
        return {str(kind.__struct_config__.tag): kind for kind in self.commands}

    def read_command(self, data: Mapping[str, Any]) -> Command:
        kind = self.command_types().get(str(data.get("command")))
        if kind is None:
            raise Illegal(f"{sentence_case(self.a_name)} has no such command.")
        return read(data, kind)
