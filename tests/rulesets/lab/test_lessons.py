import pytest

from rulesets import registry
from rulesets.lab.line_ups import fairest_foe
from tests.benchmarks.lessons import measure


@pytest.mark.parametrize("key", ["stamina", "clash", "fencing", "shotgun"])
def test_pressing_at_random_wins_about_half_of_a_short_lesson(key):
    won, _, median_moves, _ = measure(registry.find(key), 150)
    assert 0.35 < won < 0.65
    assert median_moves <= 16


def test_a_party_meets_the_most_even_foe_that_makes_a_short_fight():
    assert fairest_foe(registry.find("clan_raid")) == "Pit Lord"  # It always beats the others.
    assert fairest_foe(registry.find("siege")) == "Battering Ram"  # The next takes 45 rounds.
    assert fairest_foe(registry.find("brawl")) == ""
