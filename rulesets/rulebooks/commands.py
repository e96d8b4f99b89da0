"""What a referee or a GM can do under any rulebook. Each checks before it changes anything."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, TypeAlias

from msgspec import Meta, defstruct

from rulesets.engine.contract import MOST_SEATS, Command, Illegal, Result, Table

from .format import label_of
from .limits import LARGEST_NUMBER
from .parts.tracks import Gauge, update_standing
from .running.play import Play
from .running.state import FOES, Bout, Holder, Seat

if TYPE_CHECKING:
    from .system import RulebookSystem

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=100)]
Anyone: TypeAlias = Annotated[Name, Meta(title="Who", description="Anyone in the fight.")]
NewName: TypeAlias = Annotated[Name, Meta(title="Name", description="One not yet at this table.")]


class _Ruling(Command, frozen=True):
    if TYPE_CHECKING:
        system: ClassVar["RulebookSystem"]  # set on the subclass that each system makes

    def apply(self, state: Bout, table: Table) -> None:
        play, state.work = self.system.program.play(state, table), 0
        self.rule(play)
        if not state.result:
            self.system.program.settle(play)

    def rule(self, play: Play) -> None:
        raise NotImplementedError


class Yield(_Ruling, frozen=True, tag="yield"):
    """Leave the fight, which goes on while two sides are standing."""

    seat: Anyone

    def rule(self, play: Play) -> None:
        _remove(play.seats[play.state.number_of(self.seat)])
        play.table.say("yield", "{who} yields.", who=self.seat)


class AgreeDraw(_Ruling, frozen=True, tag="agree_draw"):
    """End the fight as a draw."""

    def rule(self, play: Play) -> None:
        play.table.say("agreed_draw", "Everyone agrees to stop.")
        play.end(())


class _OnATrack(_Ruling, frozen=True, kw_only=True):
    seat: Annotated[
        Name | None,
        Meta(title="Who", description="Whose track it is.", extra={"blank": "The table"}),
    ] = None
    track: str

    def rule(self, play: Play) -> None:
        program, state = self.system.program, play.state
        gauge = (program.code.tracks | program.code.shared_tracks)[self.track]
        if not gauge.track.shared and self.seat is None:
            raise Illegal(f"Say whose {gauge.label} to set.")
        holder = (
            state.shared if gauge.track.shared else play.seats[state.number_of(self.seat or "")]
        )
        was = gauge.get(holder)
        gauge.add(play, holder, self._make_room(gauge, holder) - was, is_silent=True)
        now = gauge.get(holder)
        facts = {"track": gauge.label, "was": gauge.shown(was), "now": gauge.shown(now)}
        if isinstance(holder, Seat):
            update_standing(holder, program.fatal)
            sentence = "A ruling sets {who}'s {track} from {was} to {now}."
            play.table.say("set_track", sentence, who=holder.name, **facts)
        else:
            play.table.say("set_track", "A ruling sets {track} from {was} to {now}.", **facts)

    def _make_room(self, gauge: Gauge, holder: Holder) -> int:
        """The number that the track is to keep, once it can."""
        raise NotImplementedError


class SetTrack(_OnATrack, frozen=True, tag="set_track", kw_only=True):
    """Set a track. More than its most raises that too."""

    value: Annotated[
        int, Meta(title="To", description="Its new value.", ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)
    ]

    def _make_room(self, gauge: Gauge, holder: Holder) -> int:
        if self.value < (least := holder.least[gauge.index]):
            raise Illegal(f"{gauge.label} can't be less than {least}.")
        if (most := holder.most[gauge.index]) is not None and gauge.track.out != "full":
            holder.most[gauge.index] = max(most, self.value)
        return self.value


class SwitchTrack(_OnATrack, frozen=True, tag="switch_track", kw_only=True):
    """Switch a track that holds a word, such as a stance."""

    value: str

    def _make_room(self, gauge: Gauge, holder: Holder) -> int:
        if (place := gauge.place_of(self.value)) is None:
            raise Illegal(f"{gauge.label} can't be {label_of(self.value)}.")
        return place


class GiveCondition(_Ruling, frozen=True, tag="give_condition"):
    """Give anyone a condition, for its usual length."""

    seat: Anyone
    condition: str

    def rule(self, play: Play) -> None:
        number = play.state.number_of(self.seat)
        if play.seats[number].is_down:
            raise Illegal(f"{self.seat} is out, and can't take a condition.")
        self.system.program.code.effects[self.condition].give(play, number, None)


class LiftCondition(_Ruling, frozen=True, tag="lift_condition"):
    """Take a condition off anyone."""

    seat: Anyone
    condition: str

    def rule(self, play: Play) -> None:
        seat = play.seats[play.state.number_of(self.seat)]
        effect = self.system.program.code.effects[self.condition]
        if self.condition not in seat.conditions:
            raise Illegal(f"{self.seat} doesn't have {effect.label}.")
        effect.lift(play, seat)


class Announce(_Ruling, frozen=True, tag="announce"):
    """Announce an interrupt on every player's screen."""

    text: Annotated[
        str, Meta(title="Announcement", description="What happens.", min_length=1, max_length=2000)
    ]

    def apply(self, state: Bout, table: Table) -> None:
        # Nothing is settled, so a prepared interrupt can go on to bring in the next foe.
        if not self.text.strip():
            raise Illegal("An announcement needs some words.")
        state.work = 0
        table.say("interrupt", "{text}", text=self.text.strip())


class Join(_Ruling, frozen=True, tag="join"):
    """Admit a late player, who goes last in the order."""

    seat: NewName
    sheet: Any

    def rule(self, play: Play) -> None:
        system, seats = self.system, play.seats
        if any(seat.name == self.seat for seat in seats):
            raise Illegal(f"There is already someone called {self.seat} at this table.")
        is_first_version = play.state.version == 1  # which kept the places of those who had gone
        if sum(is_first_version or not seat.is_gone for seat in seats) >= MOST_SEATS:
            raise Illegal(f"A table holds up to {MOST_SEATS} seats.")
        if not system.is_npc(self.sheet):
            most = system.book.players.most
            if sum(not (seat.is_foe or seat.is_gone) for seat in seats) >= most:
                raise Illegal(f"The party is full: it holds up to {most}.")
            system.check_budget(play.state.options, self.sheet)
        system.seat(play.state, self.seat, self.sheet)
        system.program.open_tracks(play, len(seats) - 1)
        play.table.say(str(self.__struct_config__.tag), "{who} joins the fight.", who=self.seat)


class AddFoe(Join, frozen=True, tag="add_foe"):
    """Bring in a foe, which goes last in the order."""


class RemoveFoe(_Ruling, frozen=True, tag="remove_foe"):
    """Take a foe out. If it is the last, the party wins."""

    seat: Annotated[Name, Meta(title="Foe", description="One in this fight.", extra={"side": FOES})]

    def rule(self, play: Play) -> None:
        seat = play.seats[play.state.number_of(self.seat)]
        if not seat.is_foe:
            raise Illegal(f"{self.seat} isn't a foe.")
        _remove(seat)
        play.table.say("remove_foe", "{who} is gone from the fight.", who=self.seat)


class Retreat(_Ruling, frozen=True, tag="retreat"):
    """End the fight with no winners."""

    def rule(self, play: Play) -> None:
        play.table.say("retreat", "The party retreats. Nobody wins.")
        play.state.result = Result()


def commands_of(system: "RulebookSystem") -> tuple[type[Command], ...]:
    """Those that the rulebook has a use for, with its own tracks, conditions and sheets."""
    code = system.program.code
    kinds: dict[type[_Ruling], dict[str, Any]] = {Yield: {}}
    gauges = (code.tracks | code.shared_tracks).values()
    if numbers := [gauge for gauge in gauges if not gauge.track.choices]:
        kinds[SetTrack] = _track_fields(numbers)
    if worded := [gauge for gauge in gauges if gauge.track.choices]:
        words = {word: label_of(word) for gauge in worded for word in gauge.track.choices}
        kinds[SwitchTrack] = _track_fields(worded) | {"value": _one_of("To", words)}
    if code.effects:
        kinds[GiveCondition] = kinds[LiftCondition] = {
            "condition": _one_of("Condition", {n: each.label for n, each in code.effects.items()})
        }
    if system.book.is_party:
        sheet = Meta(title="Sheet", description="The newcomer's.")
        kinds[AddFoe] = {"sheet": Annotated[system.foe_type, sheet]}
        kinds[Join] = {"sheet": Annotated[system.sheet_type, sheet]}
        kinds |= {RemoveFoe: {}, Announce: {}, Retreat: {}}
    else:
        kinds[AgreeDraw] = {}
    return tuple(_made_for(system, kind, fields) for kind, fields in kinds.items())


def _made_for(system: "RulebookSystem", kind: type[_Ruling], fields: dict[str, Any]) -> Any:
    return defstruct(
        kind.__name__,
        list(fields.items()),
        bases=(kind,),
        namespace={"system": system, "__doc__": kind.__doc__},
        tag=kind.__struct_config__.tag,
        frozen=True,
        kw_only=issubclass(kind, _OnATrack),
    )


def _track_fields(gauges: list[Gauge]) -> dict[str, Any]:
    fields = {"track": _one_of("Track", {gauge.name: gauge.label for gauge in gauges})}
    return fields if any(gauge.track.shared for gauge in gauges) else fields | {"seat": Anyone}


def _one_of(title: str, labels: dict[str, str]) -> Any:
    literal: Any = Literal
    meta = Meta(title=title, description="One of the rulebook's.", extra={"labels": labels})
    return Annotated[literal[tuple(labels)], meta]


def _remove(seat: Seat) -> None:
    seat.is_gone = seat.is_down = seat.has_fallen = True
    seat.conditions = {}
