"""What a name in a formula stands for."""

import re
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from rulesets.engine.contract import Fault
from rulesets.engine.contract.reading import did_you_mean

from ..format import Field
from ..parts.tracks import Gauge
from ..problems import Mistake
from ..running.play import Play
from .values import FLAG, GROUP, NO_WORD, NUMBER, SEAT, Run, Type, Value, constant, word_type

if TYPE_CHECKING:
    from ..checking.code import Code


def _everyone(play: Play) -> tuple[int, ...]:
    seats = play.seats
    for seat in seats:
        if seat.is_down:
            return tuple([number for number in play.state.order if not seats[number].is_down])
    return tuple(play.state.order)


def _related(*, allied: bool, down: bool) -> Run:
    def run(play: Play) -> tuple[int, ...]:
        play.spend(1)
        team = play.seats[play.me].team
        return tuple(
            number
            for number in play.state.order
            if (seat := play.seats[number]).is_down == down
            and (seat.team == team) == allied
            and not seat.is_gone
        )

    return run


def _rival(play: Play) -> int | None:
    return next(iter(OF_ME["enemies"](play) or OF_ME["fallen_enemies"](play)), None)


GROUPS: dict[str, Run] = {
    "everyone": _everyone,
    "party": lambda play: tuple(s for s in _everyone(play) if not play.seats[s].is_foe),
    "foes": lambda play: tuple(s for s in _everyone(play) if play.seats[s].is_foe),
}
OF_ME: dict[str, Run] = {
    "allies": _related(allied=True, down=False),
    "enemies": _related(allied=False, down=False),
    "fallen_allies": _related(allied=True, down=True),
    "fallen_enemies": _related(allied=False, down=True),
}
CONSTANTS = {
    "true": constant(FLAG, True),
    "yes": constant(FLAG, True),
    "false": constant(FLAG, False),
    "no": constant(FLAG, False),
    "nobody": constant(SEAT, None),
    NO_WORD: constant(word_type(NO_WORD), NO_WORD),
}
OF_A_SEAT = ("standing", "is_foe")
BUILT_IN = (*GROUPS, *OF_ME, *CONSTANTS, *OF_A_SEAT, "me", "rival", "round")
_USUAL_WORDS = {  # that people try first
    **dict.fromkeys(("opponent", "other", "defender", "them"), "rival"),
    **dict.fromkeys(("self", "you", "player", "attacker"), "me"),
    **dict.fromkeys(("all", "both", "players"), "everyone"),
}
_TO_AIM = " It is picked with a move that has a line such as “target: enemies”."


def is_reserved(name: str) -> bool:
    taken = (*BUILT_IN, "it", "move", "side", "and", "or", "not", "in", "where")
    return name in taken or bool(re.match(r"d$|d[0-9]+($|k[hl]|cs)|k[hl][0-9]*$", name))


def field_type(field: Field) -> Type:
    if field.choices:
        return word_type(*field.choices)
    return FLAG if isinstance(field.default, bool) else NUMBER


def bare(name: str, code: "Code") -> Value:
    """A name with no owner before it. Whatever a seat has is then `me`'s."""
    if (local := code.names.get(name)) and not local.is_each:
        slot = code.read(local)
        return Value(local.type, lambda play: play.values[slot])
    if local and name == "target" and code.is_unaimed and not code.running:
        raise Mistake(f"this move has no target.{_TO_AIM}")
    if value := _of_the_table(name, code) or _built_in(name, code):
        return value
    if value := owned(name, None, code):
        need_me(code, f"whose “{name}”")
        return value
    if name in code.words:
        return constant(word_type(name), name)
    raise unknown(name, code)


def owned(name: str, owner: Run | None, code: "Code") -> Value | None:
    """What a seat has by this name. With no owner it is `me`'s, which is quicker."""
    book, who = code.book, somebody(owner, name) if owner else None
    if (local := code.names.get(name)) and local.is_each:
        slot, blank = code.read(local), local.type.blank
        if who is the_other:
            return Value(local.type, lambda play: play.values[slot].get(1 - play.me, blank))
        if whose := who:
            return Value(local.type, lambda play: play.values[slot].get(whose(play), blank))
        return Value(local.type, lambda play: play.values[slot].get(play.me, blank))
    if code.has_begun and name in code.tracks:
        return _as_written(code.tracks[name], _track(code.tracks[name].index, who))
    who = who or (lambda play: play.me)
    if name in book.fields:
        index = list(book.fields).index(name)
        kind = field_type(book.fields[name])
        return Value(kind, lambda play: play.seats[who(play)].sheet[index])
    if code.has_begun and name in book.conditions:
        return Value(FLAG, lambda play: name in play.seats[who(play)].conditions)
    if name == "standing":
        return Value(FLAG, lambda play: not play.seats[who(play)].is_down)
    if name == "is_foe":
        return Value(FLAG, lambda play: play.seats[who(play)].is_foe)
    return None


def need_me(code: "Code", question: str) -> None:
    if not code.has_me:
        raise Mistake(
            f"it isn't clear {question} this is, since it is nobody's turn here. "
            "Name a seat, or put the step inside “turns” or “each: everyone”."
        )


def unknown(name: str, code: "Code") -> Mistake:
    book = code.book
    if name in book.tracks or name in book.conditions:
        return Mistake(f"“{name}” can't be used here, before the fight has begun.")
    if name in code.ever_named and code.running:
        return Mistake(f"a step that runs this routine has no “{name}”. Give it one under “with”.")
    if name in code.ever_named:
        return Mistake(f"“{name}” is known only in the list of steps that names it, and after it.")
    known = [*code.names, *book.tracks, *book.fields, *book.options, *book.conditions, *code.words]
    if name in book.tables:
        return Mistake(f"“{name}” is a table, so say what to look up, as in {name}(swing).")
    hint = did_you_mean(_USUAL_WORDS.get(name, name), [*known, *BUILT_IN])
    if name == "target":
        hint = _TO_AIM
    return Mistake(f"there is nothing called “{name}”.{hint}")


def _of_the_table(name: str, code: "Code") -> Value | None:
    if name in code.book.options:
        index = list(code.book.options).index(name)
        kind = field_type(code.book.options[name])
        return Value(kind, lambda play: play.state.options[index], is_fixed=True)
    if code.has_begun and name in code.shared_tracks:
        gauge = code.shared_tracks[name]
        return _as_written(gauge, lambda play: gauge.get(play.state.shared))
    return None


def _built_in(name: str, code: "Code") -> Value | None:
    if name in CONSTANTS:
        return CONSTANTS[name]
    if name in BUILT_IN and name not in OF_A_SEAT and not code.has_seats:
        raise Mistake(f"“{name}” can't be used here, where there is only a sheet.")
    if name == "round":
        code.round_uses += 1
        return Value(NUMBER, lambda play: play.state.round)
    if name in GROUPS:
        return Value(GROUP, GROUPS[name])
    if name not in (*OF_ME, "me", "rival"):
        return None
    need_me(code, "who “me”" if name == "me" else f"whose “{name}”")
    if name == "me":
        return Value(SEAT, lambda play: play.me)
    if name == "rival":
        return Value(SEAT, the_other if code.book.is_duel else _rival)
    return Value(GROUP, OF_ME[name])


def the_other(play: Play) -> Any:
    return 1 - play.me


def somebody(owner: Run, name: str) -> Run:
    def run(play: Play) -> Any:
        if (seat := owner(play)) is None:
            raise Fault(f"this needs someone's “{name}”, and there is nobody there.")
        return seat

    return owner if owner is the_other else run


def _as_written(gauge: Gauge, kept: Run) -> Value:
    words = gauge.track.choices
    return Value(gauge.type, (lambda play: words[kept(play)]) if words else kept)


def _track(index: int, who: Run | None) -> Run:
    def run(play: Play) -> Any:
        number = play.seats[who(play) if who else play.me].tracks[index]
        return number if type(number) is int else Fraction(number)

    return run
