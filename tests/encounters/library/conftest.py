import pytest

from tests.factories import UserFactory
from tests.library import kept


@pytest.fixture
def ana(db):
    return UserFactory(username="ana")


@pytest.fixture
def bo(db):
    return UserFactory(username="bo")


@pytest.fixture
def book(ana):
    """Ana's private Fight Night."""
    return kept(ana)
