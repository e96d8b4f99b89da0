import sys

import pytest

from tests.benchmarks.sites import Site

pytest.register_assert_rewrite("tests.faults.crowds")


@pytest.fixture(autouse=True)
def _needs_linux():
    if sys.platform != "linux":
        pytest.skip("These tests find the server's processes in Linux's /proc.")


@pytest.fixture(params=["sqlite", "postgres"])
def host(request, tmp_path):
    """A site on each database: SQLite with one process, and PostgreSQL with two."""
    if request.param == "sqlite":
        return Site(tmp_path)
    return Site(tmp_path, request.getfixturevalue("postgres"), workers=2)
