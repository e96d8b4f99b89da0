import pytest

from tests.servers import environment, manage

pytestmark = pytest.mark.own_database


def test_an_operator_made_in_the_wrong_folder_is_told_so(tmp_path):
    arguments = "createsuperuser", "--noinput", "--username", "Ana"
    done = manage(*arguments, env=environment(tmp_path), check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert f"There is no site in {tmp_path.resolve()}" in done.stderr
    assert not (tmp_path / "tabletop.sqlite3").exists()
