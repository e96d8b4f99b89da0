"""Dice and commitments that anyone can check afterwards. docs/fair-dice.md gives the format."""

import hashlib
import hmac
import json
import secrets
from collections.abc import Callable, Sequence
from typing import TypeAlias

from .contract import Choice
from .log import FreeRoll

# Given a seat and a number of sides, the face that comes up.
Dice: TypeAlias = Callable[[str, int], int]

_SPAN = 2**64


def new_secret() -> str:
    return secrets.token_hex(16)


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def commitment(seat: str, choice: Choice, nonce: str, salt: str) -> str:
    return fingerprint(
        json.dumps([seat, choice, nonce, salt], sort_keys=True, separators=(",", ":"))
    )


def roll_commitment(rolls: Sequence[FreeRoll], nonce: str) -> str:
    """What a GM's secret rolls were of and for. The nonce fixes their faces."""
    asked = [[roll.seat, roll.dice, roll.label] for roll in rolls]
    return fingerprint(json.dumps([asked, nonce], separators=(",", ":")))


class FairDice:
    """Faces fixed by a secret that the server promised first and nonces that players sent after."""

    def __init__(self, secret: str, nonces: Sequence[str]) -> None:
        self._key = secret.encode()
        self._nonces = ",".join(nonces)
        self._counter = 0

    def __call__(self, seat: str, sides: int) -> int:
        while True:
            message = f"{self._nonces}:{self._counter}".encode()
            self._counter += 1
            number = int.from_bytes(hmac.digest(self._key, message, "sha256")[:8], "big")
            # The last, partial run of faces is thrown away, or low faces would be likelier.
            if number < _SPAN - _SPAN % sides:
                return number % sides + 1
