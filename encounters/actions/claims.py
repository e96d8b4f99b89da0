"""A guest's seats passing to their account."""

from contextlib import suppress

from django.dispatch import Signal

from encounters.models import Character, Encounter, Holder, Seat
from encounters.models.fields import NAME_LENGTH
from encounters.models.followers import fitting, version_behind
from encounters.models.loans import Loan
from encounters.people import Person, User
from encounters.refusals import NotAllowed, Refused, SignedOut
from encounters.table.seating import held_by, require_welcome
from encounters.table.viewers import Viewer

from . import characters
from .acting import acting

# A guest's seats at a table have passed to their account. Receivers get the `LockedTable` as
# `table`, whose viewer's person has both the account and the guest's key.
claimed = Signal()


def claim(viewer: Viewer) -> None:
    """Keep this table's seat, and then every other that this browser took as a guest."""
    _claim_at(viewer)
    claim_all(viewer.person)


def claim_all(person: Person, *, only_trials: bool = False) -> None:
    if not (key := person.guest_key):
        return
    held = Seat.objects.filter(guest_key=key).order_by().values("encounter_id")
    lent = Loan.objects.filter(guest_key=key).values("seat__encounter_id")
    tables = Encounter.objects.filter(pk__in=held.union(lent))
    for encounter in tables.filter(is_trial=True) if only_trials else tables:
        with suppress(Refused):  # That table's own button will say why.
            _claim_at(Viewer(encounter, person))


def _claim_at(viewer: Viewer) -> None:
    with acting(viewer) as table:
        encounter, person = table.encounter, table.viewer.person
        if (user := person.user) is None:
            raise SignedOut("Sign in or sign up to keep this seat.")
        seats = [s for s in table.seats if s.holder == Holder.GUEST and s.belongs_to(person)]
        loans = list(Loan.objects.filter(seat__encounter=encounter))
        lent = [loan.pk for loan in loans if not loan.user_id and loan.lender in person.keys]
        if not (seats or lent):
            raise NotAllowed("You have no guest's seat at this table.")
        require_welcome(encounter, user)
        starts_by_challenge = encounter.system.starts_by_challenge
        if starts_by_challenge and any(seat.user_id == user.pk for seat in table.seats):
            raise Refused("Your account plays the other side of this duel.")

        # Sparring goes on no record, and nor does a group's duel that began with a guest.
        has_stakes = any(seat.character_id or seat.former_character for seat in table.seats)
        is_recorded = not starts_by_challenge or (has_stakes and not encounter.counts_in_group)
        for seat in seats:
            table.change(seat, **held_by(person))
            table.notice(f"{seat} is now played by ", user, ".")
            is_stand_in = any(loan.seat_id == seat.pk for loan in loans)
            if is_recorded and not is_stand_in:
                table.change(seat, character=_character_for(seat, user))
        as_account, as_guest = person.keys
        encounter.seals.filter(sealed_by=as_guest).update(sealed_by=as_account)
        encounter.posts.filter(guest_key=person.guest_key).update(author=user, guest_key="")
        Loan.objects.filter(pk__in=lent).update(user=user, guest_key="")
        if as_guest in encounter.turned_away:  # Signing up is no way back in.
            encounter.turned_away = [*encounter.turned_away, as_account]
        encounter.is_trial = False
        claimed.send(Encounter, table=table)
        table.rewrite()


def _character_for(seat: Seat, owner: User) -> Character:
    """One character, however many hunts they have joined under this name."""
    same = {"name": seat.name[:NAME_LENGTH], "ruleset": seat.encounter.ruleset}
    system = seat.encounter.system
    namesakes = fitting(owner.characters.filter(**same).able_to_fight(), system)
    character = next((each for each in namesakes if each.sheet == seat.sheet), None)
    # A guest agreed to risk a starter, not a namesake that the account has had all along.
    is_at_risk = seat.is_dead or (seat.accepts_death and not seat.encounter.is_finished)
    if character is None or is_at_risk:
        character = Character(owner=owner, sheet=seat.sheet, colour=seat.colour, **same)
        character.left_at = version_behind(system)
        characters.save(character)
    return character
