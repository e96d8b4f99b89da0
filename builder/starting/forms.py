import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from encounters.models.fields import validate_one_line
from encounters.models.rulebooks import NAME_LENGTH
from rulesets import rulebooks
from rulesets.engine.contract.shapes import sentence_case
from rulesets.rulebooks import BadRulebook, RulebookSystem
from rulesets.rulebooks.format import label_of
from rulesets.rulebooks.problems import Mistake

from .answers import BOSS_TOUGHNESS, GRID, Answers, rulebook_for
from .sums import DIFFERENCE, Sum, name_of

MOST = 100_000
MOST_PICKS = 9
LONGEST_ANSWER = 200
UNNAMED = "Fight Night"
_OUR_NAMES = ("attack", "defence", "target", "hits", "hp", "points", "hits_left", GRID)

# The fields that an answer calls for. The page shows the same ones, by their `data-for`.
FOLLOW_UPS = {
    "boss": ("party",),
    "roll": ("contest", "reach", "defence"),
    "reach": ("reach",),
    "defence": ("defence",),
    "double": ("contest", "reach", "defence"),
    "picks": ("picks", "grid"),
    "hits": ("hits",),
    "hp": ("hp",),
    "points": ("points",),
    "rounds": ("best", "draw"),
}
QUESTIONS = {
    "who": ("boss",),
    "play": ("roll", "reach", "defence", "double", "picks"),
    "stake": ("hits", "hp", "points", "damage"),
    "end": ("rounds",),
}


def _question(label: str, **choices: str) -> forms.ChoiceField:
    first = next(iter(choices))
    return forms.ChoiceField(label=label, choices=choices, initial=first, widget=forms.RadioSelect)


def _number(label: str, initial: int | None = None, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, initial=initial, help_text=help_text, min_value=1, max_value=MOST
    )


class _SumField(forms.CharField):
    def __init__(self, label: str, initial: str, help_text: str) -> None:
        widget = forms.TextInput({"autocapitalize": "none", "spellcheck": "false"})
        super().__init__(
            label=label, initial=initial, help_text=help_text, max_length=60, widget=widget
        )

    def clean(self, value: Any) -> Sum:
        try:
            read = Sum.read(super().clean(value))
        except Mistake as mistake:
            raise ValidationError(str(mistake)) from None
        if taken := [name for name in read.names if name in _OUR_NAMES]:
            raise ValidationError(f"The rules use “{taken[0]}” already. Try “{taken[0]} bonus”.")
        return read


class StartForm(forms.Form):
    """Once it is valid, `system` plays the answers."""

    system: RulebookSystem
    use_required_attribute = False  # A browser won't send a form with an empty hidden field.

    who = _question(
        "Who fights?",
        duel="Two, one against the other",
        alone="Several, each for themself",
        teams="Teams",
        party="A party, against a GM's boss",
    )
    boss = _number(
        "Hits, HP or points to beat the boss",
        help_text=f"If empty, {BOSS_TOUGHNESS} times a player's.",
    )
    play = _question(
        "How does a round go?",
        contest="Both sides roll, and the higher hits",
        reach="In turns, roll to reach a number",
        defence="In turns, roll to beat a defence roll",
        picks="Pick in secret: one beats another",
        grid="Pick in secret: a grid says what hits",
    )
    roll = _SumField("What you roll", "d20", "Add anything from a sheet: d20 + rank")
    reach = _SumField("It must reach", "11", "A number, or a name such as armour")
    defence = _SumField("The defence roll", "d20", "A tie goes to the defender")
    double = _number("Double on", help_text="A natural roll that hits twice, such as 20")
    picks = forms.CharField(
        label="The moves",
        initial="Strike, Feint, Guard",
        help_text="Each beats the next, and the last beats the first",
        max_length=LONGEST_ANSWER,
    )
    stake = _question(
        "What can be lost?",
        hits="Take too many hits, and you're out",
        hp="HP: at 0 you're out",
        points="Nothing: a hit scores points",
    )
    hits = _number("Hits to be out", 5)
    hp = _number("HP at the start", 10)
    points = _number("Points to win", 3, "Can be empty if there is a last round")
    damage = _SumField("Each hit counts", "1", "A number, dice such as d6 + 1, or “the difference”")
    end = _question(
        "How does it end?",
        finish="It goes on until someone wins",
        best="After a last round, the leader wins",
        draw="After a last round, it is a draw",
    )
    rounds = _number("Rounds at most", 10)
    name = forms.CharField(
        label="What is it called?",
        max_length=NAME_LENGTH,
        required=False,
        validators=[validate_one_line],
        widget=forms.TextInput({"placeholder": UNNAMED}),
    )

    def __init__(self, data: Any = None) -> None:
        """What the data leaves out keeps its usual answer."""
        usual = {name: field.initial or "" for name, field in self.base_fields.items()}
        given = {name: data[name] for name in usual if name in (data or ())}
        super().__init__(usual | given, label_suffix="")
        for name in "boss", "double":
            self.fields[name].required = False
        self.fields["points"].required = self.data["end"] != "best"

    def questions(self) -> list[tuple[Any, list[tuple[Any, str]]]]:
        """Each with its follow-ups, and the answers that call for those."""
        return [
            (self[question], [(self[name], " ".join(FOLLOW_UPS.get(name, ()))) for name in more])
            for question, more in QUESTIONS.items()
        ]

    def changes(self) -> dict[str, str]:
        """What was typed, where that isn't the usual answer."""
        return {name: str(self.data[name])[:LONGEST_ANSWER] for name in self.changed_data}

    def clean_picks(self) -> tuple[str, ...]:
        typed = re.split(r"[,;>/]|\bbeats\b", self.cleaned_data["picks"])
        try:
            picks = [name_of(pick) for pick in map(str.strip, typed) if pick]
        except Mistake as mistake:
            raise ValidationError(str(mistake)) from None
        if len(picks) > 1 and picks[0] == picks[-1]:  # as in “… beats Paper beats Rock”
            picks.pop()
        if not 3 <= len(set(picks)) == len(picks) <= MOST_PICKS:
            raise ValidationError(f"Name 3 to {MOST_PICKS} different moves, with commas between.")
        return tuple(picks)

    def clean(self) -> None:
        data = self.cleaned_data
        picked = {data.get(question) for question in QUESTIONS}
        for name, called_for_by in FOLLOW_UPS.items():
            if picked.isdisjoint(called_for_by):
                data.pop(name, None)
                self.errors.pop(name, None)
        if self.errors:
            return
        amount = data.pop(data["stake"])
        answers = Answers(**data | {"name": data["name"] or UNNAMED, "amount": amount})
        for name, message in _flaws(answers).items():
            self.add_error(name, message)
        try:
            if not self.errors:
                self.system = RulebookSystem(rulebooks.from_data(rulebook_for(answers)))
        except BadRulebook as error:
            raise ValidationError([sentence_case(p.message) for p in error.problems]) from None


def _flaw_in_damage(answers: Answers) -> str:
    damage = answers.damage
    if DIFFERENCE in damage.names:
        return "" if answers.roll.text else "Nobody rolls, so there is no difference to count."
    if damage.most >= 1:
        return ""
    if damage.names:
        name = label_of(damage.names[0])
        return f"“{name}” would go on the sheet, where it starts at 0. Add a number or a die."
    return "This is never more than 0. Add a number or a die."


def _flaws(answers: Answers) -> dict[str, str]:
    """Answers with which nobody could ever win, or that would never come up."""
    roll, reach = answers.roll, answers.reach
    flaws = {"damage": flaw} if (flaw := _flaw_in_damage(answers)) else {}
    if answers.play in ("picks", "grid"):
        return flaws
    for name, given in ("roll", roll), ("reach", reach), ("defence", answers.defence):
        if DIFFERENCE in given.names:
            return flaws | {name: "The difference is known only after the roll."}
    if not roll.has_dice:
        return flaws | {"roll": "A roll needs dice, such as d20 or 2d6."}
    if answers.double and not roll.dice[0] < answers.double <= roll.dice[1]:
        flaws["double"] = f"Give a number from {roll.dice[0] + 1} to {roll.dice[1]}, or none."
    if answers.play == "reach" and not (reach.text.isdigit() or reach.names == (reach.text,)):
        flaws["reach"] = "Give one number, or one name."
    elif answers.play == "reach" and reach.fixed > roll.most and not roll.names:
        flaws["reach"] = f"The roll can't reach this: its highest is {roll.most}."
    if answers.play == "defence" and not answers.defence.has_dice:
        flaws["defence"] = "A roll needs dice, such as d20 or 2d6."
    elif answers.play == "defence" and answers.defence.least >= roll.most:
        flaws["defence"] = f"The attack can't beat this: its highest is {roll.most}."
    return flaws
