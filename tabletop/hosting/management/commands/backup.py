from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import ZipFile, is_zipfile

from django.core.management.base import BaseCommand, CommandError

from tabletop.hosting import backups, database
from tabletop.hosting.backups.writing import back_up
from tabletop.hosting.presence import has_a_site, require_a_site  # noqa: F401


class Command(BaseCommand):
    help = "Writes the database, the uploads and the secret key to one file. Play can go on."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the zip file to write")

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"]).expanduser()
        with database.explained_errors():
            require_a_site()
            database.require_data_folder()
            if not path.parent.is_dir():
                raise CommandError(f"There is no folder {path.parent}.")
            if path.exists() and not may_be_replaced(path):
                raise CommandError(f"{path} exists and isn't a backup. Name another file.")
            back_up(path)
        self.stdout.write(f"Wrote {path}. It holds the site's secrets, so keep it private.")


def may_be_replaced(path: Path) -> bool:
    if is_zipfile(path):
        with ZipFile(path) as archive:
            return {backups.MANIFEST, backups.SECRET_KEY} <= set(archive.namelist())
    return path.is_file() and path.stat().st_size == 0
