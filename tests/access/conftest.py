import pytest
from django.db import transaction

from tests import scenery


@pytest.fixture(scope="package")
def built_world(django_db_setup, django_db_blocker):
    """Built once, in a transaction that each test's own nests in."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield scenery.build()
        transaction.set_rollback(True)


@pytest.fixture
def world(built_world, db):
    return built_world
