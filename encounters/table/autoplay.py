"""Playing on without people: bots, standing orders, and the reveal once every choice is in."""

import random
from functools import partial

from django.db import transaction

from encounters.models import Seat
from rulesets.engine.contract import Choice, Fault, Question
from rulesets.engine.log import Hand
from rulesets.engine.runner import TYPED_ROLL
from rulesets.lab import bots
from rulesets.lab.bots import habits, hard

from . import faults, seals, steps
from .locking import LockedTable

MOST_STEPS = 25  # in one action; a background job plays the rest


def play_on(table: LockedTable) -> None:
    encounter, played = table.encounter, 0
    # If a person's choice has just come in, the first reveal is theirs, and undo stops at it.
    by_a_person = encounter.is_running and _is_complete_with_a_person(table)
    while encounter.is_running and not encounter.hold and played < MOST_STEPS:
        try:
            for seat, question in seals.unanswered(table):
                if answer := _automatic_answer(table, seat, question):
                    seals.put(table, seat, answer[0], by=answer[1], is_automatic=True)
            if seals.unanswered(table):
                break
            steps.reveal(table, is_automatic=not by_a_person)
        except Fault as fault:
            faults.halt(table, fault, is_automatic=not by_a_person)
            break
        played, by_a_person = played + 1, False
    encounter.autoplay_is_due = encounter.is_running and played == MOST_STEPS
    if encounter.is_running:
        seals.store(table)


def _is_complete_with_a_person(table: LockedTable) -> bool:
    hands = {seal.answer.by for seal in seals.current(table).values()}
    return hands != {"bot"} and not seals.unanswered(table)


def _automatic_answer(
    table: LockedTable, seat: Seat, question: Question
) -> tuple[Choice, Hand] | None:
    system = table.encounter.system
    if question.topic == TYPED_ROLL:
        return (question.safe_choice(), "bot") if seat.bot else None  # It has no game to roll in.
    if seat.bot:
        return _bots_answer(table, seat, question)
    choice = system.follow_orders(seat.orders, question) if seat.orders else None
    if choice is None or not question.allows(choice):
        return None
    return choice, "player" if seat.is_player else "gm"


def _bots_answer(table: LockedTable, seat: Seat, question: Question) -> tuple[Choice, Hand] | None:
    """Nothing that takes thought is done here, where on SQLite every other table would wait."""
    system, state, bot = table.encounter.system, table.progress.state, seat.bot
    if not hard.needs_thought(question):
        bot = "random"
    elif bot == bots.HARD:
        return None  # A background job thinks for it.
    elif bot != "random" and habits.needs_practice(system, state):
        transaction.on_commit(partial(habits.practise, system, state))
        bot = "random"
    return bots.choose(bot, system, state, seat.name, question, random.SystemRandom()), "bot"
