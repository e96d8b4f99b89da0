import pytest
from django.core.management import CommandError, call_command

from tabletop.hosting import occupancy


def test_servers_share_a_data_folder_but_a_restore_waits_for_them(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    with (
        occupancy.data_folder(alone=False),
        occupancy.data_folder(alone=False),
        pytest.raises(CommandError, match="Stop it first"),
    ):
        call_command("restore", tmp_path / "backup.zip")
