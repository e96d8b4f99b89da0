"""Writing, editing and hiding posts, and passing on a scene."""

import re
from datetime import timedelta

from django.utils import timezone

from encounters.models import Seat, Status
from encounters.models.posts import Hider, Post, Voice
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table.locking import LockedTable
from encounters.table.scenes import Writers
from encounters.table.seating import require_admitted, require_welcome
from encounters.table.viewers import Viewer
from encounters.throttle import throttle
from rulesets.engine.log import Posted

from .acting import acting

MOST_CHARACTERS = 10_000
MOST_MARKS = 1_000  # each costs the Markdown parser about as much as a page of plain words
MOST_A_MINUTE = 30  # posts, edits and free rolls, by one person at one table

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def write(viewer: Viewer, text: str, *, voice: str, seat_id: int | None = None) -> Post:
    """Add a post to the log. One in character names the seat that speaks."""
    text = tidy(text)
    with acting(viewer) as table:
        person = table.viewer.person
        admit(table)
        speaker = _take_the_floor(table, voice, seat_id)
        post = table.encounter.posts.create(
            author=person.user,
            guest_key="" if person.user else person.guest_key,
            speaker=speaker,
            voice=voice,
            text=text,
        )
        table.append(Posted(), post=post)
    return post


def admit(table: LockedTable, deed: str = "post") -> None:
    """Check that whoever is asking may add to the story, and count it against their limit."""
    if not table.viewer.is_at_table:
        raise NotAllowed(f"Only those at this table can {deed}.")
    if table.encounter.status == Status.CALLED_OFF:
        raise Refused("This table was called off.")
    _require_a_hearing(table)
    _count_towards_the_limit(table)


def pass_scene(viewer: Viewer, seat_id: int) -> None:
    with acting(viewer) as table:
        seat = table.own_seat(seat_id)
        if seat not in Writers(table.encounter, table.seats).holding_up:
            raise Stale(f"Nobody is waiting for a scene from {seat.name}.")
        _settle_scene(table, seat, posts=0)
        table.notice(f"{seat.name} passes on the scene.")


def waive_scenes(viewer: Viewer) -> None:
    with acting(viewer) as table:
        table.require_gm()
        writers = Writers(table.encounter, table.seats).holding_up
        if not writers:
            raise Stale("Nobody is waiting for a scene.")
        for seat in writers:
            _settle_scene(table, seat, posts=0)
        table.notice("The GM waives the scene.")


def edit(viewer: Viewer, post_id: int, text: str, *, was: str | None = None) -> None:
    """`was` is the text that its author edited, if the caller knows."""
    text = tidy(text)
    with acting(viewer) as table:
        post = _post(table, post_id)
        if not may_edit(table.viewer, post):
            raise NotAllowed("Only its author can edit a post, and not while it is hidden.")
        if text != post.text:
            if was not in (None, post.text):
                raise Stale("This post has just been edited elsewhere, so nothing was saved.")
            _require_a_hearing(table)
            _count_towards_the_limit(table)
            post.text, post.edited_at = text, timezone.now()
            post.save()
            table.rewrite()


def set_hidden(viewer: Viewer, post_id: int, *, is_hidden: bool) -> None:
    """Hide a post or show it again, as its author or the GM."""
    with acting(viewer) as table:
        post = _post(table, post_id)
        hider = hider_of(table.viewer, post)
        if not hider:
            raise NotAllowed(
                f"Only {post.get_hidden_by_display()} can show this post again."
                if post.is_hidden
                else "Only its author or the GM can hide a post."
            )
        _count_towards_the_limit(table)
        _set_hider(table, post, hider if is_hidden else "")


def moderate(post: Post, *, is_hidden: bool) -> None:
    """Hide a post for the site's operator, or take that back. The caller has checked who asks."""
    with acting(Viewer(post.encounter)) as table:
        post = _post(table, post.pk)
        if is_hidden or post.hidden_by == Hider.OPERATOR:
            _set_hider(table, post, Hider.OPERATOR if is_hidden else "")


def may_edit(viewer: Viewer, post: Post) -> bool:
    return post.is_by(viewer.person) and viewer.is_at_table and not post.is_hidden


def hider_of(viewer: Viewer, post: Post) -> Hider | None:
    """In what role this viewer may hide the post. Only whoever hid one can show it again."""
    roles = [Hider.AUTHOR] if post.is_by(viewer.person) else []
    roles += [Hider.GM] if viewer.is_gm else []
    return next((role for role in roles if post.hidden_by in ("", role)), None)


def tidy(text: str) -> str:
    """The text as it is stored. A browser sends each new line as two characters."""
    text = _CONTROLS.sub("", text.replace("\r\n", "\n").replace("\r", "\n")).strip()
    if not text:
        raise Refused("Write something first.")
    if len(text) > MOST_CHARACTERS:
        raise Refused(
            f"A post holds {MOST_CHARACTERS:,} characters, and this one has {len(text):,}. "
            "Split it in two."
        )
    if sum(map(text.count, "[*_~`>\n")) > MOST_MARKS:
        raise Refused(
            f"A post holds {MOST_MARKS:,} line breaks and formatting marks. Split it in two."
        )
    return text


def _require_a_hearing(table: LockedTable) -> None:
    require_admitted(table.viewer)
    if table.encounter.is_shown_to_group:
        require_welcome(table.encounter, table.viewer.person.user)


def _take_the_floor(table: LockedTable, voice: str, seat_id: int | None) -> str:
    """The speaker's name, if they may speak now."""
    viewer = table.viewer
    if voice == Voice.CHARACTER and seat_id is not None:
        seat = table.own_seat(seat_id)
        if objection := Writers(table.encounter, table.seats).objection(seat):
            raise Refused(objection)
        _settle_scene(table, seat, posts=1)
        return seat.name
    if voice == Voice.NARRATOR:
        table.require_gm()
        return "Narrator"
    if voice == Voice.OOC:
        return str(viewer.person.user or f"{viewer.own_seats[0].name}'s player")
    raise Refused("Choose who is speaking.")


def _settle_scene(table: LockedTable, seat: Seat, *, posts: int) -> None:
    encounter = table.encounter
    count = encounter.scene_posts.get(seat.name, 0) + posts
    encounter.scene_posts = {**encounter.scene_posts, seat.name: count}
    encounter.owed_scenes = [name for name in encounter.owed_scenes if name != seat.name]


def _post(table: LockedTable, pk: int) -> Post:
    post = table.encounter.posts.filter(pk=pk).first()
    if post is None:
        raise Refused("That post isn't at this table.")
    return post


def _set_hider(table: LockedTable, post: Post, hider: str) -> None:
    post.is_hidden, post.hidden_by = bool(hider), hider
    post.save()
    table.rewrite()


def _count_towards_the_limit(table: LockedTable) -> None:
    key = f"posts {table.encounter.pk} {table.viewer.person.keys[0]}"
    throttle(key, limit=MOST_A_MINUTE, per=timedelta(minutes=1), what="posts and edits")
