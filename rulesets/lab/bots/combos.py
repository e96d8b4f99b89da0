"""When a combo pays in the Jaguar Hunt, for the hard bot."""

from functools import lru_cache
from random import Random

from rulesets.engine.contract import Choice, Question
from rulesets.engine.runner import AnySystem
from rulesets.systems.hunt.scores import Score, against, own_score
from rulesets.systems.hunt.state import Combatant, Hunter, HuntState, Monster
from rulesets.systems.hunt.windows import DIE

from . import hunt

_FACES = range(10, DIE, 20)  # stand for all of the die's
_MARGIN = 1.01


def with_combos(
    system: AnySystem, state: HuntState, seat: str, question: Question, rng: Random
) -> Choice:
    """The expert's answer, with an attack made a combo if that beats two attacks."""
    choice = hunt.choose(system, state, seat, question, rng)
    if choice.get("action") != "attack":
        return choice
    me = state.named(seat)
    combo = next(pick for pick in question.parts[0].picks if pick.value == "combo")
    if combo.blocked:
        return choice
    target = state.named(choice["target"]) if choice["target"] else state.hunters[0]
    partners = _pairs(state, me) if state.is_sealed else [p.value for p in combo.parts[0].legal]
    gains = {
        name: _gain(state, me, state.named(name), target)
        for name in partners
        if _would_attack(state, state.named(name))
    }
    best = max(gains, key=gains.__getitem__, default=None)
    if best is None or gains[best] < _MARGIN:
        return choice
    return choice | {"action": "combo", "partner": best}


def _would_attack(state: HuntState, who: Combatant) -> bool:
    """A healer's turn is too dear to promise, and a monster may have an AOE to use."""
    if isinstance(who, Monster):
        return who.can_assist and (not who.sheet.aoe_damage or len(state.hunters) < 3)
    return who.can_assist and isinstance(who, Hunter) and not who.is_healer


def _pairs(state: HuntState, me: Combatant) -> list[str]:
    """Each must name the other unseen, so they pair off in the order of turns."""
    free = [who.name for who in state.side_of(me) if _would_attack(state, who)]
    return free[free.index(me.name) ^ 1 :][:1] if me.name in free else []


def _gain(state: HuntState, me: Combatant, partner: Combatant, target: Combatant) -> float:
    """The damage of a combo, as a share of what the two would deal apart."""
    rules, pair = state.options, (me, partner)
    aim = against(target, Score(0)).total
    aim -= rules.dodge if target.dodging else 0
    own = [own_score(who, 0).total for who in pair]
    tops = [_tops(who, [who]) for who in pair]
    blows = [_blows(who) for who in pair]
    apart = sum(_alone(tops[n], blows[n], own[n] + aim) for n in range(2))
    halved = rules.combo == "average"
    both = tuple(map(sum, zip(*blows, strict=True))) if halved else blows[0]
    return _together(_tops(me, [*pair]), both, sum(own), aim, halved) / max(apart, 0.01)


def _tops(who: Combatant, attackers: list[Combatant]) -> tuple[int, ...]:
    is_paralysed = any(rule.paralyses for each in attackers for _, rule in each.ailments)
    return who.options.paralysed_up_to if is_paralysed else who.windows.up_to


def _blows(who: Combatant) -> tuple[int, ...]:
    """What each kind of blow is worth, from a critical miss up."""
    bonus = who.damage_bonus if isinstance(who, Monster) else 0
    hits = (max(damage + bonus, 0) for damage in who.windows.damage)
    return -who.options.critical_miss_damage, 0, *hits


@lru_cache(maxsize=256)
def _alone(tops: tuple[int, ...], blows: tuple[int, ...], modifier: int) -> float:
    return sum(blows[Score(face + modifier).window(tops)] for face in _FACES) / len(_FACES)


@lru_cache(maxsize=256)
def _together(
    tops: tuple[int, ...], blows: tuple[int, ...], own: int, aim: int, halved: bool
) -> float:
    totals = [(a + b + own) // (1 + halved) + aim for a in _FACES for b in _FACES]
    return sum(blows[Score(total).window(tops)] for total in totals) / len(totals)
