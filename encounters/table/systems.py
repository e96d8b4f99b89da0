"""The systems that someone may use: those that come with the site, and stored rulebooks."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from encounters.models import Encounter, Group, RulebookVersion, StoredRulebook
from encounters.models.fields import is_stored
from encounters.people import User
from encounters.refusals import Hidden
from rulesets import registry
from rulesets.engine.runner import AnySystem

MOST_OFFERED = 20  # stored rulebooks in a menu, the latest first; the library has the rest


def offered_to(user: User | None, *also: AnySystem) -> list[AnySystem]:
    """With their own rulebooks and their groups', and any that a page is about."""
    known = StoredRulebook.objects.known_to(user) if user else StoredRulebook.objects.none()
    return _once([*registry.offered(), *_latest(known), *also])


def offered_in(group: Group) -> list[AnySystem]:
    """For what the whole group plays."""
    return [*registry.offered(), *_latest(group.rulebooks.all())]


def is_open_to(group: Group, key: str) -> bool:
    """Whether each of its members may use this system."""
    return may_use(None, key) or group.rulebooks.filter(key=key, latest__gt=0).exists()


def with_sheets_of(user: User | None) -> list[AnySystem]:
    """Also every stored rulebook for which they have a character or a foe."""
    if user is None:
        return offered_to(user)
    keys = {
        key
        for rows in (user.characters, user.monsters)
        for key in rows.order_by().values_list("ruleset", flat=True).distinct()
    }
    return offered_to(user, *map(registry.find, sorted(filter(is_stored, keys))))


def run_by_a_gm(systems: Iterable[AnySystem]) -> dict[str, AnySystem]:
    """Those of these whose tables are prepared in the GM's panel, by key."""
    return {each.key: each for each in systems if each.foe_type and not each.starts_by_challenge}


def may_use(user: User | None, key: str) -> bool:
    """To start tables with it, make house rules for it, or copy it."""
    if not is_stored(key):
        return True
    rulebook = StoredRulebook.objects.published().filter(key=key).first()
    return rulebook is not None and rulebook.may_see(user)


def may_read(user: User | None, key: str) -> bool:
    """To read its rules and make sheets for it, as may anyone who has played it."""
    if may_use(user, key):
        return True
    if user is None:
        return False
    theirs = Q(pk__in=user.seats.values("encounter")) | Q(gm=user) | Q(co_gms=user)
    has_made = (user.characters, user.monsters, Encounter.objects.filter(theirs))
    return any(rows.filter(ruleset=key).exists() for rows in has_made)


def require_usable(user: User | None, key: str) -> None:
    if not may_use(user, key):
        raise Hidden


def _latest(rulebooks: QuerySet[StoredRulebook]) -> list[AnySystem]:
    versions = RulebookVersion.objects.current().filter(rulebook__in=rulebooks).order_by("-pk")
    return [version.system for version in versions[:MOST_OFFERED]]


def _once(systems: Iterable[AnySystem]) -> list[AnySystem]:
    return list({system.key: system for system in systems}.values())
