"""Keeping a GM's monsters."""

from django.db import transaction
from django.db.models import Q

from encounters.models.hunts import Monster, PreparedInterrupt, Quarry
from encounters.names import name_for_copy
from encounters.people import User
from encounters.refusals import Refused

MOST_MONSTERS = 500  # for one account


@transaction.atomic
def save(monster: Monster) -> None:
    """The change reaches the hunts that its owner runs. Other GMs keep the copy that they took."""
    owner = monster.owner
    if monster.pk is None and owner.monsters.count() >= MOST_MONSTERS:
        raise Refused(f"A bestiary holds {MOST_MONSTERS} monsters.")
    monster.save()
    for model in (Quarry, PreparedInterrupt):
        copies = model.objects.filter(Q(hunt__gm=owner) | Q(hunt__co_gms=owner), monster=monster)
        copies.update(species=monster.name, sheet=monster.sheet, notes=monster.notes)


def copy(user: User, monster: Monster) -> Monster:
    """A private copy in this user's bestiary. The caller has checked that they may use it."""
    taken = list(user.monsters.values_list("name", flat=True))
    name = name_for_copy(monster.name, taken)
    twin = Monster(
        owner=user,
        name=name,
        description=monster.description,
        sheet=monster.sheet,
        notes=monster.notes,
    )
    save(twin)
    return twin
