import re

from hypothesis import given
from hypothesis import strategies as st

from encounters.display.decks import Deck, Marked, name_of

CARDS = [Marked.of(f"<li>{number}</li>") for number in range(8)]
hands = st.lists(st.sampled_from(CARDS), unique=True)


@given(hands, hands)
def test_a_page_is_sent_what_it_lacks_and_can_find_the_rest(before, after):
    held, shown, sent = [card.mark for card in before], [], []
    html = Deck(held).deal(after)
    for new, name in re.findall(r'id="card-(\w+)"|data-held="([^"]+)"', html):
        first, length, *_ = (name or f"{new} 1").split()
        run = [new] if new else held[held.index(first) :][: int(length)]
        assert new or name_of(run) == name
        shown += run
        sent += [new] * bool(new)
    assert shown == [card.mark for card in after]
    assert sent == [card.mark for card in after if card not in before]


def test_a_run_with_another_card_or_order_has_another_name():
    a, b, c, d, *_ = (card.mark for card in CARDS)
    assert len({name_of(run) for run in ([a, b, c], [a, c, b], [a, d, c])}) == 3
