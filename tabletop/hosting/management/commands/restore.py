from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tabletop.hosting import database, occupancy
from tabletop.hosting.backups.restoring import has_players, opened, restore
from tabletop.hosting.backups.writing import keep_a_copy


class Command(BaseCommand):
    help = "Loads a backup into this site's database, SQLite or PostgreSQL. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="go ahead although the site has accounts, keeping a copy of what is replaced",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        database.require_data_folder()
        path = Path(options["file"]).expanduser()
        with (
            occupancy.data_folder(alone=True),
            database.explained_errors(),
            opened(path) as (archive, manifest),
        ):
            if has_players():
                if not options["replace"]:
                    raise CommandError(
                        "This site already has accounts. Add --replace to put the backup in "
                        "its place."
                    )
                self.stdout.write(f"Kept a copy of the database as {keep_a_copy('before-restore')}")
            restore(archive, manifest)
        made = manifest.made[:16].replace("T", " ")
        self.stdout.write(f"Restored the site as it was at {made} UTC.")
