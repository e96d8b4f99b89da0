import pytest

from tests.campaigns.nights import Guild


@pytest.fixture
def guild(db):
    return Guild()
