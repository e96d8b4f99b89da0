"""All that the file can say, the forms can."""

import re
from pathlib import Path
from typing import Annotated

import pytest

from builder.editor.layout import Input
from builder.editor.spots import top_of
from rulesets import rulebooks
from rulesets.rulebooks.format import Number, Step, Steps, about
from rulesets.rulebooks.steps import KINDS
from rulesets.rulebooks.wording.words import Rule
from tests.builder.authoring import Author, rebuilt

ROOT = Path(__file__).parents[2]
THE_REST = """
rulebook: 1
name: Odds and Ends
intro: |-
  Two lines,
  as typed.
options:
  deadly: {default: true}
  ground: {choices: [dry, deep_mud], default: deep_mud}
sheet:
  might: {default: none, most: 5}
  armoured: {default: false}
budget: {points: 6, cost: "might + if(armoured, 2, 0)"}
tracks:
  hp: {start: 9, least: -1, out: empty, quiet: true}
  tide: {shared: true, label: The Tide}
conditions:
  dazed: {skips: true, counts: rounds}
moves:
  lunge:
    priority: -2
    ask:
      reach: {least: 2, most: 3, labels: ["Near, very", Middle, Far]}
    do:
    - {give: dazed, to: rival, lasts: 1, link: me}
    - {lift: dazed, of: allies}
    - {refresh: me, moves: [rest, lunge]}
  rest: {}
round:
- act: everyone
- repeat: 2
  until: tide > 3
  do:
  - {change: tide, add: 1}
- {let: luck, be: 1, by: everyone}
- each: everyone
  as: fighter
  do:
  - {win: nobody, when: fighter.hp > 50}
starters:
  Ana: {armoured: true, might: 2}
"""
TEXTS = {
    **{key: rulebooks.shipped(key).rulebook for key in rulebooks.SHIPPED},
    **{path.stem: path.read_text() for path in ROOT.glob("tests/rulesets/rulebooks/others/*")},
    **{
        f"manual {number}": text
        for number, text in enumerate(
            re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/rulebooks.md").read_text(), re.DOTALL)
        )
    },
    "the rest": THE_REST,
}
BOOKS = {name: rulebooks.to_data(rulebooks.load(text)) for name, text in TEXTS.items()}


@pytest.mark.parametrize("name", BOOKS)
def test_a_rulebook_is_rebuilt_through_the_forms_to_the_same_digest(name):
    made = rulebooks.from_data(rebuilt(BOOKS[name]).book)
    assert rulebooks.to_data(made) == BOOKS[name]
    assert rulebooks.digest(made) == rulebooks.system_for(TEXTS[name]).digest


def test_those_rulebooks_use_every_key_of_the_format():
    def fields(spot):
        if spot.declared.kind == "struct" and spot.value is not None:
            for child in spot.children:
                yield (spot.shape.struct.__name__, child.key), child.value is not None
        for child in spot.children:
            yield from fields(child)

    found = [field for book in BOOKS.values() for field in fields(top_of(book))]
    unused = {key for key, _ in found} - {key for key, is_used in found if is_used}
    assert {key for _, key in unused} <= {"when", "label", "help"}
    assert {kind.__name__ for kind in KINDS.values()} <= {owner for (owner, _), _ in found}


@pytest.mark.parametrize("name", ["clan_raid", "joust", "mage", "the rest"])
def test_sending_any_form_back_untouched_changes_nothing(name):
    author, top = Author(BOOKS[name]), top_of(BOOKS[name])
    for spot in *top.children[1:], *(e for part in top.children for e in part.children), *top.steps:
        inputs = author.open(spot.id).offered(Input)
        shown = {k: "on" * i.shown if i.widget == "tick" else i.shown for k, i in inputs.items()}
        assert not author.send(shown).typed


class Shove(Step, frozen=True):
    """Push someone about."""

    shove: Annotated[Number, about("How far.")]
    after: Steps = ()

    def describe(self, words):
        return Rule(f"you shove them {words.of(self.shove)} paces")


def test_a_new_kind_of_step_needs_no_form_of_its_own(monkeypatch):
    monkeypatch.setitem(KINDS, "shove", Shove)
    author = Author().open("round-new")
    author.press("shove-round")
    assert author.drawn()["round-3-shove"].help == "How far."
    author.type("round-3-shove", "3")
    author.open("round-3-after-new").press("say-round-3-after")
    assert author.book["round"][3] == {"shove": 3, "after": [{"say": ""}]}
    assert "You shove them 3 paces" in author.lines()
