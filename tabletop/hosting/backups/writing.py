import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.conf import settings
from django.db import connection
from django.utils import timezone

from tabletop.hosting import backups
from tabletop.hosting.backups import schema, values
from tabletop.hosting.models import CacheEntry


def back_up(path: Path, *, media: bool = True) -> None:
    """Holds up no player, and leaves any earlier file at `path` alone until this one is whole."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            _write(file, media=media)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def keep_a_copy(occasion: str) -> Path:
    """A backup in the data folder, before a step that changes the database and no uploads."""
    path: Path = settings.DATA_DIR / "backups" / f"{timezone.now():%Y%m%d-%H%M%S}-{occasion}.zip"
    path.parent.mkdir(exist_ok=True)
    back_up(path, media=False)
    return path


def _write(file: IO[bytes], *, media: bool) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        with _snapshot():
            migrations = schema.applied()
            schema.require_known(migrations, "This database")
            manifest = {
                "format": backups.FORMAT,
                "made": timezone.now().isoformat(),
                "migrations": migrations,
                "tables": {
                    table.name: _write_table(archive, table)
                    for table in schema.tables_after(migrations)
                    if table.name != CacheEntry._meta.db_table
                },
            }
        archive.writestr(backups.MANIFEST, json.dumps(manifest, indent=1))
        archive.writestr(backups.SECRET_KEY, settings.SECRET_KEY)
        if media:  # After the rows, so that every upload they name is already on disk.
            _write_media(archive, Path(settings.MEDIA_ROOT))


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every table as it stood at one instant. `atomic` would take SQLite's write lock."""
    postgres = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgres else "BEGIN")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_table(archive: ZipFile, table: schema.Table) -> dict[str, Any]:
    columns = table.columns
    count = 0
    with (
        archive.open(backups.rows_of(table.name), "w", force_zip64=True) as file,
        connection.chunked_cursor() as cursor,
    ):
        names = ", ".join(map(connection.ops.quote_name, columns))
        cursor.execute(f"SELECT {names} FROM {table.sql_name}")
        while rows := cursor.fetchmany(1000):
            lines = (json.dumps(list(map(values.dump, row, columns.values()))) for row in rows)
            file.write("".join(f"{line}\n" for line in lines).encode())
            count += len(rows)
    return {"columns": list(columns), "rows": count}


def _write_media(archive: ZipFile, root: Path) -> None:
    for path in sorted(root.rglob("*")):
        with suppress(FileNotFoundError):  # Its owner has just deleted it.
            if path.is_file():
                archive.write(path, backups.MEDIA + path.relative_to(root).as_posix(), ZIP_STORED)
