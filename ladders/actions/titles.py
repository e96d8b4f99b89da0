"""A GM makes a title, and may give it or take it away. Members challenge for it."""

from datetime import timedelta

from approvals.gate import last_approved
from encounters.actions import matches
from encounters.actions.groups import as_gm, as_member
from encounters.messaging.news import tell_of
from encounters.models import Character, Encounter, Group, Version, Visibility
from encounters.people import User
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table.systems import may_use
from encounters.table.vetting import why_unfit
from encounters.throttle import throttle
from ladders import ratings
from ladders.models import Title
from ladders.reigns import Line, watch
from ladders.seasons import spans
from rulesets.engine.runner import AnySystem

MOST_TITLES = 30  # in a group
CHALLENGES_A_DAY = 10  # by one member, for one title
TIME_LIMIT = timedelta(days=3)  # for a move, so that nobody can hold a title up for good


class NoRival(Refused):
    pass


def create(user: User, group: Group, system: AnySystem, name: str) -> Title:
    with as_gm(user, group):
        if not matches.suits_a_match(system):
            raise Refused(f"{system.name} isn't played between two, so it can have no title.")
        if group.titles.filter(ruleset=system.key, name=name).exists():
            raise Refused(f"There is a title called “{name}” already.")
        if group.titles.count() >= MOST_TITLES:
            raise Refused(f"A group can have {MOST_TITLES} titles.")
        return group.titles.create(ruleset=system.key, name=name)


def award(user: User, title: Title, character: Character | None, reason: str = "") -> None:
    """To nobody leaves it vacant."""
    with as_gm(user, title.group):
        _line(title)
        if character and not title.eligible().filter(pk=character.pk).exists():
            raise Stale(f"{character} isn't a member's character who can fight for it.")
        watch(title)
        name = character.name if character else ""
        title.awards.create(character=character, name=name, reason=reason)


def abolish(user: User, title: Title) -> None:
    with as_gm(user, title.group) as group:
        line = _line(title)
        players = line.next_match.seats.values_list("user", flat=True) if line.next_match else []
        told = {*players, line.holder.owner_id if line.holder else None} - {user.pk}
        tell_of(
            told, "A GM has abolished the title.", about=title.name, path=group.get_absolute_url()
        )
        title.delete()


def challenge(user: User, title: Title, character: Character) -> Encounter:
    """Open a match under the group's rules. Like any other, it begins once both have agreed."""
    with as_member(user, title.group) as member:
        line = _line(title)
        if not title.eligible().filter(pk=character.pk, owner=user).exists():
            raise NotAllowed(f"{character} isn't a character of yours who can fight for it.")
        if line.next_match:
            raise Stale(f"{line.next_match} is being fought for this title. Wait for its result.")
        rival = defender(line, user)
        key, day = f"title:{title.pk}:{user.pk}", timedelta(days=1)
        throttle(key, limit=CHALLENGES_A_DAY, per=day, what="challenges for this title")
        rules = Version.objects.default_of(member.group, title.ruleset)
        terms = Encounter(
            ruleset=title.ruleset,
            options=rules.options if rules else {},
            house_rules=rules.edition if rules else None,
            group=member.group,
            visibility=Visibility.GROUP,
            stakes=f"The title “{title}”",
            time_limit=TIME_LIMIT,
        )
        is_held_up = line.holder and as_defender(title, line.holder) is None
        state = f", which {line.holder} can't defend" if is_held_up else ""
        state = state if line.holder else ", which is vacant"
        occasion = f"{character} challenges for “{title}”{state}."
        table = matches.arrange(terms, character, rival, occasion)
        title.matches.create(encounter=table, last_holder=line.last_holder)
        if line.holder and is_held_up:
            text = (
                f"{line.holder} has no sheet that may play at the group's rated tables, so the "
                f"title goes to the winner of {table}."
            )
            tell_of([line.holder.owner_id], text, about=title.name, path=title.get_absolute_url())
    return table


def defender(line: Line, challenger: User) -> Character | matches.Frozen:
    """The holder if they may play, or else the best rated of the other members' who may."""
    title = line.title
    if not may_use(challenger, title.ruleset):
        raise Refused("Its rulebook is private or has been deleted, so no match can be made.")
    if line.holder:
        if line.holder.owner_id == challenger.pk:
            raise Refused("You hold this title.")
        if fighter := as_defender(title, line.holder):
            return fighter
    ranked = ratings.ladder(title.group, title.ruleset, spans(title.group)[-1]).ranked
    others = title.eligible().exclude(owner=challenger).in_bulk()
    for each in ranked:
        if each.id in others and (fighter := as_defender(title, others[each.id])):
            return fighter
    raise NoRival(
        "Nobody else on this season's ladder can fight you for it. "
        "Fight any member first, which puts you both on the ladder."
    )


def as_defender(title: Title, character: Character) -> Character | matches.Frozen | None:
    """An edit that waits for a GM holds no title up: the sheet that was approved plays."""
    terms = Encounter(group=title.group, ruleset=title.ruleset)
    if not (character.left_at_id or why_unfit(terms, character)):
        return character
    sheet = last_approved(terms, character)
    return None if sheet is None else matches.Frozen(character, character.name, sheet)


def _line(title: Title) -> Line:
    if not Title.objects.filter(pk=title.pk).exists():
        raise Stale("This title has been abolished.")
    return Line(title)
