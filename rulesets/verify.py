"""Checks an exported log, with no database. docs/fair-dice.md says what that proves."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct

from . import registry
from .engine import export, runner
from .engine.contract import Illegal
from .engine.export import Entry, Summary, Unsound
from .engine.ledger import Ledger
from .engine.log import Answered, Began, Commanded, Interrupt, Setup, Step, Undone
from .engine.replay import Replay
from .engine.runner import AnySystem
from .engine.text import listed
from .rulebooks import RulebookSystem
from .rulebooks.formulas.free_ledger import FreeLedger

__all__ = ["Report", "Unsound", "check", "verify"]


class Report(Struct, frozen=True):
    """What was checked in a log that holds."""

    entries: int
    choices: int
    dice: int
    typed_rolls: int
    undos: int
    is_replayed: bool  # false where hidden numbers kept the rules from being checked
    is_finished: bool
    rulebook: str = ""  # the name and digest of one that the log carries
    free_rolls: int = 0
    unchecked_rolls: int = 0  # free ones that are secret in this copy, or had no promise

    @property
    def sentences(self) -> list[str]:
        said = [
            f"The log holds: {_counted(self.entries, 'entry', 'entries')}, with none missing.",
            f"Every commitment matches its choice ({self.choices:,} in all).",
            f"Every die follows from a secret promised beforehand ({self.dice:,} in all).",
            "The rules give these results."
            if self.is_replayed
            else "This table hides numbers while it runs, so only the dice and commitments were "
            "checked, not the results. Check it again once the fight is over.",
        ]
        if self.rulebook:
            said.append(f"The rules are those of the rulebook in the log: {self.rulebook}.")
        if self.typed_rolls:
            typed = _counted(self.typed_rolls, "roll was", "rolls were")
            said.append(f"{typed} typed in, which no check can vouch for.")
        if self.free_rolls:
            said.append(
                f"Free rolls follow from promised secrets too ({self.free_rolls:,} in all)."
            )
        if self.unchecked_rolls:
            unchecked = _counted(self.unchecked_rolls, "free roll", "free rolls")
            said.append(f"{unchecked} can't be vouched for: secret here, or not promised.")
        if self.undos:
            said.append(f"Play was taken back {_counted(self.undos, 'time', 'times')}.")
        if not self.is_finished:
            said.append("The fight has no result.")
        return said


def verify(data: bytes) -> Report:
    """Check an `export.json`.

    Raises `Unsound` at the first entry that doesn't hold, and `Illegal`, of which that is a kind,
    if the file can't be checked or its summary is wrong.
    """
    return check(*export.parse(data))


def check(summary: Summary, entries: Iterable[Entry]) -> Report:
    """Like `verify`. `entries` is gone through twice, and need never be in memory at once."""
    setup, interrupts, undos = _look_ahead(entries)
    system = _system(summary.ruleset, setup)
    seats = [member.seat for member in summary.cast]
    ledger, free = Ledger(), FreeLedger()
    replay = Replay(system, seats, interrupts, {back_to for back_to, _ in undos})
    for sequence, entry in enumerate(entries, 1):
        if isinstance(entry.record, Began):
            _check_rules_version(system, entry.record.setup)
        with _blaming(sequence):
            ledger.add(entry)
            free.add(entry.record)
            if isinstance(entry.record, Began):
                _check_setup(system, entry.record.setup, summary)
            if not summary.hides_numbers:
                replay.add(entry)
        if entry.undone and not _is_undone(entry, undos):
            raise Unsound(sequence, "It is marked as undone, but nothing takes it back.")
        if not entry.undone and _is_undone(entry, undos):
            raise Unsound(sequence, "A later entry takes it back, but it isn't marked as undone.")
    _check_summary(summary, ledger)
    return Report(
        entries=ledger.length,
        choices=ledger.choices,
        dice=ledger.dice,
        typed_rolls=ledger.typed_rolls,
        undos=len(undos),
        is_replayed=not summary.hides_numbers,
        is_finished=summary.result is not None,
        rulebook=_version(system),
        free_rolls=free.checked,
        unchecked_rolls=free.unchecked,
    )


def _system(key: str, setup: Setup | None) -> AnySystem:
    if setup and setup.rulebook:
        try:
            return registry.system_of(setup)
        except Illegal as error:
            raise Illegal(f"The log's rulebook can't be played. {error}") from None
    try:
        return registry.find(key)
    except registry.UnknownSystem:
        keys = listed([system.key for system in registry.offered()])
        raise Illegal(
            f"The log is of a system called “{key:.80}”, and this Tabletop has only "
            f"{keys}. Check it with the Tabletop that it was played on."
        ) from None


def _version(system: AnySystem) -> str:
    if not isinstance(system, RulebookSystem):
        return ""
    return f"{system.name}, version {system.digest[:12]}"


def _look_ahead(
    entries: Iterable[Entry],
) -> tuple[Setup | None, list[Interrupt], list[tuple[int, int]]]:
    """The set-up, the interrupts that ever fire, and where each undo goes back to and is."""
    setup = None
    interrupts: dict[int, Interrupt] = {}
    undos = []
    for entry in entries:
        if isinstance(entry.record, Began):
            setup = setup or entry.record.setup
        if isinstance(entry.record, Undone):
            undos.append((entry.record.back_to, entry.sequence))
        for line in entry.record.lines if isinstance(entry.record, Step) else ():
            if isinstance(line, Interrupt):
                interrupts.setdefault(line.number, line)
    return setup, [interrupts[number] for number in sorted(interrupts)], undos


def _is_undone(entry: Entry, undos: list[tuple[int, int]]) -> bool:
    return isinstance(entry.record, Answered | Commanded) and any(
        back_to < entry.sequence < at for back_to, at in undos
    )


@contextmanager
def _blaming(sequence: int) -> Iterator[None]:
    try:
        yield
    except Illegal as error:
        raise Unsound(sequence, str(error)) from None
    except Exception as error:  # A forged entry can lead the rules where no table ever goes.
        raise Unsound(sequence, f"The rules can't play it: {error!r:.200}.") from error


def _check_rules_version(system: AnySystem, setup: Setup) -> None:
    if setup.version > system.version:
        raise Illegal(
            f"The fight was played under version {setup.version} of the {system.name} rules, and "
            f"this Tabletop has version {system.version}. Check it with a newer Tabletop."
        )


def _check_setup(system: AnySystem, setup: Setup, summary: Summary) -> None:
    if setup.ruleset != summary.ruleset or setup.version < 1:
        raise Illegal(f"It doesn't begin {system.a_name}, as the summary says that it does.")
    if summary.hides_numbers and _opens_unhidden(system, setup):
        raise Illegal("The summary says that numbers are hidden, but these rules hide none.")


def _opens_unhidden(system: AnySystem, setup: Setup) -> bool:
    try:
        cards = system.cards(runner.opening_state(system, setup))
    except Illegal:  # as when the hidden sheets have been left out
        return False
    return not any(bar.word for card in cards for bar in card.bars)


def _check_summary(summary: Summary, ledger: Ledger) -> None:
    if ledger.length < max(summary.length, 1):
        raise Unsound(ledger.length + 1, "It is missing: the file stops short of it.")
    last = ledger.last
    result, cards = (last.result, last.cards) if last else (None, [])
    statuses = ["finished" if result else "running"] if last else ["open", "called_off"]
    seats = sorted(member.seat for member in summary.cast)
    is_veiled = any(bar.word and not bar.maximum for card in cards for bar in card.bars)
    agreements = {
        "length": summary.length == ledger.length,
        "result": summary.result == result,
        "status": summary.status in statuses,
        "cast": not last or seats == sorted(card.seat for card in cards),
        # Nothing stays hidden after the fight, so a finished log always gets the whole check.
        "hides_numbers": not summary.hides_numbers or (is_veiled and not result),
    }
    for key, agrees in agreements.items():
        if not agrees:
            raise Illegal(f"The summary's “{key}” doesn't agree with the entries.")


def _counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"
