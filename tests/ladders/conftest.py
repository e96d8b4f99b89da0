import pytest

from tests.ladders.league import League


@pytest.fixture
def league(db):
    return League()
