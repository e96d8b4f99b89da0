"""The Stamina Duel's expert. It solves each round as a matrix game, looking one round ahead."""

from functools import lru_cache
from math import sqrt
from operator import mul
from random import Random
from typing import NamedTuple, TypeAlias

from msgspec import structs

from rulesets.engine.contract import Choice, Question
from rulesets.engine.runner import AnySystem
from rulesets.lab.tables import QuickTable, pack, scripted, unpacker
from rulesets.systems.stamina import Stamina
from rulesets.systems.stamina.questions import action_question
from rulesets.systems.stamina.saves import attribute_for, save_level, saves, target_for
from rulesets.systems.stamina.sheet import (
    DECLARED,
    SPECIALS,
    Special,
    StaminaOptions,
    StaminaSheet,
)
from rulesets.systems.stamina.state import DEFEND, Fencer, StaminaDuel

from .matrix import Mix, solve

# It expects the best reply, but gives these weights to a careless one and to the highest number.
# Among picks that are about equally safe, that finds the one that punishes a weaker player.
CARELESS = 0.04
GREEDY = 0.08
RESTLESS = 0.25  # how often it leaves a pick that the other could mirror for ever
KEEPING = 1.5  # what an unspent declaration is worth if its roll is sure, in chips
SAMPLES = 200  # of a saving roll
PLENTY = 10**9  # HP that no round can use up

_unpack = unpacker(StaminaDuel)

Sheets: TypeAlias = tuple[StaminaSheet, StaminaSheet]
Pair: TypeAlias = tuple[int, int]  # the bot's, then its rival's


class Outcome(NamedTuple):
    taken: int
    dealt: int
    edge: float  # what the stamina that is left is worth, in chips


def choose(
    system: AnySystem, state: StaminaDuel, seat: str, question: Question, rng: Random
) -> Choice:
    me, foe = state.duelists
    if me.name != seat:
        me, foe = foe, me
    if question.topic != "action":
        return {"use": _is_worth_using(state.options, me, foe, question)}
    return _plan(
        state.options,
        (me.sheet, foe.sheet),
        (me.hp, foe.hp),
        (me.stamina, foe.stamina),
        (me.bonus, foe.bonus),
        tuple(s for s in DECLARED if s in me.unspent) if me.unspent else (),
    ).draw(rng)


@lru_cache(maxsize=50_000)
def _plan(
    options: StaminaOptions,
    sheets: Sheets,
    hp: Pair,
    stamina: Pair,
    bonus: Pair,
    declarations: tuple[Special, ...],
) -> Mix:
    chips = _chips(options, sheets)
    plain = _outcomes(options, sheets, stamina, bonus, None)
    choices: list[Choice] = [{"action": action, "declare": None} for action in plain]
    payoffs = [[_worth(o, hp, chips) for o in row.values()] for row in plain.values()]
    me = _fencer("me", sheets[0], 0, 0)
    for special in declarations:
        attribute = attribute_for(me, special)
        cost = KEEPING * _chance(target_for(1) - attribute)
        for action, row in _outcomes(options, sheets, stamina, bonus, special).items():
            if row == plain[action]:
                continue
            choices.append({"action": action, "declare": special})
            payoffs.append([])
            for against, if_made in row.items():
                made = _chance(target_for(save_level(action, against)) - attribute)
                payoffs[-1].append(
                    made * _worth(if_made, hp, chips, cost)
                    + (1 - made) * _worth(plain[action][against], hp, chips, cost)
                )
    payoffs = [_hopeful(row) for row in payoffs]
    _, shares, replies = solve(payoffs)
    if stamina[0] == stamina[1] and len(plain) > 1 and max(shares) > 0.99:
        others = [row for row, share in enumerate(shares) if share < 0.99]
        next_best = max(others, key=lambda row: sum(map(mul, payoffs[row], replies)))
        shares = [share * (1 - RESTLESS) for share in shares]
        shares[next_best] += RESTLESS
    return Mix(choices, shares)


def _hopeful(row: list[float]) -> list[float]:
    hope = CARELESS * sum(row) / len(row) + GREEDY * row[-1]
    return [(1 - CARELESS - GREEDY) * payoff + hope for payoff in row]


def _worth(outcome: Outcome, hp: Pair, chips: Pair, cost: float = 0) -> float:
    """From -1 for a lost duel to 1 for a won one. A lead counts for more near the end."""
    taken, dealt, edge = outcome
    mine, theirs = (hp[0] - taken) / chips[0], (hp[1] - dealt) / chips[1]
    if mine <= 0 or theirs <= 0:
        return (mine > 0) - (theirs > 0)
    lead = 1.55 * (mine - theirs + edge - cost) / sqrt(mine + theirs)
    return lead / sqrt(1 + lead * lead)


def _edge(mine: int, theirs: int) -> float:
    """A fit to the solved game: spare stamina matters most when the other is running dry."""
    return 0.24 * (mine - theirs) / (1 + (min(mine, theirs) / 4.5) ** 2)


@lru_cache(maxsize=1024)
def _chips(options: StaminaOptions, sheets: Sheets) -> Pair:
    """What each loses by defending against a Jab. Duels are mostly won in these small chips."""
    outcomes = _outcomes(options, sheets, (2, 2), (0, 0), None)
    return outcomes[DEFEND][2].taken, outcomes[2][DEFEND].dealt


@lru_cache(maxsize=4096)
def _outcomes(
    options: StaminaOptions, sheets: Sheets, stamina: Pair, bonus: Pair, declared: Special | None
) -> dict[int, dict[int, Outcome]]:
    """By each one's action, what the round does if the declaration works and nobody reacts."""
    me, foe = map(_fencer, ("me", "foe"), sheets, stamina, bonus)
    if declared:
        me.unspent.append(declared)
        me.sheet = structs.replace(me.sheet, **{SPECIALS[declared].attribute: 1000})
    packed, system = pack(StaminaDuel([me, foe], options)), Stamina()
    choices: dict[str, Choice] = {}
    table = _HighRolls(Random(0), scripted(choices))

    def outcome(action: int, against: int) -> Outcome:
        choices["me"] = {"action": action, "declare": declared}
        choices["foe"] = {"action": against, "declare": None}
        system.turn(after := _unpack(packed), table)
        mine, theirs = after.duelists
        return Outcome(PLENTY - mine.hp, PLENTY - theirs.hp, _edge(mine.stamina, theirs.stamina))

    replies = _actions(foe)
    return {action: {reply: outcome(action, reply) for reply in replies} for action in _actions(me)}


class _HighRolls(QuickTable):
    def roll_pool(self, seat: str, sides: int, count: int, why: str) -> list[int]:
        return [sides - die for die in range(count)]


def _fencer(name: str, sheet: StaminaSheet, stamina: int, bonus: int) -> Fencer:
    return Fencer(name, PLENTY, PLENTY, sheet, stamina, sheet.max_stamina, [], bonus)


def _actions(fencer: Fencer) -> list[int]:
    return [pick.value for pick in action_question(fencer).parts[0].legal]


def _chance(needs: int) -> float:
    """Of a saving roll whose dice must reach this."""
    return _sampled_chance(max(needs, 0))


@lru_cache(maxsize=64)
def _sampled_chance(needs: int) -> float:
    fencer = _fencer("me", StaminaSheet(luck=target_for(1) - needs), 0, 0)
    table = QuickTable(Random(0), scripted({}))
    return sum(saves(fencer, "lucky_dodge", 1, table) for _ in range(SAMPLES)) / SAMPLES


def _is_worth_using(options: StaminaOptions, me: Fencer, foe: Fencer, offer: Question) -> bool:
    """Each special works once, so it waits for a good moment, but never past the last one."""
    my_chip, foes_chip = _chips(options, (me.sheet, foe.sheet))
    damage: int = offer.facts["damage"]
    dealing: int = offer.facts["dealing"]
    needs: int = offer.facts["needs"] or 0
    is_late = me.hp - damage <= 2 * my_chip
    match offer.topic:
        case "blitz":  # It gains most against a defender.
            is_good = dealing <= foes_chip or foe.hp - dealing <= 2 * foes_chip
            return dealing < foe.hp and (is_good or is_late)
        case "tactical":
            is_good = damage > my_chip and _chance(needs) > 0.25
            return damage > 0 and dealing < foe.hp and (is_good or is_late)
        case "parry":
            return is_late or (damage > my_chip and _chance(needs) > 0.25)
        case "riposte":  # Its roll is never easier than at level 1.
            return is_late or needs <= max(target_for(1) - attribute_for(me, "riposte"), 5)
    return True  # The rest are offered only to one who is about to fall.
