"""Moving a fight on. Each step closes one prompt and opens the next, and is one log entry.

The caller has checked who is asking.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q
from msgspec import UNSET, structs

from encounters.models import Entry, Holder, Seat, Status
from encounters.refusals import Refused
from rulesets import registry
from rulesets.engine import dice, runner
from rulesets.engine.contract import Card, Fault, Result
from rulesets.engine.dice import FairDice
from rulesets.engine.differences import changed
from rulesets.engine.log import Answered, Began, Commanded, Interrupt, Scene, Setup, Undone

from . import arrivals, faults, joins, records, seals, vetting
from .locking import LockedTable


def check_setup(table: LockedTable) -> Setup:
    """What the fight would start from now. Raises `Illegal` if the rules refuse it."""
    encounter, system = table.encounter, table.encounter.system
    sheets = {seat.name: seat.sheet for seat in table.seats}
    sides = {seat.name: seat.side for seat in table.seats if seat.side} or UNSET
    setup = Setup(
        system.key, system.version, encounter.options, sheets, encounter.typed_rolls, sides
    )
    runner.opening_state(system, setup)
    return registry.setup_under(system, setup)


def begin(table: LockedTable, *, nonce: str = "", interrupts: Sequence[Interrupt] = ()) -> None:
    encounter, system = table.encounter, table.encounter.system
    table.lock_characters()
    for seat in table.seats:
        if seat.character and seat.character.is_dead:
            raise Refused(f"{seat.name} has died at another table, and can't fight again.")
        vetting.require_fit(encounter, seat)
    setup = check_setup(table)
    setup = structs.replace(setup, carried=arrivals.brought_by(table, table.seats) or UNSET)
    encounter.rules_version = system.version
    encounter.counts_in_group = encounter.is_shown_to_group
    nonces = [nonce or dice.new_secret()]
    progress = runner.begin(system, setup, FairDice(encounter.secret, nonces), interrupts)
    _step(table, progress, Began, nonces, {"setup": setup})


def reveal(table: LockedTable, *, is_automatic: bool) -> None:
    """Open the seals, once every seat that was asked has one."""
    encounter, opened = table.encounter, list(seals.current(table).values())
    by_seat = {seal.answer.seat: seal.answer for seal in opened}
    answers = [by_seat[seat] for seat in seals.questions(table)]
    nonces = [answer.nonce for answer in answers]
    choices = {answer.seat: answer.choice for answer in answers}
    faces = FairDice(encounter.secret, nonces)
    progress = runner.answer(encounter.system, encounter.fight, choices, faces)
    seals.discard(table, opened)
    entry = _step(table, progress, Answered, nonces, {"answers": answers})
    entry.is_automatic = is_automatic
    if is_automatic:
        # A standing order must read like its player's own answer.
        seat = next(seat for seat in table.seats if seat.name == answers[-1].seat)
        entry.actor = seat.user if answers[-1].by == "player" else None


def command(
    table: LockedTable, data: Mapping[str, Any], *, reason: str = "", nonce: str = ""
) -> None:
    table.require_running()
    encounter, nonces = table.encounter, [nonce or dice.new_secret()]
    faces = FairDice(encounter.secret, nonces)
    progress = runner.command(encounter.system, encounter.fight, data, faces)
    if encounter.fallen:
        _command_while_stopped(table, data, progress.result)
    if data["command"] == "yield":
        encounter.owed_scenes = [name for name in encounter.owed_scenes if name != data["seat"]]
    _step(table, progress, Commanded, nonces, {"command": dict(data), "reason": reason})


def withdraw(table: LockedTable, seat: str, *, reason: str = "", or_draw: bool = True) -> None:
    """Yield a seat. Where that would hand the win to the dead, it is a draw, or else refused."""
    try:
        command(table, {"command": "yield", "seat": seat}, reason=reason)
    except _Stopped:
        if not or_draw:
            raise
        command(table, {"command": "agree_draw"}, reason=reason)
    except Fault as fault:
        faults.halt(table, fault, is_automatic=False)
    else:
        table.rewrite()


class _Stopped(Refused):
    pass


def _command_while_stopped(
    table: LockedTable, data: Mapping[str, Any], result: Result | None
) -> None:
    """A fight that a death elsewhere has stopped can only be left, and the dead never win it."""
    encounter, winners = table.encounter, set(result.winners if result else ())
    if data["command"] not in ("yield", "agree_draw") or winners & set(encounter.fallen):
        raise _Stopped(encounter.hold)
    left = [name for name in encounter.fallen if name != data.get("seat")]
    encounter.fallen = [] if result else left
    table.rewrite()


def _fallen(table: LockedTable, cards: Sequence[Card]) -> list[str]:
    """Those who stand on these cards, but have died at another table."""
    ids = [seat.character_id for seat in table.seats if seat.character_id]
    deaths = Seat.objects.filter(character__in=ids, is_dead=True).exclude(encounter=table.encounter)
    dead = set(deaths.values_list("character", flat=True))
    standing = {card.seat for card in cards if not card.down}
    return [
        seat.name for seat in table.seats if seat.character_id in dead and seat.name in standing
    ]


def undo(table: LockedTable, *, reason: str = "") -> None:
    """Take back the last step that a person made, and whatever played itself after it.

    If that step is the one at which the rules stopped, only its unopened choices go.
    """
    encounter = table.encounter
    if encounter.fault and not encounter.fault_is_automatic:
        faults.choose_again(table)
        return
    standing = encounter.entries.steps().exclude(kind="undone").order_by("-sequence")
    standing = standing.exclude(
        Q(*(Q(sequence__range=run) for run in encounter.undone), _connector=Q.OR)
    )
    last = standing.filter(is_automatic=False).first()
    if last is None or last.kind == "began":
        raise Refused("There is nothing to undo.")
    back_to = standing.filter(sequence__lt=last.sequence)[0]
    while not encounter.system.is_refereed and joins.continues(back_to.record, last.record):
        last, back_to = back_to, standing.filter(sequence__lt=back_to.sequence)[0]

    fight = runner.prepare(back_to.checkpoint, _prepared_since(table, back_to))
    progress = runner.resume(encounter.system, fight)
    assert progress.prompt
    moves_undone = standing.filter(sequence__gt=back_to.sequence, kind="answered").exists()
    if moves_undone or progress.prompt.place != encounter.place:
        encounter.place = ""  # so that no form drawn before the undo can answer
    seals.discard_after(table, progress.prompt.place)

    earlier = [run for run in encounter.undone if run[1] <= back_to.sequence]
    encounter.undone = [*earlier, [back_to.sequence + 1, encounter.length]]
    encounter.scene, encounter.owed_scenes = None, []
    if encounter.is_finished:
        table.lock_characters()
    encounter.fallen = _fallen(table, progress.cards)
    table.rewrite()
    _step(table, progress, Undone, [], {"back_to": back_to.sequence, "reason": reason})


def _prepared_since(table: LockedTable, step: Entry) -> list[Interrupt]:
    """An undo keeps the interrupts that the GM has prepared since, and re-arms any that fired."""
    later = table.encounter.entries.steps().filter(sequence__gt=step.sequence).defer("checkpoint")
    lines = [line for entry in later for line in entry.record.lines]
    known = {
        i.number: i for i in (*table.encounter.fight.armed, *lines) if isinstance(i, Interrupt)
    }
    return [each for _, each in sorted(known.items()) if each.prepared_at > step.record.prompt]


def _step(
    table: LockedTable,
    progress: runner.Progress,
    kind: type[Began | Answered | Commanded | Undone],
    nonces: list[str],
    details: dict[str, Any],
) -> Entry:
    encounter, next_secret, cards = table.encounter, dice.new_secret(), progress.cards
    record = kind(
        prompt=encounter.prompt,
        secret=encounter.secret,
        nonces=nonces,
        lines=progress.lines,
        cards=cards,
        board=progress.board,
        result=progress.result,
        next_hash=dice.fingerprint(next_secret),
        **details,
    )
    entry = table.append(record, checkpoint=progress.fight)
    if progress.result or not encounter.is_running or len(cards) != len(encounter.cards):
        table.rewrite()

    table.progress = progress
    encounter.fight, encounter.cards, encounter.result = progress.fight, cards, progress.result
    encounter.status = Status.FINISHED if progress.result else Status.RUNNING
    encounter.round, encounter.fault = progress.state.round, ""
    encounter.secret = next_secret
    encounter.prompt += 1
    place = progress.prompt.place if progress.prompt else ""
    if place != encounter.place:
        encounter.place, encounter.asked_since = place, encounter.prompt

    if kind in (Commanded, Undone):
        _follow_options(table, progress)
    _match_seats_to_cards(table)
    records.keep(table, progress.result)
    _set_scene(table, [line for line in progress.lines if isinstance(line, Scene)])
    seals.discard_lapsed(table)
    return entry


def _follow_options(table: LockedTable, progress: runner.Progress) -> None:
    """A table's options are those in force. Its first step keeps those that it began under."""
    encounter, system = table.encounter, progress.system
    options = system.options_in_force(progress.state)
    if options is not None and options != system.read_options(encounter.options):
        encounter.options = changed(options)
        table.rewrite()
    if encounter.typed_rolls != progress.typed_rolls:
        encounter.typed_rolls = progress.typed_rolls
        table.rewrite()


def _match_seats_to_cards(table: LockedTable) -> None:
    """Whoever the rules bring in is the GM's to play. An undone latecomer waits to be let in."""
    names = [card.seat for card in table.encounter.cards]
    for seat in list(table.seats):
        if seat.name in names or seat.sheet is not None:
            table.change(seat, in_fight=seat.name in names)
        else:
            table.seats.remove(seat)
            seat.delete()
    seated = {seat.name for seat in table.seats}
    table.seats += [
        table.encounter.seats.create(name=name, holder=Holder.GM, is_ready=True, in_fight=True)
        for name in names
        if name not in seated
    ]


def _set_scene(table: LockedTable, scenes: list[Scene]) -> None:
    encounter = table.encounter
    if scenes:
        encounter.scene, encounter.scene_posts = scenes[-1], {}
    if encounter.result:
        encounter.owed_scenes = []
    elif scenes and encounter.waits_for_scenes:
        writers = {seat.name for seat in table.seats if not seat.bot}
        owed = dict.fromkeys(name for scene in scenes for name in scene.seats)
        encounter.owed_scenes = [name for name in owed if name in writers]
    if benched := encounter.benched:
        encounter.owed_scenes = [name for name in encounter.owed_scenes if name not in benched]
