"""The step at which seats pick moves, and the moves happen."""

from functools import lru_cache
from typing import Annotated, Any

from rulesets.engine.contract import Fault, Part, Pick, Question, Questions
from rulesets.engine.text import listed

from ..checking.code import END, Code
from ..checking.rolling import as_each
from ..format import (
    Name,
    Seats,
    Step,
    about,
    label_of,
)
from ..formulas.compiler import as_type
from ..formulas.values import (
    GROUP,
    NO_WORD,
    SEAT,
    Type,
    Value,
    word_type,
)
from ..limits import MOST_ENTRIES
from ..parts.moves import Playable
from ..problems import Mistake
from ..running.play import Play
from ..wording.words import Rule, Words


class Act(Step, frozen=True):
    """Pick a move and play it. A group picks in secret, and its moves happen in order."""

    act: Annotated[Seats, about("Who picks a move.")]
    moves: Annotated[
        tuple[Name, ...], about("Which are on offer. If empty, all.", max_length=MOST_ENTRIES)
    ] = ()

    def compile(self, code: Code) -> None:
        if code.in_move:
            raise Mistake("a move can't hold an “act” step. Use “choose”, or “again”.")
        who = code.formula("act", self.act)
        is_sealed = who.type != SEAT
        with code.at("act"):
            who = as_type(who, GROUP)
        moves = self._offered(code)
        code.features.add("sealed" if is_sealed else "choices")
        can_miss = any(effect.condition.skips for effect in code.effects.values())
        kind = word_type(*moves, *([NO_WORD] if can_miss else []))
        had_target = "target" in code.names
        picks = _name_picks(code, moves)
        picked = code.rebind("move", kind, is_each=True).slot
        _ask(code, who, moves, picked, picks, is_sealed=is_sealed)
        with code.loop(_actors(moves, picked)):
            for move in moves.values():
                is_aimed = had_target or any(offer.name == "target" for offer in move.offers)
                with code.within(is_unaimed=not is_aimed):
                    move.compile_steps(code, picked)

    def _offered(self, code: Code) -> dict[str, Playable]:
        moves = {}
        for number, name in enumerate(self.moves or code.book.moves):
            with code.at("moves", number):
                move = code.find("move", name, code.book.moves)
                with code.at("moves", name, root=()), code.within(has_me=True):
                    moves[name] = Playable(name, move, code)
        if not code.book.moves:
            raise Mistake("there are no “moves” to pick from.")
        code.moves_offered |= moves.keys()
        return moves

    def describe(self, words: Words) -> Rule:
        names = self.moves or tuple(words.book.moves)
        labels = listed([label_of(name, words.book.moves[name]) for name in names], "or")
        if not words.is_group(self.act):
            one_of = "one move: " if len(names) > 1 else ""
            return Rule(f"{words.does(self.act, 'play')} {one_of}{labels}")
        picks = words.does(self.act, "pick")
        has_priority = any(words.book.moves[name].priority for name in names)
        how = ", highest priority first" if has_priority else ""
        return Rule(f"{picks} a move in secret: {labels}. All are then shown and played{how}")


def _actors(moves: dict[str, Playable], picked: int) -> Value:
    """Those who picked, in the order that their moves happen."""

    def by_priority(play: Play) -> tuple[int, ...]:
        names = play.values[picked]
        return tuple(sorted(names, key=lambda seat: -moves[names[seat]].move.priority))

    return Value(GROUP, by_priority, frozenset([picked]))


def _name_picks(code: Code, moves: dict[str, Playable]) -> dict[str, int]:
    """The slot of each pick. Moves that ask for the same name share one."""
    kinds: dict[str, Type] = {}
    for move in moves.values():
        for offer in move.offers:
            kind = kinds.setdefault(offer.name, offer.type)
            kinds[offer.name] = Type(kind.kind, kind.words | offer.type.words)
    slots = {}
    for move in moves.values():
        for offer in move.offers:
            with code.at("moves", move.name, "ask", root=()):
                kind = kinds[offer.name] if offer.type.words else offer.type
                slots[offer.name] = code.name(offer.name, offer.name, kind, is_each=True).slot
    return slots


def _ask(
    code: Code,
    who: Value,
    moves: dict[str, Playable],
    picked: int,
    picks: dict[str, int],
    *,
    is_sealed: bool,
) -> None:
    skipping = {name for name, effect in code.effects.items() if effect.condition.skips}

    @lru_cache(maxsize=256)
    def question(keys: tuple[Any, ...]) -> Question:
        offered = (move.pick(key) for move, key in zip(moves.values(), keys, strict=True) if key)
        return _question(tuple(offered), is_sealed=is_sealed)

    def question_for(play: Play) -> Question:
        asked = question(tuple([move.key(play) for move in moves.values()]))
        if not asked.parts[0].legal:
            raise Fault(f"{play.seats[play.me].name} has no move that they can play.")
        return asked

    def ask(play: Play) -> int | None:
        actors, seats, me = who.run(play), play.seats, play.me

        def questions() -> Questions:
            able = [
                s for s in actors if not (seats[s].is_down or skipping & seats[s].conditions.keys())
            ]
            found = as_each(play, () if play.is_decided() else able, question_for)
            return {seats[seat].name: question for seat, question in found.items()}

        choices = play.ask(questions)
        chosen = {seat: choices[seats[seat].name] for seat in actors if seats[seat].name in choices}
        found: dict[str, dict[int, Any]] = {name: {} for name in picks}
        for seat, choice in chosen.items():
            for offer in moves[choice["move"]].offers:
                found[offer.name][seat] = offer.value(choice, play)
        for seat, choice in chosen.items():
            play.me = seat
            moves[choice["move"]].pay(play)
        play.me = me
        play.values[picked] = {seat: choice["move"] for seat, choice in chosen.items()}
        for name, slot in picks.items():
            play.values[slot] = found[name]
        return END.at if play.has_lost_turn() else None

    formulas = [formula for move in moves.values() for formula in move.formulas]
    code.emit(ask, who, *formulas, writes=[picked, *picks.values()], asks=True)


def _question(offered: tuple[Pick, ...], *, is_sealed: bool) -> Question:
    parts = (Part("move", "Move", offered),)
    if is_sealed:
        return Question("move", "Pick your move in secret.", parts, "Seal")
    title = f"You play {offered[0].label}." if len(offered) == 1 else "Pick a move."
    return Question("move", title, parts, "Play")
