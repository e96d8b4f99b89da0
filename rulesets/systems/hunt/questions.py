"""What a seat is asked. Questions are built from names alone, so seats and requests share them."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec import UNSET

from rulesets.engine.contract import Choice, Part, Pick, Question, Table

from .harm import can_carry
from .sheets import DEBUFFS, Debuff
from .state import Combatant, Hunter, HuntState, Monster

Names: TypeAlias = tuple[str, ...]
Ailments: TypeAlias = tuple[tuple[str, tuple[Debuff, ...]], ...]  # by hunter

PASS = Pick("pass", "Pass", "do nothing")
DODGE = Pick("dodge", "Dodge", "250 harder to hit until your next turn")
FULL_DAMAGE = Pick(False, "Full damage")
ENMITY_HIT = Pick(True, "Enmity Hit", "1 less damage, 1 more enmity")
# At the sealed pace there are no follow-up questions, so a tank answers this one beforehand.
TANKS_HIT = Part("enmity_hit", "If you hit", (FULL_DAMAGE, ENMITY_HIT), default=False)
NOT_A_TANK = Pick(True, "No Enmity Hit, which takes a tank")
OTHERS_HIT = Part("enmity_hit", "If you hit", (FULL_DAMAGE,), default=False, unlisted=(NOT_A_TANK,))

shared = lru_cache(maxsize=512)  # A question is frozen, so one copy serves all who are asked it.


class Field(NamedTuple):
    """Who can be picked just now, by initiative."""

    sealed: bool
    hunters: Names
    monsters: Names
    busy: Names  # those who can't join a combo


def survey(hunt: HuntState) -> Field:
    hunters, monsters, busy = [], [], []
    for who in hunt.order:
        if who.is_standing:
            if isinstance(who, Hunter):
                hunters.append(who.name)
            else:
                monsters.append(who.name)
            # A sealed combo may name anyone: if it can't happen, it is a plain attack.
            if not who.can_assist and not hunt.is_sealed:
                busy.append(who.name)
    return Field(hunt.is_sealed, tuple(hunters), tuple(monsters), tuple(busy))


def ailments(hunt: HuntState, but: Combatant | None = None) -> Ailments:
    return tuple(
        (hunter.name, tuple(debuff for debuff in DEBUFFS if debuff in hunter.debuffs))
        for hunter in hunt.hunters
        if hunter.debuffs and hunter is not but
    )


def ask_while(table: Table, who: Combatant, draw: Callable[[], Question | None]) -> Choice | None:
    """Ask one seat, unless a command takes them out or leaves nothing to ask."""

    def questions() -> dict[str, Question]:
        question = draw() if who.is_standing and not who.skipped else None
        return {who.name: question} if question else {}

    return table.ask_together(questions).get(who.name)


def turn_question(hunt: HuntState, who: Hunter | Monster, field: Field) -> Question:
    if isinstance(who, Monster):
        return _monsters_turn(who.name, who.is_petrified, who.sheet.debuffs, field)
    spells = None
    if who.sheet.role == "healer":
        weakest = min(hunt.hunters, key=lambda hunter: hunter.hp - hunter.max_hp)
        spells = Spells(not who.manaless_turns, who.potent_spent, weakest.name, ailments(hunt))
    return _hunters_turn(who.name, who.is_petrified, who.sheet.is_tank, spells, field)


class Spells(NamedTuple):
    has_mana: bool
    potent_spent: bool
    weakest: str
    ailments: Ailments


@shared
def _hunters_turn(
    name: str, petrified: bool, is_tank: bool, spells: Spells | None, field: Field
) -> Question:
    aim = (_targets(field.monsters, field.monsters[0]),)
    # A sealed attack is allowed on the hope of a cleanse earlier in the round.
    blocked = "petrified" if petrified and not field.sealed else ""
    note = "a pass unless you are cleansed first" if petrified and field.sealed else ""
    picks = (
        Pick("attack", "Attack", note or "1 to 3 damage", blocked, aim),
        *(_spells(spells, field) if spells else ()),
        _combo(name, field.hunters, field, aim, blocked, note),
        DODGE,
        PASS,
    )
    parts = [Part("action", "Action", picks, usual="dodge" if petrified else "attack")]
    if field.sealed:
        parts.append(TANKS_HIT if is_tank else OTHERS_HIT)
    return _turn("turn", name, tuple(parts), field)


@shared
def _monsters_turn(
    name: str, petrified: bool, debuffs: tuple[Debuff, ...], field: Field
) -> Question:
    aim = (_prey(field.hunters), _carried(debuffs, aoe=False))
    blocked = "petrified" if petrified else ""
    picks = (
        Pick("attack", "Attack", "one hunter", blocked, aim),
        Pick("aoe", "AOE", "every hunter in range", blocked, (_carried(debuffs, aoe=True),)),
        _combo(name, field.monsters, field, aim, blocked),
        PASS,
    )
    action = Part("action", "Action", picks, usual="pass" if petrified else "attack")
    return _turn("monster_turn", name, (action,), field)


def _turn(topic: str, name: str, parts: tuple[Part, ...], field: Field) -> Question:
    verb = "Seal" if field.sealed else "Act"
    return Question(topic, f"What does {name} do?", parts, verb, fallback={"action": "pass"})


@shared
def _targets(names: Names, usual: str) -> Part:
    return Part("target", "Target", tuple(Pick(name, name) for name in names), usual=usual)


@shared
def _prey(hunters: Names) -> Part:
    picks = (Pick(None, "By enmity"), *(Pick(name, name) for name in hunters))
    return Part("target", "Target", picks, default=None)


@shared
def _carried(debuffs: tuple[Debuff, ...], *, aoe: bool) -> Part:
    picks = tuple(
        Pick(debuff, debuff.capitalize())
        if can_carry(debuff, aoe=aoe)
        else Pick(debuff, debuff.capitalize(), blocked="not by AOE" if aoe else "only by AOE")
        for debuff in DEBUFFS
        if debuff in debuffs
    )
    return Part("debuff", "Debuff", (Pick(None, "No debuff"), *picks), default=None)


@shared
def _partners(side: Names, busy: Names) -> tuple[Pick, ...]:
    return tuple(Pick(name, f"With {name}") for name in side if name not in busy)


def _combo(
    name: str, side: Names, field: Field, aim: tuple[Part, ...], blocked: str, note: str = ""
) -> Pick:
    picks = tuple(pick for pick in _partners(side, field.busy) if pick.value != name)
    partner = Part("partner", "Partner", picks, usual=picks[0].value if picks else UNSET)
    cost = "if your partner names you too" if field.sealed else "costs your partner's next turn"
    blocked = blocked or ("" if picks else "no partner is free")
    return Pick("combo", "Combo", note or cost, blocked, (partner, *aim))


@shared
def _spells(spells: Spells, field: Field) -> tuple[Pick, ...]:
    no_mana = "" if spells.has_mana else "out of mana"
    spent = "already tried in this hunt" if spells.potent_spent else ""
    strengths = (
        Pick(False, "Ordinary"),
        Pick(True, "Potent", "doubled, once a hunt; no spell next turn", spent),
    )
    potent = Part("potent", "Strength", strengths, default=False)
    patient = _targets(field.hunters, spells.weakest)
    cures: tuple[Part, ...] = (_cure(spells.ailments),)
    if not spells.ailments:
        # Still a known key, so that a refusal gives the real cause.
        cures += (Part("debuff", "Debuff", ()),)
    if field.sealed:
        cures += (_second(spells.ailments, field.hunters),)
    no_cure = no_mana or ("" if spells.ailments else "nobody has a debuff")
    return (
        Pick("heal", "Heal", "2 HP to one hunter", no_mana, (patient, potent)),
        Pick("aoe_heal", "AOE heal", "1 HP to each in range", no_mana, (potent,)),
        Pick("cleanse", "Cleanse", "removes a debuff", no_cure, cures),
    )


@shared
def _cure(ailing: Ailments) -> Part:
    picks = []
    for name, debuffs in ailing:
        held = tuple(Pick(debuff, debuff.capitalize()) for debuff in debuffs)
        picks.append(Pick(name, name, parts=(Part("debuff", "Debuff", held, usual=debuffs[0]),)))
    return Part("target", "Target", tuple(picks), usual=ailing[0][0] if ailing else UNSET)


@shared
def _second(ailing: Ailments, hunters: Names) -> Part:
    picks = (Pick(None, "Nobody else"), *_second_cures(ailing))
    # A monster may yet inflict any of these before the healer's turn.
    guesses = _second_cures(tuple((name, DEBUFFS) for name in hunters))
    label = "On a critical, another hunter too"
    return Part("second", label, picks, default=None, unlisted=guesses)


@shared
def _second_cures(ailing: Ailments) -> tuple[Pick, ...]:
    return tuple(
        Pick({"target": name, "debuff": debuff}, f"Then {name}'s {debuff}")
        for name, debuffs in ailing
        for debuff in debuffs
    )


def second_cleanse(ailing: Ailments) -> Question | None:
    if not ailing:
        return None
    title = "A critical cleanse! Whom else do you cleanse?"
    return Question("second_cleanse", title, (_cure(ailing),), verb="Cleanse")


@shared
def enmity_hit(whom: str, damage: int, enmity: int) -> Question:
    picks = (
        Pick(False, FULL_DAMAGE.label, f"{damage} damage, {enmity} enmity"),
        Pick(True, ENMITY_HIT.label, f"{damage - 1} damage, {enmity + 1} enmity"),
    )
    return Question(
        "enmity_hit",
        f"You hit {whom}. Make it an Enmity Hit?",
        (Part("enmity_hit", "Your hit", picks, default=False),),
        verb="Strike",
        fallback={"enmity_hit": False},
        facts={"whom": whom, "damage": damage, "enmity": enmity},
    )


@shared
def invitation(who: str, whom: str) -> Question:
    picks = (Pick(True, "Join the combo", "costs your next turn"), Pick(False, "Decline the combo"))
    return Question(
        "combo",
        f"{who} asks you to join a combo against {whom}.",
        (Part("accept", "Your answer", picks, usual=True),),
        verb="Answer",
        fallback={"accept": False},
        facts={"who": who, "whom": whom},
    )
