"""What a new version of a rulebook does to the characters, foes and house rules made for it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.urls import reverse
from django.utils.text import Truncator

from encounters.messaging.news import tell_of
from encounters.models import Character, HouseRules, Monster, RulebookVersion, StoredRulebook
from encounters.models.followers import Follower
from encounters.models.house_rules import NOTE_LENGTH
from encounters.people import User
from rulesets.engine.contract import Illegal
from rulesets.engine.differences import changed
from rulesets.engine.text import listed
from rulesets.rulebooks import RulebookSystem, carrying

from . import house_rules

MOST_NAMED = 5  # in one line of news


def left_behind(rulebook: StoredRulebook, system: RulebookSystem) -> list[str]:
    """For an author who is about to publish this: what would stop fitting, in sentences."""
    if (previous := rulebook.current) is None:
        return []
    counts = {
        noun: sum(bool(carried.to_mend) for _, carried in _carried(model, previous, system))
        for noun, model in (("character", Character), ("foe", Monster))
    }
    said = [f"{n:,} {noun}{'s' * (n > 1)} will need mending." for noun, n in counts.items() if n]
    sets = HouseRules.objects.filter(ruleset=rulebook.key)
    if n := sum(
        bool(carrying.options(s.current.options, previous.system, system).to_mend) for s in sets
    ):
        said.append(f"{n:,} set{'s' * (n > 1)} of house rules will have to change.")
    return said


def follow(previous: RulebookVersion, version: RulebookVersion) -> None:
    """Within the transaction that publishes `version`."""
    bestiary = reverse("gm:encounters_monster_changelist")
    for model, page in ((Character, reverse("characters")), (Monster, bestiary)):
        for owner, rows in _move_sheets(model, previous, version).items():
            _tell_owner(owner, rows, version, page)
    for rules in HouseRules.objects.filter(ruleset=version.key).select_for_update().order_by("pk"):
        _move_set(rules, previous, version)


def keepers(row: HouseRules | StoredRulebook) -> list[int]:
    """The ids of those who may change it."""
    keeper = row.keeper
    if isinstance(keeper, User):
        return [keeper.pk]
    return list(keeper.memberships.filter(is_gm=True).values_list("user", flat=True))


def _carried(
    model: Any, previous: RulebookVersion, system: RulebookSystem, *, locks: bool = False
) -> Iterator[tuple[Follower, carrying.Carried]]:
    rows = model.objects.filter(ruleset=previous.key).prefetch_related("left_at").order_by("pk")
    for row in rows.select_for_update(no_key=True) if locks else rows:
        old = (row.left_at or previous).system
        with suppress(Illegal):  # One bad sheet mustn't stop a version from being published.
            yield row, carrying.sheet(row.sheet, old, system, row.set_aside)


def _move_sheets(
    model: Any, previous: RulebookVersion, version: RulebookVersion
) -> dict[int, list[Any]]:
    """Gives those that have only just been left behind, by their owners' ids."""
    moved, left = [], defaultdict(list)
    row: Any
    for row, carried in _carried(model, previous, version.system, locks=True):
        if not carried.to_mend:
            if row.left_at or (row.sheet, row.set_aside) != (carried.data, carried.set_aside):
                row.sheet, row.set_aside, row.left_at = carried.data, carried.set_aside, None
                moved.append(row)
        elif not row.left_at:
            row.left_at = previous
            moved.append(row)
            if not getattr(row, "is_retired", False):
                left[row.owner_id].append(row)
    model.objects.bulk_update(moved, ["sheet", "set_aside", "left_at"], batch_size=200)
    return left


def _tell_owner(owner: int, rows: list[Any], version: RulebookVersion, page: str) -> None:
    first, name = rows[0], version.system.name
    if len(rows) == 1:
        what = f"{first.name} needs mending. {' '.join(first.to_mend)}"
        page = first.get_absolute_url() if isinstance(first, Character) else page
    else:
        more = [f"{len(rows) - MOST_NAMED:,} more"] if rows[MOST_NAMED:] else []
        what = f"{listed([*(row.name for row in rows[:MOST_NAMED]), *more])} need mending."
    tell_of([owner], f"{name} has a new version, and {what}", about=name, path=page)


def _move_set(rules: HouseRules, previous: RulebookVersion, version: RulebookVersion) -> None:
    """A set's versions never change, so one that no longer reads the same gets a successor."""
    old, new = previous.system, version.system
    for each in rules.versions.filter(left_at=None).order_by("number"):
        options, to_mend, _ = carrying.options(each.options, old, new)
        if options == each.options and not to_mend:
            continue
        rules.versions.filter(pk=each.pk).update(left_at=previous)
        if each.number == rules.latest:
            why = " ".join([f"Changed to fit version {version.number} of {new.name}.", *to_mend])
            least = changed(new.read_options(options))
            house_rules.succeed(rules, least, Truncator(why).chars(NOTE_LENGTH))
            if to_mend:
                tell_of(keepers(rules), why, about=rules.name, path=rules.get_absolute_url())
