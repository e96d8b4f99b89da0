"""Keeping house rules. No table is touched: each has its own copy of the version it began under."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction

from encounters.models import Group, HouseRules, Version
from encounters.names import name_for_copy
from encounters.people import User
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table.systems import require_usable
from encounters.throttle import throttle
from rulesets.engine.differences import changed
from rulesets.engine.runner import AnySystem

MOST_SETS = 100  # that one account or one group keeps
MOST_VERSIONS = 500  # of one set
SAVES_AN_HOUR = 120
USUAL_NAME = "Usual options"

Keeper = User | Group


def create(
    user: User,
    keeper: Keeper,
    system: AnySystem,
    options: dict[str, Any],
    *,
    name: str,
    note: str = "",
) -> HouseRules:
    require_usable(user, system.key)
    with holding(user, keeper):
        if keeper.house_rules.count() >= MOST_SETS:
            raise Refused(f"{keeper} has {MOST_SETS} sets of house rules. Delete one first.")
        _require_free(name, keeper, system)
        rules = keeper.house_rules.create(ruleset=system.key, name=name, note=note)
        _add_version(user, rules, options)
    return rules


def revise(
    user: User, rules: HouseRules, options: dict[str, Any], *, name: str, note: str, why: str = ""
) -> HouseRules:
    """A new name or note alone makes no new version."""
    with changing(user, rules) as rules:
        if name.casefold() != rules.name.casefold():
            _require_free(name, rules.keeper, rules.system)
        rules.name, rules.note = name, note
        rules.save()
        if why or rules.system.read_options(options) != rules.current.read_options():
            _add_version(user, rules, options, why)
    return rules


def copy(user: User, version: Version, keeper: Keeper) -> HouseRules:
    """The caller has checked the link. The copy has a history of its own, from version 1."""
    rules = version.rules
    with holding(user, keeper):
        name = name_for_copy(rules.name, _names(keeper, rules.system))
        return create(user, keeper, rules.system, version.options_today, name=name, note=rules.note)


def set_default(user: User, rules: HouseRules, *, is_default: bool = True) -> None:
    with changing(user, rules) as rules:
        if rules.group is None:
            raise Refused("Only a group has a default. Copy these rules to one first.")
        if is_default:
            rules.group.house_rules.filter(ruleset=rules.ruleset).update(is_default=False)
        rules.is_default = is_default
        rules.save()
        _copy_default(rules.group, rules.ruleset)


def set_usual(user: User, group: Group, system: AnySystem, options: dict[str, Any]) -> None:
    """Revise the group's default set, or else make one."""
    with holding(user, group):
        if rules := group.house_rules.filter(ruleset=system.key, is_default=True).first():
            revise(user, rules, options, name=rules.name, note=rules.note)
        elif changed(system.read_options(options)):
            name = name_for_copy(USUAL_NAME, _names(group, system))
            set_default(user, create(user, group, system, options, name=name))
        else:
            _copy_default(group, system.key)


def delete(user: User, rules: HouseRules) -> None:
    with changing(user, rules) as rules:
        if rules.is_default:
            set_default(user, rules, is_default=False)
        rules.delete()


@contextmanager
def holding(user: User, keeper: Keeper) -> Iterator[None]:
    """One change at a time for each keeper, so that limits, names and numbers hold."""
    with transaction.atomic():
        keeper._meta.model._default_manager.select_for_update(no_key=True).filter(
            pk=keeper.pk
        ).first()
        if isinstance(keeper, Group):
            if not keeper.memberships.filter(user=user, is_gm=True).exists():
                raise NotAllowed("Only this group's GMs can do that.")
        elif keeper != user:
            raise NotAllowed("These house rules aren't yours. You can change a copy.")
        yield


@contextmanager
def changing(user: User, rules: HouseRules) -> Iterator[HouseRules]:
    with holding(user, rules.keeper):
        fresh = rules.keeper.house_rules.filter(pk=rules.pk).first()
        if fresh is None:
            raise Stale("These house rules have been deleted.")
        yield fresh


def _add_version(user: User, rules: HouseRules, options: dict[str, Any], note: str = "") -> None:
    throttle(f"rules:{user.pk}", limit=SAVES_AN_HOUR, per=timedelta(hours=1), what="versions")
    if rules.latest >= MOST_VERSIONS:
        raise Refused(f"A set holds {MOST_VERSIONS} versions. Copy it, and change the copy.")
    succeed(rules, changed(rules.system.read_options(options)), note)


def succeed(rules: HouseRules, least: dict[str, Any], note: str) -> None:
    """Add a version. The caller has checked who is asking, and holds the set."""
    rules.latest += 1
    rules.save()
    rules.versions.create(number=rules.latest, options=least, note=note)
    if rules.group and rules.is_default:
        _copy_default(rules.group, rules.ruleset)


def _copy_default(group: Group, ruleset: str) -> None:
    """Bring `Group.default_options` into line with the group's default set, or its lack of one."""
    group.refresh_from_db(fields=["default_options"])
    group.default_options.pop(ruleset, None)
    if default := Version.objects.default_of(group, ruleset):
        group.default_options[ruleset] = default.options
    group.save(update_fields=["default_options"])


def _names(keeper: Keeper, system: AnySystem) -> list[str]:
    return list(keeper.house_rules.filter(ruleset=system.key).values_list("name", flat=True))


def _require_free(name: str, keeper: Keeper, system: AnySystem) -> None:
    if name.casefold() in map(str.casefold, _names(keeper, system)):
        raise Refused(f"{keeper} has house rules called “{name}” already. Choose another name.")
