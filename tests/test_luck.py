from random import SystemRandom

from encounters.models.fields import new_code
from rulesets.engine.dice import new_secret
from tests import luck


def drawn(name):
    luck.start_afresh(name)
    return new_secret(), new_code(), SystemRandom().random()


def test_a_test_draws_the_same_each_time_and_unlike_any_other():
    assert drawn("one") == drawn("one")
    assert set(drawn("one")).isdisjoint(drawn("another"))


def test_another_seed_draws_otherwise(monkeypatch):
    before = drawn("one")
    monkeypatch.setattr(luck, "SEED", f"not {luck.SEED}")
    assert set(before).isdisjoint(drawn("one"))


def test_drawing_a_code_first_changes_no_roll():
    secret, *_ = drawn("one")
    luck.start_afresh("one")
    new_code()
    assert new_secret() == secret
