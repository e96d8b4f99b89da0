"""What a hunter takes to the next hunt, and which events are blows and heals."""

from rulesets.engine.contract import Carried, Event, HpChange, Level

from .names import label
from .state import Combatant, Hunter

HP = "HP"


def carried_by(who: Hunter) -> Carried:
    """The fallen come round with 1 HP. Any more than the role's own was for that hunt only."""
    fresh = who.sheet.role_under(who.options).hp
    tracks = {HP: Level(max(who.hp, 1), fresh)} if max(who.hp, 1) < fresh else {}
    return Carried(tracks, {label(name): who.debuffs[name] for name, _ in who.ailments})


def carry_in(who: Combatant, carried: Carried) -> None:
    if level := carried.tracks.get(HP):
        who.hp = min(max(who.hp + level.change, 1), who.max_hp)
    for name in who.options.debuffs:
        if label(name) in carried.conditions:
            who.debuffs[name] = carried.conditions[label(name)] or None


def hp_change(event: Event) -> HpChange | None:
    match event.rule, event.facts:
        case "healed", {"who": who, "whom": whom, "gained": gained}:
            return HpChange(whom, gained, by=who)
        case ("critical_miss", {"who": who, "damage": damage}) | (
            _,
            {"who": who, "debuff": _, "damage": damage},
        ):
            return HpChange(who, -damage, by="")
        case _, {"who": who, "whom": whom, "damage": damage}:
            return HpChange(whom, -damage, by=who)
    return None
