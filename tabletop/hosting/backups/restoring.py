import json
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.core.management.base import CommandError
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from tabletop.hosting import backups
from tabletop.hosting.backups import schema, values

# Safari unpacks what it downloads, and a file manager zips a folder with the folder inside.
ZIP_AGAIN = (
    f"In the unpacked folder that holds {backups.MANIFEST}, run "
    "`python3 -m zipfile -c ../backup.zip *`, and restore that file."
)


class Contents(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct):
    made: str
    migrations: list[schema.Migration]
    tables: dict[str, Contents]


class Version(msgspec.Struct):
    format: int


@contextmanager
def opened(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """A backup that has been read through once and found whole."""
    if path.is_dir():
        raise CommandError(f"{path} is a folder. {ZIP_AGAIN}")
    try:
        with ZipFile(path) as archive:
            yield archive, _checked(archive, path)
    except (BadZipFile, KeyError, EOFError, zlib.error, msgspec.MsgspecError) as error:
        raise CommandError(
            f"{path} is damaged, cut short, or not a file that `tabletop backup` wrote."
        ) from error


def _checked(archive: ZipFile, path: Path) -> Manifest:
    names = archive.namelist()
    if backups.MANIFEST not in names and any(n.endswith(f"/{backups.MANIFEST}") for n in names):
        raise CommandError(f"{path} has a folder round the backup's files. {ZIP_AGAIN}")
    try:
        if archive.testzip():
            raise BadZipFile
    except RuntimeError:
        raise CommandError(f"{path} has a password, or unusual compression. {ZIP_AGAIN}") from None
    text = archive.read(backups.MANIFEST)
    if msgspec.json.decode(text, type=Version).format > backups.FORMAT:
        raise CommandError(f"{path} is from a newer release of Tabletop. Upgrade first.")
    manifest = msgspec.json.decode(text, type=Manifest)
    schema.require_known(manifest.migrations, str(path))
    for name in [backups.SECRET_KEY, *map(backups.rows_of, manifest.tables)]:
        archive.getinfo(name)
    return manifest


def has_players() -> bool:
    users = get_user_model()
    return users._meta.db_table in connection.introspection.table_names() and users.objects.exists()


def restore(archive: ZipFile, manifest: Manifest) -> None:
    """Rebuilds the tables as the backup had them, then brings them up to this release.

    The database changes in one transaction, so a failure leaves it as it was.
    """
    uploads = _uploads(archive)
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables()
        _create_tables(manifest.migrations)
        # On PostgreSQL a migration leaves its foreign keys immediate. This defers them again.
        connection.check_constraints()
        _fill_tables(archive, manifest)
        connection.check_constraints()
        for name, path in uploads.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(name) as source, path.open("wb") as target:
                shutil.copyfileobj(source, target)
    settings.SECRET_KEY_FILE.touch(mode=0o600)
    settings.SECRET_KEY_FILE.write_bytes(archive.read(backups.SECRET_KEY))
    call_command("migrate", interactive=False, verbosity=0)


def _uploads(archive: ZipFile) -> dict[str, Path]:
    root = Path(settings.MEDIA_ROOT).resolve()
    uploads = {
        name: (root / name.removeprefix(backups.MEDIA)).resolve()
        for name in archive.namelist()
        if name.startswith(backups.MEDIA) and not name.endswith("/")
    }
    for name, path in uploads.items():
        if not path.is_relative_to(root):
            raise CommandError(f"The backup's file {name!r} would land outside the media folder.")
    return uploads


def _drop_tables() -> None:
    migrations = schema.applied()
    schema.require_known(migrations, "This database")
    with connection.schema_editor() as editor:
        for table in schema.tables_after(migrations):
            editor.execute(editor.sql_delete_table % {"table": table.sql_name})
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    recorder.flush()


def _create_tables(migrations: list[schema.Migration]) -> None:
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(None, plan=plan)


def _fill_tables(archive: ZipFile, manifest: Manifest) -> None:
    tables = schema.tables_after(manifest.migrations)
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"DELETE FROM {table.sql_name}")  # Whatever a migration seeded.
        by_name = {table.name: table for table in tables}
        for name, contents in manifest.tables.items():
            _fill_table(archive, by_name[name], contents)
        for sql in connection.ops.sequence_reset_sql(no_style(), [t.model for t in tables]):
            cursor.execute(sql)


def _fill_table(archive: ZipFile, table: schema.Table, contents: Contents) -> None:
    kinds = [table.columns[column] for column in contents.columns]
    names = ", ".join(map(connection.ops.quote_name, contents.columns))
    insert = f"INSERT INTO {table.sql_name} ({names}) VALUES ({', '.join(['%s'] * len(kinds))})"
    count = 0
    with archive.open(backups.rows_of(table.name)) as file, connection.cursor() as cursor:
        filled = (line for line in file if line.strip())
        while lines := list(islice(filled, 1000)):
            try:
                rows = [list(map(values.load, json.loads(line), kinds)) for line in lines]
            except (ValueError, TypeError) as error:
                raise CommandError(f"The backup's {file.name} is damaged: {error}.") from None
            cursor.executemany(insert, rows)
            count += len(rows)
    if count != contents.rows:
        raise CommandError(f"The backup has {count} of the {contents.rows} rows of {table.name}.")
