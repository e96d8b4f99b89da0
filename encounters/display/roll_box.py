"""What a GM's roll box shows."""

from functools import cached_property

from encounters.models import Seat
from encounters.table.scoring.doubts import Doubt, doubts
from encounters.table.scoring.tally import Tally, in_order_of_entry, is_run_by_gm, named
from encounters.table.viewers import Viewer
from rulesets.engine.runner import TYPED_ROLL


class RollBox:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.asked = viewer, viewer.asked
        self.tally = Tally(viewer.encounter, viewer.seats)

    @cached_property
    def _awaited(self) -> list[Seat]:
        return in_order_of_entry(
            [seat for seat in self.viewer.seats if seat.is_awaited and seat.name in self.asked]
        )

    @property
    def up(self) -> Seat | None:
        """Whose a number by itself would be."""
        return next(iter(self._awaited), None)

    @property
    def label(self) -> str:
        if self.up is None:
            return "Rolls"
        question = self.asked[self.up.name]
        if question.topic == TYPED_ROLL:
            return f"{self.up}: {question.title}"
        if not is_run_by_gm(self.up):
            return f"Rolls, once {self.up} has chosen"
        if len(self.asked) > 1:
            return "The round's rolls"
        return f"{self.up}'s roll"

    @property
    def hint(self) -> str:
        """What Enter does by itself."""
        seat = self.up
        if seat is None or not is_run_by_gm(seat) or any(d.is_pressing for d in self.doubts):
            return ""
        question, held = self.asked[seat.name], self.tally.held_for(seat)
        if question.topic == TYPED_ROLL:
            return "Enter alone has the table roll." if seat.is_foe else ""
        if len(self.asked) > 1:
            return (
                "Enter seals the usual for your seats. For anything else, press Choose on a card."
            )
        usual = f"{question.describe(question.usual_choice())}, unless you pick below"
        if held:
            return f"Enter plays {held[0].face}: {usual}."
        return f"{usual}. Enter alone has the table roll." if seat.is_foe else f"{usual}."

    @property
    def report(self) -> list[str]:
        score = self.tally.score
        return score.report if score.prompt == self.viewer.encounter.prompt else []

    @cached_property
    def doubts(self) -> list[Doubt]:
        return doubts(self.tally, self.asked)

    @property
    def held(self) -> str:
        return named([roll for roll in self.tally.score.held if roll.seat is not None])

    @property
    def names(self) -> dict[str, str]:
        return self.tally.score.names
