import factory
from django.conf import settings
from factory.django import DjangoModelFactory, Password

from encounters.models import Character

PASSWORD = "a long enough password"


class UserFactory(DjangoModelFactory):
    class Meta:
        model = settings.AUTH_USER_MODEL

    username = factory.Sequence("player{}".format)
    password = Password(PASSWORD)


class CharacterFactory(DjangoModelFactory):
    class Meta:
        model = Character

    owner = factory.SubFactory(UserFactory)
    name = factory.Sequence("Fighter {}".format)
    ruleset = "stamina"
    sheet = factory.Dict({})
