"""Lays out any piece of the format as a form, from its shape."""

from dataclasses import dataclass, field

from rulesets.rulebooks import Problem
from rulesets.rulebooks.format import Chart, Move, label_of

from . import entries, steps, variants
from .grids import grid_of
from .inputs import formula_input, input_for, setting_input
from .layout import Box, Button, Group, Input, Place, box_at
from .naming import has_own_spelling, name_input
from .sentences import sentences_in
from .spelling import case_in_words, title_of
from .spots import Spot, is_duel, is_within
from .summaries import of_entry
from .wording import wording_of


@dataclass
class Layout:
    """Only what is on the way to `at` is open, so a page's size doesn't follow its rulebook's."""

    at: str
    problems: list[Problem]
    _sentences: dict[str, str] = field(default_factory=dict)

    def fill(self, box: Box, spots: list[Spot]) -> None:
        """Put these fields of a struct in the box's form."""
        for spot in spots:
            shape = spot.declared
            if spot.holds_steps:
                box.groups.append(self.steps(spot, wording_of(spot).label))
            elif shape.kind == "struct":
                self.fill(box, spot.children)
            elif spot.key == "cost" and spot.above.shape.struct is Move:
                box.inputs += _costs(spot)
            elif shape.kind == "dict":
                box.groups.append(self.entries(spot))
            else:
                box.inputs.append(input_for(spot))

    def entries(self, spot: Spot) -> Group:
        words, boxes = wording_of(spot), [*map(self._entry, spot.children)]
        group = Group(spot.id, words.label, boxes, entries.adders(spot))
        group.is_common = words.is_common or bool(boxes)
        return group

    def steps(self, spot: Spot, title: str = "") -> Group:
        if spot.children and spot[0].id not in self._sentences:
            self._sentences |= sentences_in(spot, self.problems)
        group = Group(spot.id, title, [*map(self._step, spot.children)], [], is_steps=True)
        picking = Place(f"{spot.id}-new", f"roll-{spot.id}")
        if self.at == picking.at:
            group.palette = steps.palette(spot)
        else:
            group.adders = [Button(f"add-{spot.id}", "Add a step", lambda: picking)]
        return group

    def _struct(self, box: Box, spot: Spot, spots: list[Spot]) -> None:
        self.fill(box, [each for each in spots if not variants.is_unused(each)])
        if keys := variants.kind_keys(spot):
            ids = {spot[key].id for key in keys}
            first = next((n for n, i in enumerate(box.inputs) if i.id in ids), len(box.inputs))
            box.inputs.insert(first, variants.switch(spot))

    def _entry(self, spot: Spot) -> Box:
        if spot.holds_steps:
            box = box_at(spot, f"On {case_in_words(spot.key)}", self.at)
            box.is_open, box.nested = self.at == spot.id, [self.steps(spot)]
        elif spot.declared.kind == "struct":
            box = box_at(spot, title_of(spot.key, spot.value), self.at)
            box.summary = of_entry(spot)
        else:
            box = box_at(spot, spot.key, self.at)
        if box.is_open:
            box.inputs, box.buttons = [name_input(spot)], entries.buttons_of(spot)
            self._entry_form(box, spot)
        return box

    def _entry_form(self, box: Box, spot: Spot) -> None:
        if spot.declared.kind == "dict":
            fields = spot.book.get(entries.SHEET_OF[spot.above.key], {})
            names = dict.fromkeys([*fields, *spot.value])
            box.inputs += [setting_input(spot[name], fields.get(name, {})) for name in names]
        elif spot.declared.kind == "str":
            box.inputs.append(formula_input(spot, "Stands for"))
        elif spot.declared.kind == "struct":
            label, explanation, *own = spot.children
            if spot.declared.struct is Chart:
                box.grid, own = grid_of(spot), []
            self._struct(box, spot, [*own, explanation, label])
            if spot.declared.struct is Move:
                _arrange_move(box, spot)
            if has_own_spelling(spot):
                next(each for each in box.inputs if each.id == label.id).is_common = False

    def _step(self, spot: Spot) -> Box:
        box = box_at(spot, self._sentences[spot.id], self.at)
        nesting = [c for c in spot.children if c.holds_steps or _holds_cases(c)]
        for child in nesting:
            if _holds_cases(child):
                box.nested.append(self.entries(child))
                box.nested[-1].title = ""
            elif child is nesting[0]:
                box.nested.append(self.steps(child))
            elif child.value or box.is_open:
                box.nested.append(self.steps(child, wording_of(child).label))
        box.is_open &= not any(is_within(self.at, child.id) for child in nesting)
        if box.is_open:
            self._struct(box, spot, [child for child in spot.children if child not in nesting])
            box.buttons = steps.buttons_of(spot)
        return box


def _holds_cases(spot: Spot) -> bool:
    return spot.declared.kind == "dict" and spot[0].holds_steps


def _arrange_move(box: Box, move: Spot) -> None:
    """What it does comes before its limits. In a duel there is no target to pick."""
    for each in box.inputs:
        each.is_after = each.id in (move["cooldown"].id, move["uses"].id)
        if each.id == move["target"].id and is_duel(move.book):
            each.is_common = bool(each.shown)


def _costs(cost: Spot) -> list[Input]:
    """One for each track. Those that can put a fighter out are rarely spent."""
    tracks, made = cost.book.get("tracks", {}), []
    spendable = [name for name, track in tracks.items() if not track.get("choices")]
    for name in dict.fromkeys([*spendable, *(cost.value or ())]):
        track = tracks.get(name, {})
        made.append(formula_input(cost[name], f"Cost in {track.get('label') or label_of(name)}"))
        made[-1].is_common = bool(made[-1].shown) or track.get("out", "never") == "never"
    return made
