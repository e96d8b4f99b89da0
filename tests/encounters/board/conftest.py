import pytest

from encounters.actions import groups
from encounters.models import Group
from tests.factories import UserFactory


@pytest.fixture
def group():
    group = Group(name="The Owls")
    groups.found(UserFactory(), group)
    return group
