from django.test import Client

from encounters.actions import challenges, groups
from encounters.people import Person
from encounters.table.viewers import Viewer
from tests.factories import CharacterFactory, UserFactory


def member_of(group):
    user = UserFactory()
    groups.join(user, group.invite_key)
    return user


def take(host, name="Bo", **fields):
    """A new character's player accepts. It gives their table, or their request."""
    return take_with(host, CharacterFactory(name=name, ruleset=host.encounter.ruleset, **fields))


def take_with(host, character):
    return challenges.accept(Viewer(host.encounter, Person(character.owner)), character)


def as_guest(host, **data):
    client, url = Client(), host.encounter.get_invite_url()
    data = {"character": client.get(url).context["fighters"][0][0], **data}
    return client, client.post(url, data)


def news(user):
    return [each.text for each in user.notifications.unread().order_by("pk")]
