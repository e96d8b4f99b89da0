import pytest

from approvals.caps import Caps
from approvals.changes import Sheet, changes
from approvals.forms import StandardForm
from approvals.measures import measures
from approvals.models import Standard
from rulesets import registry
from rulesets.engine.contract.shapes import plain

AXE, BOW = {"name": "Axe", "power": 9}, {"name": "Bow", "kind": "projectile", "power": 2}
BUDGET = Caps(costs={"will": 1, "reflex": 2}, budget=30)


@pytest.mark.parametrize(
    ("system", "caps", "sheet", "said"),
    [
        ("clash", Caps({"hp": 60}), {"hp": 60}, ""),
        ("clash", Caps({"hp": 60}), {"hp": 61}, "HP is 61, and the cap is 60."),
        ("clash", Caps({"hp": 40}), {}, "HP is 50, and the cap is 40."),
        ("clash", Caps({"shield": 0}), {}, ""),
        ("clash", Caps({"shield": 0}), {"shield": 1}, "Shield is 1, and the cap is 0."),
        (
            "clash",
            Caps({"weapons.power": 5}),
            {"weapons": [BOW, AXE]},
            "Weapons: power is 9, and the cap is 5.",
        ),
        (
            "clash",
            Caps({"weapons.count": 1}),
            {"weapons": [BOW, AXE]},
            "Number of weapons is 2, and the cap is 1.",
        ),
        (
            "cinematic",
            Caps(barred={"masteries.each": ["S"]}),
            {"masteries": {"geo": "S"}},
            "Masteries, each can't be S.",
        ),
        ("cinematic", BUDGET, {"will": 10, "reflex": 10}, ""),
        (
            "cinematic",
            BUDGET,
            {"will": 11, "reflex": 10},
            "It costs 31 points, and the budget is 30.",
        ),
        (
            "cinematic",
            BUDGET,
            {"will": 40, "reflex": -99},
            "It costs 40 points, and the budget is 30.",
        ),
        ("gamebook", Caps({"skill": 10}), {"skill": 11}, "Skill is 11, and the cap is 10."),
    ],
)
def test_a_sheet_against_caps(system, caps, sheet, said):
    assert " ".join(caps.breaches(registry.find(system), sheet)) == said


@pytest.mark.parametrize("system", registry.offered(), ids=lambda system: system.key)
def test_any_systems_form_caps_each_of_its_numbers(system):
    starter = plain(next(iter(system.starters.values())))
    tops = {
        m.key: max(m.values(starter)) for m in measures(system) if m.is_number and m.values(starter)
    }
    form = StandardForm(
        {f"most-{key}": top for key, top in tops.items()}, Standard(ruleset=system.key)
    )
    assert form.is_valid()
    assert not list(form.caps.breaches(system, starter))
    tighter = Caps({key: top - 1 for key, top in tops.items()})
    assert len(list(tighter.breaches(system, starter))) == len(tops)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"budget": 10}, "Give a cost"),
        ({"cost-will": 1}, "give a budget too"),
        ({"most-will": "lots"}, "Enter a whole number"),
        ({"barred-armor": ["light", "medium", "heavy"]}, "so leave one"),
    ],
)
def test_rules_that_make_no_sense_are_explained(data, said):
    assert said in StandardForm(data, Standard(ruleset="cinematic")).errors.as_text()


def test_a_weapons_name_is_no_number():
    def armed(**more):
        return Sheet.of(registry.find("clash"), {"weapons": [AXE | more]})

    assert changes(armed(), armed(name="Cleaver")) == []
    assert [each.label for each in changes(armed(), armed(power=10))] == ["Weapons"]
