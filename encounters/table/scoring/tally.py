"""The rolls that a table holds, and the seats that could use them."""

from collections.abc import Mapping
from functools import cached_property

from encounters.models import Encounter, Holder, Seat
from encounters.models.scores import ANY_FOE, Counted, HeldRoll, Score, ScoreSheet
from rulesets.engine.contract import Question
from rulesets.engine.runner import TYPED_ROLL

MOST_REMEMBERED = 1000  # lines of chat


def is_run_by_gm(seat: Seat) -> bool:
    return seat.holder == Holder.GM and not seat.bot


def in_order_of_entry(seats: list[Seat]) -> list[Seat]:
    """A number by itself goes to the first: the GM's party, then the foes, then the players."""
    return sorted(seats, key=lambda seat: (not is_run_by_gm(seat), seat.is_foe))


class Tally:
    def __init__(self, encounter: Encounter, seats: list[Seat]) -> None:
        self.encounter, self.seats = encounter, seats

    @cached_property
    def score(self) -> Score:
        sheet = ScoreSheet.objects.filter(encounter=self.encounter).first()
        score: Score = sheet.score if sheet else Score()
        score.held = [roll for roll in score.held if not self.has_lapsed(roll)]
        return score

    def save(self) -> None:
        score = self.score
        score.counted, score.prompt = score.counted[-MOST_REMEMBERED:], self.encounter.prompt
        ScoreSheet(encounter=self.encounter, score=score).save()

    def has_lapsed(self, roll: HeldRoll) -> bool:
        """A roll is never saved up: it goes when its turn has passed, or its seat has fallen."""
        is_down = any(card.down and card.seat == roll.seat for card in self.encounter.cards)
        return is_down or 0 < roll.turn < self.encounter.fight.turn

    def held_for(self, seat: Seat) -> list[HeldRoll]:
        held = self.score.held
        own = [roll for roll in held if roll.seat == seat.name]
        shared = [roll for roll in held if roll.seat == ANY_FOE]
        return own + shared if shared and seat.is_foe and is_run_by_gm(seat) else own

    def spend(self, roll: HeldRoll, sequence: int = 0) -> None:
        """Whether it was played or passed over, the same line won't count again."""
        self.score.held.remove(roll)
        if roll.key:
            self.score.counted.append(Counted(roll.key, self.encounter.round, sequence))

    def takers(self, asked: Mapping[str, Question]) -> list[str]:
        """A player rolls for themselves, so theirs is taken only while it is awaited."""
        down = {card.seat for card in self.encounter.cards if card.down}
        rolling = {name for name, question in asked.items() if question.topic == TYPED_ROLL}
        able = (seat for seat in self.seats if seat.in_fight and not seat.bot)
        return [
            seat.name
            for seat in able
            if (is_run_by_gm(seat) and seat.name not in down) or seat.name in rolling
        ]


def named(rolls: list[HeldRoll]) -> str:
    """As in “Ana 612, Bo 45”."""
    return ", ".join(f"{roll.seat or roll.who} {roll.face}".strip() for roll in rolls)
