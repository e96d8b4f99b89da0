import hmac
from collections import Counter

from rulesets.engine.dice import FairDice, commitment, fingerprint, new_secret


def test_a_fingerprint_is_sha256():
    # The first example of FIPS 180.
    assert fingerprint("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_faces_match_an_hmac_made_elsewhere():
    # printf 'a,b:0' | openssl dgst -sha256 -hmac secret, and so on: the first 16 digits of each.
    numbers = [0x1DEDB70CC7C49112, 0xF932884379EBE5E0, 0x0A53C2C49741D1A9]
    dice = FairDice("secret", ["a", "b"])
    faces = [dice("Ana", 1000), dice("Bo", 20), dice("Ana", 6)]
    assert faces == [numbers[0] % 1000 + 1, numbers[1] % 20 + 1, numbers[2] % 6 + 1]


def test_a_commitment_matches_a_hash_made_elsewhere():
    # printf '["Ana",{"action":5,"declare":null},"n","s"]' | sha256sum
    expected = "e75572bb7cf843fbeddd95528468e176bd2761452b53fd27d4c303c5d1fc2425"
    assert commitment("Ana", {"declare": None, "action": 5}, "n", "s") == expected


def test_the_partial_run_of_faces_is_thrown_away(monkeypatch):
    # 2**64 leaves 4 over when divided by 6, so the top four numbers would favour faces 1 to 4.
    numbers = iter([2**64 - 1, 2**64 - 4, 2**64 - 5])
    monkeypatch.setattr(hmac, "digest", lambda *_: next(numbers).to_bytes(8, "big") + bytes(24))
    assert FairDice("secret", [])("Ana", 6) == 6


def test_faces_come_up_evenly():
    dice = FairDice("secret", ["a"])
    counts = Counter(dice("Ana", 6) for _ in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in counts.values())
    assert chi_squared < 20.5  # 5 degrees of freedom, p = 0.001


def test_the_secret_and_every_nonce_matter():
    inputs = [("s", ["a", "b"]), ("t", ["a", "b"]), ("s", ["c", "b"]), ("s", ["a", "c"])]
    assert len({FairDice(*pair)("Ana", 2**40) for pair in inputs}) == 4


def test_secrets_are_fresh_and_128_bits():
    assert len(bytes.fromhex(new_secret())) == 16
    assert new_secret() != new_secret()
