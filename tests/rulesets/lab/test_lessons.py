import pytest

from rulesets import registry
from tests.benchmarks.lessons import measure


@pytest.mark.parametrize("key", ["stamina", "clash", "fencing", "shotgun"])
def test_pressing_at_random_wins_about_half_of_a_short_lesson(key):
    won, _, median_moves, _ = measure(registry.find(key), 150)
    assert 0.35 < won < 0.65
    assert median_moves <= 16
