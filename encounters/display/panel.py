"""What a table's live panel shows to one viewer."""

import zlib
from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import json, structs

from encounters.actions.play import orders_open_to
from encounters.display.faces import Face, Tools, face_of
from encounters.display.lessons import Lesson, primer_at
from encounters.forms.choices import MOST_BUTTONS, Control, controls_for
from encounters.models import Encounter, Holder, Seat
from encounters.table.pace import Pace
from encounters.table.terms import Matchup, changed_since
from encounters.table.viewers import Viewer
from rulesets.engine.contract import GONE, Card, Question
from rulesets.engine.log import Answer
from rulesets.engine.runner import TYPED_ROLL


@dataclass(frozen=True)
class Place:
    """A card, and the seat behind it."""

    card: Card
    seat: Seat
    is_own: bool
    commitment: str
    tools: Tools | None = None

    @property
    def looks(self) -> Face:
        seat, encounter = self.seat, self.seat.encounter
        return structs.replace(
            face_of(self.card, seat, encounter.system),
            seat_id=seat.pk,
            is_own=self.is_own,
            is_awaited=seat.is_awaited,
            is_writing=seat.is_awaited and bool(encounter.owed_scenes),
            commitment=self.commitment,
            tools=self.tools,
            meanings=primer_at(encounter).meanings(self.card.tags) if encounter.bot_level else (),
        )


@dataclass(frozen=True)
class Move:
    """A question that the viewer can answer."""

    seat: Seat
    question: Question
    is_sealed: bool
    answer: Answer | None  # what the viewer has sealed already

    @cached_property
    def controls(self) -> list[Control]:
        return controls_for(self.question.parts, self.answer.choice if self.answer else {})

    @cached_property
    def is_one_tap(self) -> bool:
        """A simple open question needs no second click: each pick is its own button."""
        if self.is_sealed:
            return False
        shown = [control for control in self.controls if not control.is_fixed]
        return (
            len(shown) == 1
            and all(control.is_flat and not control.part.span for control in self.controls)
            and len(shown[0].options) <= MOST_BUTTONS
        )

    @property
    def button(self) -> str:
        if self.answer:
            return "Change my choice"
        return "Play" if self.question.verb == "Seal" and not self.is_sealed else self.question.verb

    @cached_property
    def looks(self) -> str:
        choice = self.answer and self.answer.choice
        return json.encode((self.question.parts, self.is_sealed, choice)).decode()

    @property
    def html_id(self) -> str:
        """The same for as long as the form is, so that a live update keeps a half-made choice."""
        seat, commitment = self.seat, self.answer and self.answer.commitment
        form = f"{self.looks} {self.question.title} {commitment} {seat.notice}"
        return f"move-{seat.pk}-{seat.encounter.asked_since}-{zlib.crc32(form.encode())}"


class Panel:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer

    @cached_property
    def sides(self) -> list[list[Place]]:
        viewer, own = self.viewer, {seat.pk for seat in self.viewer.own_seats}
        sides = viewer.snapshot.once(("sides", viewer.sees_numbers), self._spectators_sides)
        if self._runs_a_party:
            sides = [[replace(p, tools=self._tools(p.seat)) for p in side] for side in sides]
        return [[replace(p, is_own=True) if p.seat.pk in own else p for p in s] for s in sides]

    @cached_property
    def _runs_a_party(self) -> bool:
        encounter = self.viewer.encounter
        return encounter.is_running and not encounter.system.is_refereed and self.viewer.is_gm

    def _tools(self, seat: Seat) -> Tools:
        viewer, question = self.viewer, self._asked.get(seat.name)
        if not (question and (seat.is_awaited or viewer.own_answer(seat))):
            return Tools(viewer.code)
        if not viewer.plays(seat):
            return Tools(viewer.code, seat.is_awaited and question.topic != TYPED_ROLL, "Act for")
        is_on_card = question.topic != TYPED_ROLL and all(move.seat != seat for move in self.moves)
        return Tools(viewer.code, act_for="Choose for" if is_on_card else "")

    @cached_property
    def _asked(self) -> dict[str, Question]:
        return {} if self.viewer.encounter.hold else self.viewer.asked

    @property
    def has_roll_box(self) -> bool:
        if not (self._runs_a_party and self._asked):
            return False
        is_roll = any(question.topic == TYPED_ROLL for question in self._asked.values())
        return is_roll or self.viewer.encounter.typed_rolls

    def _spectators_sides(self) -> list[list[Place]]:
        viewer, sides = self.viewer, dict[str, list[Place]]()
        seats, commitments = {seat.name: seat for seat in viewer.seats}, viewer.commitments
        for card in viewer.cards:
            # A seat can go between the two reads, and then another update is on its way.
            if seat := seats.get(card.seat):
                place = Place(card, seat, False, commitments.get(seat.pk, ""))
                sides.setdefault(card.side, []).append(place)
        if viewer.encounter.is_melee:
            # The first side stands above the move, which twelve cards would push off the screen.
            return [[], [place for _, side in sorted(sides.items()) for place in side]]
        # The foes are few, so they stand above the move, whoever won the initiative.
        in_order = sorted(sides.values(), key=lambda side: side[0].card.side, reverse=True)
        if viewer.encounter.system.is_refereed:
            return in_order
        return sorted(in_order, key=lambda side: not side[0].seat.is_foe)

    @cached_property
    def moves(self) -> list[Move]:
        asked = self._asked
        seats = [seat for seat in self.viewer.own_seats if seat.name in asked and not seat.bot]
        if self._runs_a_party:
            # A GM's rolls go in the roll box, and several choices at once go on their cards.
            run = [s for s in seats if not s.is_player and asked[s.name].topic != TYPED_ROLL]
            seats = [s for s in seats if s.is_player or [s] == run]
        return [self.move(seat) for seat in seats]

    def move(self, seat: Seat) -> Move:
        asked = self.viewer.asked
        return Move(seat, asked[seat.name], len(asked) > 1, self.viewer.own_answer(seat))

    @cached_property
    def awaited(self) -> list[Seat]:
        return [seat for seat in self.viewer.seats if seat.is_awaited]

    @cached_property
    def is_own_move(self) -> bool:
        return any(self.viewer.plays(seat) for seat in self.awaited)

    @cached_property
    def own_seat(self) -> Seat | None:
        """The seat for which the viewer yields, offers a draw and gives orders."""
        is_refereed = self.viewer.encounter.system.is_refereed
        return next((seat for seat in self.viewer.own_seats if is_refereed or seat.is_player), None)

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(self.viewer, self.own_seat)

    @property
    def has_left(self) -> bool:
        name = self.own_seat and self.own_seat.name
        return any(card.seat == name and GONE in card.tags for card in self.viewer.cards)

    @property
    def has_unsettled_seat(self) -> bool:
        """Whether the viewer is only a guest, has yet to be let in, or could take over a seat."""
        held = (seat for seat in self.viewer.own_seats if seat.is_player)
        is_unsettled = any(seat.holder == Holder.GUEST or not seat.in_fight for seat in held)
        return is_unsettled or bool(self.viewer.seats_run_for_them)

    @property
    def draw_offered_by(self) -> Seat | None:
        return next((seat for seat in self.viewer.seats if seat.offers_draw), None)

    @property
    def yet_to_draw(self) -> list[Seat]:
        return [seat for seat in Pace(self.viewer).fighting if not (seat.offers_draw or seat.bot)]

    @property
    def has_stakes(self) -> bool:
        """Whether the result goes on any character's record, as it doesn't in sparring."""
        return any(seat.character_id for seat in self.viewer.seats)

    @property
    def allows_rematch(self) -> bool:
        is_duelist = self.own_seat is not None and self.viewer.encounter.system.starts_by_challenge
        if self.viewer.encounter.is_melee:  # Whoever can't come back is left out.
            return bool(self.own_seat and self.own_seat.can_fight_again)
        can_all = is_duelist and all(seat.can_fight_again for seat in self.viewer.seats)
        return can_all and not self._has_lost_somebody_since

    @property
    def _has_lost_somebody_since(self) -> bool:
        """The reply to the last move needn't ask: the dead can't have made it."""
        viewer = self.viewer
        if viewer.snapshot.latest or not viewer.encounter.system.can_kill:
            return False
        ids = [seat.character_id for seat in viewer.seats if seat.character_id]
        return Seat.objects.filter(character__in=ids, is_dead=True).exists()

    @cached_property
    def earlier(self) -> Encounter | None:
        """The table that this is a rematch of."""
        return Encounter.objects.filter(rematch=self.viewer.encounter).defer("fight").first()

    @property
    def changed_sheets(self) -> dict[Seat, list[str]]:
        viewer = self.viewer
        return changed_since(self.earlier, viewer.encounter, viewer.seats) if self.earlier else {}

    @property
    def way_in(self) -> str:
        """The invitation, for a spectator who may take a seat. A hunt's, for its group or board."""
        viewer, encounter = self.viewer, self.viewer.encounter
        if viewer.is_at_table or not (encounter.is_open or encounter.is_running):
            return ""
        if encounter.system.starts_by_challenge:
            is_for_them = encounter.invited_id in (None, viewer.person.user_id)
            has_room = len(viewer.seats) < encounter.most_seats
            may = encounter.is_open and has_room and is_for_them and not viewer.was_turned_away
        else:
            is_on_board = encounter.is_open and encounter.is_listed
            may = is_on_board or (encounter.is_shown_to_group and viewer.is_in_group)
        return encounter.get_invite_url() if may else ""

    @property
    def matchup(self) -> Matchup:
        return Matchup.at(self.viewer.encounter, self.viewer.seats)

    @property
    def orders(self) -> list[Control]:
        seat = self.own_seat
        return controls_for(orders_open_to(seat), seat.orders) if seat else []
