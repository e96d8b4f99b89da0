import pytest

from tests.servers import migrated_data


@pytest.fixture
def data(tmp_path):
    """A data folder with an empty, up-to-date database."""
    return migrated_data(tmp_path / "data")
