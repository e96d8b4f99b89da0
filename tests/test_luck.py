from random import SystemRandom

from encounters.models.fields import new_code, new_key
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


def test_drawing_codes_and_keys_first_changes_no_roll_or_pick():
    secret, _, pick = drawn("one")
    luck.start_afresh("one")
    assert new_code() != new_code()
    assert new_key() != new_key()
    assert (new_secret(), SystemRandom().random()) == (secret, pick)
