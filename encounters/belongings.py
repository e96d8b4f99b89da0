"""Everything that a player has here, as a zip that is written while it is sent."""

import io
from collections.abc import Iterable, Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.core.files.storage import default_storage
from django.utils import timezone
from django.utils.text import slugify
from msgspec import json

from .exports import archive, forum
from .exports.markup import MARKDOWN
from .listings import tables_of
from .models import Encounter
from .models.loans import Loan
from .people import Person, User
from .rosters.shelves import rosters
from .rosters.writing import export_csv
from .viewers import Viewer


class _Outbox(io.BytesIO):
    """What has been written and not yet sent. With no position to tell, zipfile never seeks."""

    def tell(self) -> int:
        raise io.UnsupportedOperation

    def take(self) -> bytes:
        data = self.getvalue()
        self.seek(0)
        self.truncate()
        return data


def zipped(user: User) -> Iterator[bytes]:
    outbox, now = _Outbox(), timezone.localtime().timetuple()[:6]
    with ZipFile(outbox, "w") as bundle:
        for name, chunks in _files(user):
            info = ZipInfo(name, now)
            info.compress_type = ZIP_DEFLATED
            with bundle.open(info, "w") as file:
                for chunk in chunks:
                    file.write(chunk)
                    if data := outbox.take():
                        yield data
    yield outbox.take()


def _files(user: User) -> Iterator[tuple[str, Iterable[bytes]]]:
    yield "account.json", [json.format(json.encode(_account(user)))]
    for roster in rosters().values():
        if roster.shelves[0].owned_by(user).exists():
            yield f"rosters/{roster.key}.csv", [export_csv(roster, user)]
    for pk, name, path in user.characters.exclude(portrait="").values_list(
        "pk", "name", "portrait"
    ):
        if default_storage.exists(path):
            with default_storage.open(path) as picture:
                yield f"portraits/{_slug(name)}-{pk}.webp", picture.chunks()
    for viewer in _viewers(user):
        encounter = viewer.encounter
        stem = f"logs/{encounter.created_at:%Y-%m-%d}-{_slug(encounter.title)}-{encounter.code}"
        yield f"{stem}.json", archive.write(viewer)
        yield f"{stem}.md", (text.encode() for text in forum.write(viewer, MARKDOWN))


def _account(user: User) -> dict[str, Any]:
    return {
        "name": user.get_username(),
        "email": user.email,
        "joined": user.date_joined,
        "groups": list(user.tabletop_groups.values_list("name", flat=True)),
        "arenas": list(user.arenas.values("name", "options")),
    }


def _viewers(user: User) -> Iterator[Viewer]:
    """One table at a time, each as this player may see it."""
    ids = {*tables_of(Person(user)).values_list("pk", flat=True)}
    ids |= {*Loan.objects.filter(user=user).values_list("seat__encounter", flat=True)}
    for pk in sorted(ids):
        encounter = Encounter.objects.filter(pk=pk).first()
        if encounter and (viewer := Viewer(encounter, Person(user))).may_watch:
            yield viewer


def _slug(text: str) -> str:
    return slugify(text, allow_unicode=True)[:40] or "untitled"
