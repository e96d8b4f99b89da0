from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import ZipFile, is_zipfile

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from tabletop.hosting import backups, database
from tabletop.hosting.backups import schema
from tabletop.hosting.backups.writing import back_up


class Command(BaseCommand):
    help = "Writes the database, the uploads and the secret key to one file. Play can go on."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the zip file to write")

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"]).expanduser()
        with database.explained_errors():
            if not has_a_site():
                raise CommandError(
                    f"There is no site to back up in {settings.DATA_DIR}. "
                    "Set TABLETOP_DATA and DATABASE_URL as they are set for the server."
                )
            database.require_data_folder()
            if not path.parent.is_dir():
                raise CommandError(f"There is no folder {path.parent}.")
            if path.exists() and not may_be_replaced(path):
                raise CommandError(f"{path} exists and isn't a backup. Name another file.")
            back_up(path)
        self.stdout.write(f"Wrote {path}. It holds the site's secrets, so keep it private.")


def has_a_site() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False  # Connecting would create it.
    return bool(schema.applied())


def may_be_replaced(path: Path) -> bool:
    if is_zipfile(path):
        with ZipFile(path) as archive:
            return {backups.MANIFEST, backups.SECRET_KEY} <= set(archive.namelist())
    return path.is_file() and path.stat().st_size == 0
