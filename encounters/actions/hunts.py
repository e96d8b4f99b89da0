"""Preparing a hunt, or any other table at which a party fights a GM's foes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction

from encounters import live
from encounters.models import MOST_SEATS, Encounter, Holder, Seat, Visibility
from encounters.models.fields import is_stored
from encounters.models.hunts import FromBestiary, Hunt, Monster, PreparedInterrupt, Quarry
from encounters.models.notifications import Webhook
from encounters.people import User
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table.known_rules import KnownRules
from encounters.table.locking import LockedTable
from encounters.table.seating import check_group, open_table
from encounters.table.systems import may_use, require_usable
from encounters.table.viewers import Viewer
from encounters.throttle import throttle
from rulesets.engine.contract import Illegal
from rulesets.engine.differences import changed
from rulesets.engine.runner import AnySystem
from rulesets.rulebooks import RulebookSystem, carrying
from rulesets.systems.hunt.harm import check_carried

from .acting import acting

# Programs written against 0.1.0 look for all but the last of these here.
from .co_gms import MOST_CO_GMS, add_co_gm, hand_over, remove_co_gm, require_owner  # noqa: F401
from .lapses import call_off_lobby
from .sharing import set_visibility

HUNTS_AN_HOUR = 120

# Players see the title before the start, and the monsters only after it.
UNTITLED = "The hunt for an unknown quarry"

TERMS = (
    "title",
    "options",
    "house_rules",
    "visibility",
    "group",
    "time_limit",
    "typed_rolls",
    "waits_for_scenes",
)


def open_hunt(user: User, hunt: Hunt) -> None:
    """Save a new hunt, whose lobby is open from now on."""
    throttle(f"hunt:{user.pk}", limit=HUNTS_AN_HOUR, per=timedelta(hours=1), what="new tables")
    hunt.ruleset, hunt.gm = hunt.ruleset or Hunt.RULESET, user
    open_table(hunt)


@transaction.atomic
def hunt_one(user: User, monster: Monster) -> Hunt:
    """A hunt of one monster, on the usual terms, with any debuffs of the GM's own that it needs."""
    require_usable(user, monster.ruleset)
    if to_mend := monster.to_mend:
        raise Refused(f"{monster} needs mending first. {' '.join(to_mend)}")
    options = _own_debuffs(user, monster) if monster.is_for_hunts else {}
    hunt = Hunt(title=untitled(monster.system), ruleset=monster.ruleset, options=options)
    open_hunt(user, hunt)
    quarry = Quarry(hunt=hunt, name=monster.name)
    quarry.take_after(monster)
    quarry.save()
    return hunt


def _own_debuffs(user: User, monster: Monster) -> dict[str, Any]:
    sheet = monster.read_sheet()
    rules = KnownRules(user, monster.system).options_for(sheet)
    if rules is None:
        raise Refused(
            f"No hunt of yours has all of {monster}'s debuffs. Prepare one, and change its rules."
        )
    own = {k: v for k, v in changed(rules).get("debuffs", {}).items() if k in sheet.debuffs}
    return {"debuffs": own} if own else {}


def untitled(system: AnySystem) -> str:
    return UNTITLED if system.key == Hunt.RULESET else f"{system.name} against an unknown foe"


def title_for(quarry: Quarry) -> str:
    """What an untitled hunt is called once it has begun."""
    if quarry.is_from_a_rulebook:
        return f"{quarry.hunt.system.name:.46} against {quarry.name}"
    return f"The hunt for {quarry.name}"


@contextmanager
def revising(viewer: Viewer, terms: Mapping[str, Any]) -> Iterator[None]:
    """Set the terms, and hold the lobby still while its monsters and interrupts are saved."""
    with acting(viewer) as table:
        encounter = table.encounter
        table.require_gm()
        table.require_open()
        new = {name: value for name, value in terms.items() if getattr(encounter, name) != value}
        for name, value in new.items():
            setattr(encounter, name, value)
        if "visibility" in new:
            set_visibility(table, new["visibility"])
        if new and table.seats:
            table.notice("The GM changed the terms.")
        table.rewrite()
        yield
        _check_room(table)
        check_lineup(table)


def check_lineup(table: LockedTable) -> None:
    """The table's rules must have every role and debuff that is to come into the hunt."""
    encounter, system = table.encounter, table.encounter.system
    options, interrupts = system.read_options(encounter.options), encounter.interrupts.all()
    rows: list[Seat | FromBestiary] = [*table.seats, *encounter.quarries.all(), *interrupts]
    for row in rows:
        if row.sheet:
            with _blaming(f"{row.name} can't take part."):
                system.check_sheet(options, system.read_sheet(row.sheet))
    for quarry in encounter.quarries.exclude(hp=None):
        check_hp(quarry)
    for interrupt in interrupts:
        if interrupt.debuff:
            with _blaming(f"The interrupt “{interrupt}” can't happen."):
                check_carried(interrupt.debuff, interrupt.attack == interrupt.Attack.AOE, options)


def check_hp(quarry: Quarry) -> None:
    """A rulebook has its own limits for a foe's HP."""
    system = quarry.hunt.system
    if quarry.hp and not system.foe_hp_field:
        raise Refused(f"A {system.nouns.foe}'s HP can't be set in {system.name}.")
    with _blaming(f"{quarry.name} can't have {quarry.hp} HP."):
        system.read_sheet(quarry.sheet_against(1))


@contextmanager
def _blaming(sentence: str) -> Iterator[None]:
    try:
        yield
    except Illegal as error:
        raise Refused(f"{sentence} {error}") from None


def monster_names(encounter: Encounter) -> list[str]:
    """The names that its monsters will sit down under, and so no hunter can have."""
    rows = [*encounter.quarries.all(), *encounter.interrupts.exclude(name="")]
    return [row.name for row in rows]


def _check_room(table: LockedTable) -> None:
    """The form has checked this too, but somebody may have joined since."""
    foe = table.encounter.system.nouns.foe
    if len(table.seats) + table.encounter.quarries.count() > MOST_SEATS:
        raise Refused(f"A table holds {MOST_SEATS} seats, {foe}s included.")
    names = [*monster_names(table.encounter), *(seat.name for seat in table.seats)]
    if len({name.casefold() for name in names}) < len(names):
        raise Stale(f"One of those {foe}s' names has just been taken. Save again.")


@transaction.atomic
def copy(viewer: Viewer) -> Hunt:
    """The same preparations with an empty lobby and a new link, owned by whoever copies."""
    old, user = viewer.encounter, viewer.person.user
    if not (user and viewer.is_gm):
        raise NotAllowed("Only this table's GM can do that.")
    hunt = Hunt(ruleset=old.ruleset, **{name: getattr(old, name) for name in TERMS})
    if hunt.title in map(title_for, old.quarries.all()):
        hunt.title = untitled(old.system)
    rows: list[Quarry | PreparedInterrupt] = [*old.quarries.all(), *old.interrupts.all()]
    if is_stored(old.ruleset) and not (may_use(user, old.ruleset) and _update(hunt, old, rows)):
        hunt.rulebook = old.rulebook
    check_group(hunt, viewer.person)
    open_hunt(user, hunt)
    hunt.co_gms.set(gm for gm in [old.gm, *old.co_gms.all()] if gm and gm != user)
    for row in rows:
        row.pk, row.hunt, row._state.adding = None, hunt, True
        row.save()
    return hunt


def _update(hunt: Hunt, old: Encounter, rows: Sequence[FromBestiary]) -> bool:
    """Take a copy's preparations to their rulebook's latest version, if all of them fit it."""
    was, now = old.system, hunt.system
    assert isinstance(was, RulebookSystem)
    assert isinstance(now, RulebookSystem)
    foes = [(row, carrying.sheet(row.sheet, was, now)) for row in rows if row.sheet]
    options = carrying.options(changed(was.read_options(old.options)), was, now)
    if now.starts_by_challenge or options.to_mend or any(each.to_mend for _, each in foes):
        return False
    if was.digest != now.digest:
        hunt.options, hunt.house_rules = options.data, None
        for row, carried in foes:
            row.sheet = carried.data
    return True


@transaction.atomic
def delete(viewer: Viewer) -> None:
    """Only before it begins: after that, its log is the players' too.

    Players who have sat down or asked to keep the table, called off, to see what became of it.
    """
    locked = Encounter.objects.select_for_update().filter(pk=viewer.encounter.pk).first()
    if locked is None:
        return
    require_owner(Viewer(locked, viewer.person))
    if locked.fight:
        raise Stale(f"This {locked.system.nouns.fight} has begun, so it keeps its log.")
    players = locked.seats.exclude(holder__in=[Holder.GM, Holder.BOT]).exclude(user=locked.gm)
    if players.exists() or locked.takers.waiting().exists():
        with acting(viewer) as table:
            _leave_to_players(table)
    else:
        live.announce(locked.channel, locked.revision + 1)  # for whoever is watching
        locked.delete()


def _leave_to_players(table: LockedTable) -> None:
    encounter = table.encounter
    if encounter.is_open:
        call_off_lobby(table)
    encounter.quarries.all().delete()
    encounter.interrupts.all().delete()
    encounter.co_gms.clear()
    Webhook.objects.filter(encounter=encounter).delete()
    encounter.gm, encounter.group = None, None
    set_visibility(table, Visibility.PRIVATE)
