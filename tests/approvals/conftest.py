import pytest

from tests.approvals.guild import Guild


@pytest.fixture
def guild(db):
    return Guild()
