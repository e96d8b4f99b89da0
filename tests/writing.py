"""Prose for tests' tables."""

from encounters.actions import posts
from encounters.models import Voice
from tests import tables


def say(player, text="Have at you!"):
    return posts.write(player.viewer, text, voice=Voice.CHARACTER, seat_id=player.seat.pk)


def play_round(*players):
    """Play on to the next round, or to the end."""
    number = players[0].encounter.round
    while (encounter := players[0].encounter).is_running and encounter.round == number:
        tables.play_out(*players, most_moves=1)
