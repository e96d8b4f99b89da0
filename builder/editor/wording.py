"""The forms' words. Whatever isn't listed here takes its key and the format's description."""

import re
from typing import NamedTuple

from rulesets.engine.contract.shapes import Shape, sentence_case
from rulesets.rulebooks.format import spoken
from rulesets.rulebooks.steps import KINDS

from .spots import Spot


class Wording(NamedTuple):
    label: str
    help: str = ""
    is_common: bool = True


def _rare(label: str, help: str = "") -> Wording:
    return Wording(label, help, is_common=False)


_WORDS = "Part them with commas."
# By struct and key, or by key alone.
_FIELDS = {
    "label": _rare("Shown to players as", "If that isn't its name."),
    "help": _rare("A line of explanation"),
    "when": _rare("Only if", "Such as: attack is more than their attack"),
    "choices": Wording("Choices", _WORDS),
    "do": Wording("What it does"),
    "Rulebook.name": Wording("Name"),
    "Rulebook.blurb": Wording("In one line"),
    "Rulebook.credit": _rare("Credit", "Whose rules these are."),
    "Rulebook.intro": _rare("Your own words, above the rules"),
    "Rulebook.notes": _rare("Your own words, below the rules"),
    "Rulebook.minutes": _rare("Minutes that a fight takes"),
    "Players.sides": Wording("Sides"),
    "Players.least": Wording("Fewest players"),
    "Players.most": Wording("Most players"),
    "Budget.points": Wording("Points to spend"),
    "Budget.cost": Wording("What a sheet costs", "Such as: strength + 2 * speed"),
    "Field.default": Wording("Usual value"),
    "Field.least": Wording("Lowest"),
    "Field.most": Wording("Highest"),
    "Track.start": Wording("Starts at"),
    "Track.most": Wording("Goes up to"),
    "Track.out": Wording("Puts you out"),
    "Track.least": _rare("Goes down to"),
    "Track.shared": _rare("One for the whole table"),
    "Track.quiet": _rare("Keep its changes out of the log"),
    "Condition.lasts": Wording("Lasts for", "If empty, until it is lifted."),
    "Condition.counts": Wording("Counted in"),
    "Condition.bonus": Wording("Added to rolls"),
    "Condition.skips": Wording("Its holder loses their turns"),
    "Condition.do": Wording("What it does, as each turn or round ends"),
    "Ask.among": Wording("From"),
    "Ask.up_to": Wording("How many", "0 is any number."),
    "Ask.least": Wording("Lowest"),
    "Ask.most": Wording("Highest"),
    "Ask.labels": _rare("Names for the numbers", "One on each line, from 1 up."),
    "Ask.needs": _rare("Only if", "Among choices, “it” is the one picked."),
    "Move.target": Wording("Pick a target from"),
    "Move.cost": Wording("Cost"),
    "Move.needs": _rare("Can be picked only if", "Such as: hp is less than 5"),
    "Move.for": _rare("Who has it", "Such as: rank is at least 3"),
    "Move.cooldown": Wording("Cooldown", "Other moves before it is back."),
    "Move.uses": Wording("Uses in a fight", "If empty, there is no limit."),
    "Move.priority": _rare("Priority", "Of secret moves, higher ones go first."),
    "Move.ask": _rare("Also picked with it"),
    "Ending.win": Wording("You win once", "Such as: score is at least 5"),
    "Ending.rounds": Wording("Last round", "If empty, there is no limit."),
    "Ending.best": Wording("Then whoever has most", "Such as: hp"),
    "Roll.roll": Wording("Dice", "Such as: d20 + rank"),
    "Roll.as": Wording("Call the result"),
    "Roll.by": Wording("Who rolls"),
    "Roll.ties": _rare("If the highest is tied"),
    "Order.order": Wording("Each rolls", "The highest goes first."),
    "Ready.ready": Wording("Who presses it"),
    "Ready.button": Wording("The button says"),
    "Choose.choose": Wording("What is picked"),
    "Choose.by": Wording("Who picks"),
    "Choose.prompt": _rare("The question that they see"),
    "Act.act": Wording("Who picks a move"),
    "Act.moves": _rare("Only these moves"),
    "Change.change": Wording("Track"),
    "Change.of": Wording("Whose"),
    "Change.add": Wording("Amount", "A number, dice or a formula."),
    "Change.take": Wording("Amount", "A number, dice or a formula."),
    "Change.to": Wording("New value"),
    "Give.give": Wording("Condition"),
    "Give.to": Wording("Who gets it"),
    "Give.lasts": _rare("Lasts for", "In place of its own length."),
    "Give.link": _rare("Linked to", "Someone for it to remember, if not the giver."),
    "Lift.lift": Wording("Condition"),
    "Lift.of": Wording("Whose"),
    "Refresh.refresh": Wording("Whose moves"),
    "Refresh.moves": _rare("Only these moves"),
    "Let.let": Wording("Call it"),
    "Let.be": Wording("It is"),
    "Let.by": _rare("Worked out by each of"),
    "Say.say": Wording("Sentence", "Names go in braces: {me} hits {rival}."),
    "If.if": Wording("If", "Such as: attack is at least 11"),
    "If.then": Wording(""),
    "If.else": Wording("Otherwise"),
    "LookUp.look_up": Wording("Go by", "A roll's name, or a formula."),
    "Each.each": Wording("Who"),
    "Each.as": _rare("Call each", "If empty, each in turn is “you”."),
    "Repeat.repeat": Wording("Times"),
    "Repeat.until": Wording("Stop early once"),
    "RunRoutine.run": Wording("Routine"),
    "RunRoutine.with": Wording("Names for it to use"),
    "Turns.turns": Wording("Who takes a turn"),
    "Again.again": Wording("If", "For always: yes"),
    "Win.win": Wording("Who wins"),
    "Lose.lose": Wording("Who is out"),
}
CHOICES = {
    "alone": "Each for themself",
    "teams": "Alone or in teams",
    "party": "A party against a GM's foes",
    "empty": "When it is empty",
    "full": "When it is full",
    "stand": "Let it stand",
    "again": "Roll again",
}
SEATS = {
    "me": "You",
    "rival": "Your rival",
    "target": "The target",
    "everyone": "Everyone",
    "enemies": "Your enemies",
    "allies": "Your side",
    "allies + fallen_allies": "Your side, fallen or not",
    "party": "The party",
    "foes": "The foes",
}
COMMON_STEPS = ("roll", "change", "if", "say", "give", "act", "each", "look_up")
_STEPS = {
    "roll": ("Roll dice", "And name the result."),
    "change": ("Change a track", "Damage, healing, points."),
    "if": ("If…", "Do steps only when something holds."),
    "say": ("Write in the log", "A sentence of your own."),
    "give": ("Give a condition", "Burning, stunned, blessed."),
    "act": ("Pick a move", "In secret, where several pick."),
    "each": ("For each fighter…", "Do steps for each in turn."),
    "look_up": ("By ranges…", "1 to 10 misses, 11 to 20 hits."),
    "order": ("Set the order", "Roll for who goes first."),
    "ready": ("Wait for a button", "It gives players time to write."),
    "choose": ("Ask a question", "A word, a number or a fighter."),
    "lift": ("Lift a condition", "Take it away."),
    "refresh": ("Give moves back", "Their uses, and no cooldown."),
    "let": ("Work something out", "And name it for later steps."),
    "repeat": ("Repeat…", "Do steps several times."),
    "run": ("Follow a routine", "Steps that you wrote once."),
    "turns": ("Take turns…", "One fighter after another."),
    "again": ("Go again", "Another turn after this one."),
    "win": ("Win the fight", "It ends at once."),
    "lose": ("Put someone out", "Whatever their tracks say."),
}
# The checker speaks of the file's keys, which these authors never see.
_MESSAGES = {
    r"“\w+” is missing\..*": "fill this in.",
    r"^“[a-z_]+” (can't be “.*”\. It can be|is over)": r"this \1",
    r"it has no steps under .*": "it needs a step inside it.",
    r"“” isn't a .*": "fill in every cell.",
    r"An? “act” step with it": "a “Pick a move” step",
    r"a change needs exactly one .*": "say by how much.",
    r"so this needs “sides: party”": "so make the sides a party, or remove the foes",
    r"Add the step “run: \w+”": "Add a “Follow a routine” step",
    r"put the step inside “turns” or .*": "put the step inside “For each fighter” or “Take turns”.",
    r"Name a seat,": "Pick someone else,",
    r"Give it a “win” or .*": "Say who wins, give it a last round, or let a track put you out.",
    r"“best” is judged .*": "to go by who has most, it needs a last round.",
    r"Give it a “start”": "Say what it starts at",
    r"without a “most”": "until you say what it goes up to",
    r"Try “by: everyone”": "Let everyone roll",
    r"It is picked with a move that .*": "A move has one once you say whom it is picked from.",
    r"Give it one under “with”": "Give it one in that step",
    # The forms take both of these as they are said, so neither is the cause.
    r"Compare with ==.*|Write what a seat has with a dot.*": "“Names” lists what it can use.",
    r"“take” already": "taking away already",
    r"there are no “moves” to pick from": "there are no moves to pick from. Add some under Moves",
}


def wording_of(spot: Spot) -> Wording:
    owner = spot.above.shape.struct
    found = _FIELDS.get(f"{owner and owner.__name__}.{spot.key}") or _FIELDS.get(spot.key)
    return found or Wording(spot.declared.label, spot.declared.description)


def step_words(kind: str) -> tuple[str, str]:
    """Its title, and a line about it."""
    return _STEPS.get(kind) or (sentence_case(spoken(kind)), KINDS[kind].__doc__ or "")


def kind_of(step: Shape) -> str:
    return step.parts[0].key


def plainly(message: str) -> str:
    for written, said in _MESSAGES.items():
        message = re.sub(written, said, message, flags=re.IGNORECASE)
    steps = "|".join(KINDS.keys() - {"if"})
    titled = rf"(?:(?<=use )|(?<=inside )|(?<=an )|(?<=a )|^)“({steps})”(?=[.,]| step| g)"
    message = re.sub(titled, lambda at: f"“{step_words(at[1])[0]}”", message, flags=re.IGNORECASE)
    return sentence_case(message)
