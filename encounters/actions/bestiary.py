"""Keeping a GM's monsters."""

import re
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from encounters.models import Encounter, Status
from encounters.models.hunts import FromBestiary, Monster, PreparedInterrupt, Quarry
from encounters.names import free_name, name_for_copy
from encounters.people import User
from encounters.refusals import Refused
from encounters.table.locking import LockedTable
from encounters.table.viewers import Viewer
from rulesets.engine.contract import Illegal

from .acting import acting

MOST_MONSTERS = 500  # for one account


@transaction.atomic
def save(monster: Monster) -> None:
    """The change reaches the hunts that its owner runs. Other GMs keep the copy that they took."""
    owner = monster.owner
    if monster.pk is None and owner.monsters.count() >= MOST_MONSTERS:
        raise Refused(f"A bestiary holds {MOST_MONSTERS} monsters.")
    is_new = monster.pk is None
    monster.catch_up()
    monster.save()
    if is_new:
        return
    theirs = Q(hunt__gm=owner) | Q(hunt__co_gms=owner)
    copies = [
        model.objects.filter(theirs, monster=monster) for model in (Quarry, PreparedInterrupt)
    ]
    uses_it = Q(pk__in=copies[0].values("hunt")) | Q(pk__in=copies[1].values("hunt"))
    for hunt in Encounter.objects.filter(uses_it, status=Status.OPEN).order_by("pk"):
        with acting(Viewer(hunt)) as table:  # which has its open pages drawn again
            if table.encounter.is_open:
                _rename(table, monster)
    for rows in copies:
        rows.update(species=monster.name, notes=monster.notes)
        _give_sheet(rows, monster)


def _give_sheet(copies: QuerySet[Any], monster: Monster) -> None:
    """A table keeps its version of a rulebook, and so its old copy if the new one doesn't fit."""
    for text in set(copies.values_list("hunt__rulebook", flat=True)):
        with suppress(Illegal):
            system = Encounter(ruleset=monster.ruleset, rulebook=text).system
            copies.filter(hunt__rulebook=text).update(sheet=monster.sheet_under(system))


def _rename(table: LockedTable, monster: Monster) -> None:
    """Imp and Imp 2 follow the monster's new name. One that the GM named keeps its own."""
    hunt = table.encounter
    rows: list[FromBestiary] = [*hunt.quarries.all(), *hunt.interrupts.exclude(name="")]
    for row in rows:
        is_outdated = row.monster_id == monster.pk and row.species != monster.name
        if is_outdated and re.fullmatch(rf"{re.escape(row.species)}( \d+)?", row.name):
            taken = [other.name for other in rows if other is not row]
            taken += [seat.name for seat in table.seats]
            old, row.name = row.name, free_name(monster.name, taken)
            row.save(update_fields=["name"])
            hunt.interrupts.filter(subject=old).update(subject=row.name)


def copy(user: User, monster: Monster) -> Monster:
    """A private copy in this user's bestiary. The caller has checked that they may use it."""
    taken = list(user.monsters.values_list("name", flat=True))
    name = name_for_copy(monster.name, taken)
    twin = Monster(
        owner=user,
        ruleset=monster.ruleset,
        name=name,
        description=monster.description,
        sheet=monster.sheet,
        left_at=monster.left_at,
        set_aside=monster.set_aside,
        notes=monster.notes,
    )
    save(twin)
    return twin
