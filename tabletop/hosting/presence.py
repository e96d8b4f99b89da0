"""Whether a command has found the site: the wrong user or variables lead it to an empty one."""

from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from tabletop.hosting.backups import schema


def has_a_site() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False  # Connecting would create it.
    return bool(schema.applied())


def require_a_site() -> None:
    if not has_a_site():
        raise CommandError(
            f"There is no site in {settings.DATA_DIR}. Run `serve` once, or set TABLETOP_DATA "
            "and DATABASE_URL as they are set for the server."
        )
