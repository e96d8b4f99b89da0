"""The `hard` bot: it plays the solution where it has one, and otherwise searches.

It is given the fight as it is stored, which holds no sealed choice and none of the dice to come.
"""

from random import Random

from rulesets.engine.contract import Choice, Question
from rulesets.engine.rehearsal import answers_so_far
from rulesets.engine.runner import TYPED_ROLL, Progress

from ..solver.answers import answers_to
from ..solver.playbook import Playbook
from .combos import with_combos
from .expert import Bot, expert_of
from .matrix import Mix
from .search import search


def choose(progress: Progress, seat: str, rng: Random, playbook: Playbook | None = None) -> Choice:
    """The seat's answer to the open prompt."""
    assert progress.prompt
    system, question = progress.system, progress.prompt.questions[seat]
    if not needs_thought(question):
        return question.safe_choice()
    # A partner who has declined a combo would otherwise be asked for ever.
    has_asked = any(
        a.get(seat, {}).get("action") == "combo" for a in answers_so_far(progress.fight)
    )
    quick: Bot = with_combos if system.key == "hunt" and not has_asked else expert_of(system)
    if has_asked or _has_hidden_numbers(progress, seat):
        return quick(system, progress.state, seat, question, rng)
    if playbook and (mix := playbook.mix(playbook.position_of(progress.fight), seat)):
        choices = answers_to(question)
        if len(choices) == len(mix):
            return Mix(choices, mix).draw(rng)
    return search(progress, seat, quick, rng)


def needs_thought(question: Question) -> bool:
    return question.topic != TYPED_ROLL and len(answers_to(question, 2)) > 1


def _has_hidden_numbers(progress: Progress, seat: str) -> bool:
    """To play the rules on would be to use them, so it then goes by the cards alone."""
    cards = progress.cards
    own = next(card.side or seat for card in cards if card.seat == seat)
    return any(bar.word for card in cards if (card.side or card.seat) != own for bar in card.bars)
