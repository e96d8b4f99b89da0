"""Playing on with the rolls that are held, as far as they and the usual choices go."""

from dataclasses import dataclass, field

from encounters.models import Seat
from encounters.models.scores import HeldRoll
from encounters.refusals import Refused
from encounters.table import autoplay, seals
from encounters.table.locking import LockedTable
from rulesets.engine.contract import Choice, Question
from rulesets.engine.runner import TYPED_ROLL

from .doubts import doubts
from .tally import Tally, in_order_of_entry, is_run_by_gm, named

MOST_PROMPTS = 200  # in one go


@dataclass
class Scorer:
    table: LockedTable
    tally: Tally
    loose: list[HeldRoll]  # numbers with no name, for whoever is up
    nonce: str = ""
    asks_first: bool = False  # whether the GM wants to make every choice
    typed_for: list[Seat] = field(default_factory=list)  # the players among those rolled for
    _deeds: dict[str, str] = field(default_factory=dict)
    _played: list[str] = field(default_factory=list)

    def choose(self, chosen: Choice) -> None:
        """Make the choices that are open to the GM's seats: as picked, or else as usual."""
        own = [(s, q) for s, q in self._open() if is_run_by_gm(s) and q.topic != TYPED_ROLL]
        for seat, question in own:
            self._act(seat, question, chosen if len(own) == 1 else {})
        self._reveal()
        # A Dodge takes no roll, and a number typed with it isn't the next seat's.
        if not (self._awaits_dice or all(_is_optional(question) for _, question in own)):
            self._drop_loose("No roll was needed for")

    def choose_for(self, name: str, chosen: Choice) -> None:
        """What is picked on the page goes with that seat's pasted roll, if there is one."""
        for seat, question in self._open():
            is_choosing = is_run_by_gm(seat) and question.topic != TYPED_ROLL
            is_due = self.tally.held_for(seat) or _is_optional(question)
            if seat.name == name and is_choosing and is_due:
                self._act(seat, question, chosen)
        self._reveal()

    def roll_for_foes(self) -> None:
        for seat, question in self._open():
            is_theirs = question.topic == TYPED_ROLL and is_run_by_gm(seat) and seat.is_foe
            if is_theirs and not self.tally.held_for(seat):
                seals.put(self.table, seat, question.safe_choice(), by="gm", nonce=self.nonce)
        self._reveal()

    def play_on(self) -> None:
        for _ in range(MOST_PROMPTS):
            self._deal_loose()
            asked = seals.questions(self.table)
            if any(doubt.is_pressing for doubt in doubts(self.tally, asked)):
                break
            if not sum(self._answer(seat, question) for seat, question in self._open()):
                break
            self._reveal()
        self._drop_loose("Left over, and not counted:")
        if self._played:
            self.tally.score.report.insert(0, f"Counted: {', '.join(self._played)}.")

    def _open(self) -> list[tuple[Seat, Question]]:
        encounter = self.table.encounter
        if encounter.hold or not encounter.is_running:
            return []
        waiting = dict(seals.unanswered(self.table))
        return [(seat, waiting[seat]) for seat in in_order_of_entry(list(waiting))]

    @property
    def _awaits_dice(self) -> bool:
        return any(question.topic == TYPED_ROLL for _, question in self._open())

    def _deal_loose(self) -> None:
        for seat, question in self._open() if self._awaits_dice else ():
            while self.loose and len(self.tally.held_for(seat)) < len(question.parts):
                roll = self.loose.pop(0)
                low, high = question.parts[0].span or (roll.face, roll.face)
                if not (roll.key or low <= roll.face <= high):
                    raise Refused(
                        f"{seat}'s die runs from {low} to {high}, so it isn't {roll.face}."
                    )
                roll.seat = seat.name
                self.tally.score.held.append(roll)

    def _answer(self, seat: Seat, question: Question) -> bool:
        rolls, is_roll = self.tally.held_for(seat), question.topic == TYPED_ROLL
        self._earmark(seat, question)
        if is_roll and len(rolls) >= len(question.parts):
            self._roll(seat, question, rolls[: len(question.parts)])
            return True
        if is_roll or self.asks_first or not is_run_by_gm(seat):
            return False
        if _is_optional(question):
            is_named = any(roll.seat is not None for roll in self.tally.score.held)
            is_due = is_named or bool(self.loose)
        else:
            is_due = bool(rolls or self.loose) and not self._might_heal(seat, question)
        if is_due:
            self._act(seat, question, {})
        return is_due

    def _earmark(self, seat: Seat, question: Question) -> None:
        """Its next roll is for this turn, and mustn't be saved for another if none is needed."""
        rolls = self.tally.held_for(seat)
        if rolls and rolls[0].seat and not _is_optional(question):
            rolls[0].turn = self.table.encounter.fight.turn

    def _might_heal(self, seat: Seat, question: Question) -> bool:
        """A healer's roll is too likely to be for a heal for it to go on an attack unasked."""
        encounter = self.table.encounter
        side = next(card.side for card in encounter.cards if card.seat == seat.name)
        allies = (card for card in encounter.cards if card.side == side and not card.down)
        bars = encounter.system.deciding_bars(allies).values()
        picks = (pick.label.casefold() for part in question.parts for pick in part.legal)
        return any("heal" in label for label in picks) and any(b.value < b.maximum for b in bars)

    def _act(self, seat: Seat, question: Question, chosen: Choice) -> None:
        choice = question.usual_choice(chosen)
        self._earmark(seat, question)
        seals.put(self.table, seat, choice, by="gm", nonce=self.nonce)
        self._deeds[seat.name] = f" ({question.describe(choice)})"

    def _roll(self, seat: Seat, question: Question, rolls: list[HeldRoll]) -> None:
        faces = {part.key: roll.face for part, roll in zip(question.parts, rolls, strict=True)}
        entry = self.table.encounter.length + 1
        seals.put(self.table, seat, faces, by="gm", nonce=self.nonce)
        for roll in rolls:
            self.tally.spend(roll, entry)
        deed = self._deeds.pop(seat.name, "")
        self._played.append(f"{seat} {' and '.join(map(str, faces.values()))}{deed}")
        self.typed_for += [seat] if seat.is_player else []

    def _reveal(self) -> None:
        autoplay.play_on(self.table)
        if lapsed := [roll for roll in self.tally.score.held if self.tally.has_lapsed(roll)]:
            self.tally.score.report.append(f"No longer needed: {named(lapsed)}.")
        for roll in lapsed:
            self.tally.spend(roll, self.table.encounter.length)

    def _drop_loose(self, why: str) -> None:
        if self.loose:
            self.tally.score.report.append(f"{why} {named(self.loose)}.")
        self.loose = []


def _is_optional(question: Question) -> bool:
    """Whether it only offers an extra, such as an Enmity Hit."""
    return question.topic != TYPED_ROLL and bool(question.parts) and question.allows({})
