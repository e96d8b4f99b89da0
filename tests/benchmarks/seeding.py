"""Sets up tables in the site that the environment names, and prints who sits where, as JSON.

python -m tests.benchmarks.seeding FUNCTION NUMBER...
"""

import json
import sys

import django
from django.conf import settings
from django.db import transaction

TIRELESS = {"hp": 10_000, "weapon_dice": 1}  # so that no duel ends before its benchmark does


def duels(count):
    from tests import tables

    return [_described(*tables.duel("stamina", TIRELESS, TIRELESS)) for _ in range(count)]


def _described(*players):
    people = [{name: kept.value for name, kept in p.client.cookies.items()} for p in players]
    return {"path": players[0].url("table"), "people": people}


def main(function, *numbers):
    django.setup()
    from tests.factories import UserFactory

    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    UserFactory.reset_sequence(UserFactory._meta.model.objects.count())
    with transaction.atomic():
        print(json.dumps(globals()[function](*map(int, numbers))))


if __name__ == "__main__":
    main(*sys.argv[1:])
