"""Everything that a player has here, as a zip."""

from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.forms import model_to_dict
from django.utils import timezone
from django.utils.text import slugify
from msgspec import json

from encounters.table.listings import tables_of
from encounters.table.viewers import Viewer

from .exports import archive, forum
from .exports.markup import MARKDOWN
from .models import Encounter, Group, HouseRules, Membership, Post, StoredRulebook
from .models.hunts import FromBestiary
from .people import Person, User
from .rosters.shelves import rosters
from .rosters.writing import export_csv

# Other apps add to the zip: a receiver gets `user`, and returns pairs of a path and its chunks.
gathering = Signal()


def zipped(user: User) -> Iterator[bytes]:
    now = timezone.localtime().timetuple()[:6]
    with TemporaryFile() as draft:
        with ZipFile(draft, "w") as bundle:
            for name, chunks in _files(user):
                info = ZipInfo(name, now)
                info.compress_type = ZIP_DEFLATED
                with bundle.open(info, "w") as file:
                    file.writelines(chunks)
        yield from File(draft).chunks()


def _files(user: User) -> Iterator[tuple[str, Iterable[bytes]]]:
    yield "account.json", [_json(_account(user))]
    for roster in rosters(user).values():
        if roster.shelves[0].owned_by(user).exists():
            yield f"rosters/{roster.key}.csv", [export_csv(roster, user)]
    for pk, name, path in user.characters.exclude(portrait="").values_list(
        "pk", "name", "portrait"
    ):
        if default_storage.exists(path):
            with default_storage.open(path) as picture:
                yield f"portraits/{_slug(name)}-{pk}.webp", picture.chunks()
    kept = HouseRules.objects.filter(Q(owner=user) | Q(group__in=_groups_run(user)))
    for rules in kept.select_related("group").order_by("pk"):
        yield f"house-rules/{_slug(rules.name)}-{rules.pk}.json", [_json(_house_rules(rules))]
    yield from _rulebooks(user)
    replies: Any = gathering.send(None, user=user)
    for _, files in replies:
        yield from files
    if (posts := Post.objects.filter(author=user)).exists():
        yield "posts.json", _json_list(map(_post, _in_order(posts)))
    for viewer in _viewers(user):
        encounter = viewer.encounter
        stem = f"{encounter.created_at:%Y-%m-%d}-{_slug(encounter.title)}-{encounter.code}"
        yield f"logs/{stem}.json", archive.write(viewer)
        yield f"logs/{stem}.md", (text.encode() for text in forum.write(viewer, MARKDOWN))
        if viewer.is_gm and (hunt := _prepared_hunt(encounter)):
            yield f"hunts/{stem}.json", [_json(hunt)]


def _account(user: User) -> dict[str, Any]:
    return {
        "name": user.get_username(),
        "email": user.email,
        "joined": user.date_joined,
        "time_zone": user.time_zone,
        "groups": list(user.tabletop_groups.values_list("name", flat=True)),
        "groups_run": list(_groups_run(user).values("name", "description")),
        "seats_asked_for": list(user.takers.values("created_at", "name", "sheet", "reply")),
        "arenas": list(user.arenas.values("name", "options")),
    }


def _groups_run(user: User) -> QuerySet[Group]:
    as_gm = Membership.objects.filter(user=user, is_gm=True)
    return Group.objects.filter(pk__in=as_gm.values("group"))


def _house_rules(rules: HouseRules) -> dict[str, Any]:
    versions = rules.versions.order_by("number").values("number", "created_at", "note", "options")
    return {
        **model_to_dict(rules, fields=["name", "ruleset", "note", "is_default"]),
        "group": rules.group.name if rules.group else None,
        "versions": list(versions),
    }


def _rulebooks(user: User) -> Iterator[tuple[str, Iterable[bytes]]]:
    for rulebook in StoredRulebook.objects.kept_by(user).select_related("group").order_by("pk"):
        yield from _rulebook(rulebook)


def _rulebook(rulebook: StoredRulebook) -> Iterator[tuple[str, Iterable[bytes]]]:
    """Each version is a file that can be uploaded again."""
    folder = f"rulebooks/{_slug(rulebook.name)}-{rulebook.pk}"
    versions = rulebook.versions.order_by("number")
    about = {
        **model_to_dict(rulebook, fields=["name", "sharing", "credit"]),
        "key": rulebook.key,
        "group": rulebook.group.name if rulebook.group else None,
        "versions": list(versions.values("number", "created_at", "note", "digest")),
    }
    yield f"{folder}/about.json", [_json(about)]
    for number, text in versions.values_list("number", "text"):
        yield f"{folder}/version-{number}.yaml", [text.encode()]


def _in_order(posts: QuerySet[Post]) -> Iterator[Post]:
    return (
        posts.select_related("encounter", "entry")
        .defer("encounter__fight")
        .order_by("pk")
        .iterator(200)
    )


def _post(post: Post) -> dict[str, Any]:
    """Its author's own words, even if it is hidden or they have left its table."""
    return {
        "table": post.encounter.title,
        "code": post.encounter.code,
        "round": post.entry.round,
        "at": post.entry.created_at,
        "speaker": post.speaker,
        "voice": post.voice,
        "text": post.text,
        "hidden": post.is_hidden,
    }


def _prepared_hunt(encounter: Encounter) -> dict[str, Any] | None:
    """What no log holds: the notes, and the interrupts that never fired."""
    monsters, interrupts = encounter.quarries.all(), encounter.interrupts.all()
    if not (monsters or interrupts):
        return None
    return {
        "title": encounter.title,
        "stakes": encounter.stakes,
        "options": encounter.options,
        "monsters": list(map(_as_prepared, monsters)),
        "interrupts": list(map(_as_prepared, interrupts)),
    }


def _as_prepared(row: FromBestiary) -> dict[str, Any]:
    return model_to_dict(row, exclude=["id", "hunt", "monster"])


def _json(value: object) -> bytes:
    return json.format(json.encode(value))


def _json_list(values: Iterable[object]) -> Iterator[bytes]:
    yield b"["
    for number, value in enumerate(values):
        yield (b",\n" if number else b"\n") + _json(value)
    yield b"\n]"


def _viewers(user: User) -> Iterator[Viewer]:
    """One table at a time, each as this player may see it."""
    for pk in sorted(tables_of(Person(user)).values_list("pk", flat=True)):
        encounter = Encounter.objects.filter(pk=pk).first()
        if encounter and (viewer := Viewer(encounter, Person(user))).may_watch:
            yield viewer


def _slug(text: str) -> str:
    return slugify(text, allow_unicode=True)[:40] or "untitled"
