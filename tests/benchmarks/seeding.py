"""Sets up tables in the site that the environment names, and prints who sits where, as JSON.

python -m tests.benchmarks.seeding FUNCTION NUMBER...
"""

import json
import random
import sys
from itertools import cycle

import django
from django.conf import settings
from django.db import connection, transaction

django.setup()

from encounters.actions.acting import acting  # noqa: E402
from encounters.models import Encounter, Entry, Seat  # noqa: E402
from encounters.table import seals, steps  # noqa: E402
from rulesets.lab import bots  # noqa: E402
from rulesets.systems.hunt.sheets import ROLES  # noqa: E402
from tests import tables  # noqa: E402
from tests.factories import UserFactory  # noqa: E402

# So that no fight ends before its benchmark does.
TIRELESS = {"hp": 10_000, "weapon_dice": 1}
TWINS = "plain_stamina", "stamina"
HARMLESS = {"role": "monster", "base_hp": 10_000, "aoe_damage": 0, "windows": {"damage": [0] * 3}}


def duels(count):
    return [_described(*_duel()) for _ in range(count)]


def finals(count, accounts):
    """Public duels, each with the cookies of this many accounts that have no seat there."""
    duelists = [tables.duel("stamina", TIRELESS, TIRELESS) for _ in range(count)]
    Encounter.objects.filter(pk__in=[ana.pk for ana, _ in duelists]).update(visibility="public")
    fans = [tables.Player(duelists[0][0].encounter, UserFactory()) for _ in range(accounts)]
    cookies = list(map(_cookies, fans))
    return [_described(*players) | {"fans": cookies} for players in duelists]


def stamina_twins():
    """The same duel under the rulebook and under the built-in system."""
    return [_described(*tables.duel(key, TIRELESS, TIRELESS)) for key in TWINS]


def hunts(*sizes):
    def party(seats):
        return {f"Hunter {n}": {"role": role} for n, role in zip(range(1, seats), cycle(ROLES))}

    return [_described(*tables.hunt(party(seats), {"Imp": HARMLESS})) for seats in sizes]


def crowded_site(size, *lengths):
    """A duel for each length of log, among copies of a short one that make `size` tables."""
    played = [_described(*_duel(entries)) for entries in lengths]
    pk, copies = _duel(entries=5)[0].pk, size - len(lengths) - 1
    _copy(Encounter, f"id = {pk}", copies, id=f"{pk} + n")
    for model in Seat, Entry:
        _copy(model, f"encounter_id = {pk}", copies, encounter_id=f"{pk} + n")
    assert Encounter.objects.count() == size
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # as it would have by itself, on a site that grew by degrees
    return played


def _duel(entries=0):
    players = tables.duel("stamina", TIRELESS, TIRELESS)
    if entries:
        with acting(players[0].viewer) as table:
            while table.encounter.length < entries:
                _play_round(table)
    return players


def _play_round(table):
    system, state = table.encounter.system, table.progress.state
    for seat, question in seals.unanswered(table):
        seals.put(table, seat, bots.choose("random", system, state, seat.name, question, random))
    steps.reveal(table, is_automatic=False)


def _copy(model, where, copies, **changes):
    """In SQL, which takes a second where the ORM would take a minute. `n` numbers the copies."""
    quote, values = connection.ops.quote_name, {}
    for field in model._meta.concrete_fields:
        if field.get_internal_type() == "CharField" and field.unique:
            values[field.column] = "'copy' || n"
        elif not field.primary_key:
            values[field.column] = quote(field.column)
    values |= changes
    table = quote(model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(map(quote, values))}) "
            f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies "
            f"WHERE n < {copies}) SELECT {', '.join(values.values())} "
            f"FROM copies, (SELECT * FROM {table} WHERE {where}) AS originals"
        )


def _described(*players):
    return {"path": players[0].url("table"), "people": list(map(_cookies, players))}


def _cookies(player):
    return {name: kept.value for name, kept in player.client.cookies.items()}


if __name__ == "__main__":
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    UserFactory.reset_sequence(UserFactory._meta.model.objects.count())
    functions = duels, finals, stamina_twins, hunts, crowded_site
    function = {f.__name__: f for f in functions}[sys.argv[1]]
    with transaction.atomic():
        print(json.dumps(function(*map(int, sys.argv[2:]))))
