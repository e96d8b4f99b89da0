import shutil

import pytest

from tests.servers import environment, manage


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    manage("migrate", env=environment(folder))
    return folder


@pytest.fixture
def data(migrated, tmp_path):
    """A data folder with an empty, up-to-date database."""
    return shutil.copytree(migrated, tmp_path / "data")
