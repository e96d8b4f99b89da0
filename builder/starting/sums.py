"""A roll or a damage as people type it: dice, numbers and names from the sheet, added up."""

import re
from dataclasses import dataclass

from rulesets.rulebooks.formulas.names import is_reserved
from rulesets.rulebooks.formulas.syntax import Node, parse
from rulesets.rulebooks.limits import MOST_DICE, MOST_SIDES
from rulesets.rulebooks.problems import Mistake

HOW = "Write dice, numbers and names with + or - between them, as in 2d6 + skill."
DIFFERENCE = "difference"  # between the roll that hit, and what it had to beat
_SPOKEN = {
    r"\bplus\b": "+",
    r"\bminus\b|[−–]": "-",
    r"\b(your|their|my|the|an?) ": "",
    r"^[/!]?(?:roll|random|dice|r) (\d+)\b(?! ?-)": r"d\1",  # as a game's chat rolls
    r"^[/!]?(?:roll|random|dice|r) (?=d?\d)": "",
    r"^(\d+)(?: ?\+| or (?:more|higher|over|better))$": r"\1",
    r"(?<=\d) (?:damage|dmg|hp|hits?|points?)$": "",
    r"\bmargin\b|\bdifference (?:between|of|in) (?:\w+ )?rolls\b": DIFFERENCE,
}


@dataclass(frozen=True)
class Sum:
    text: str  # as a formula
    names: tuple[str, ...] = ()
    dice: tuple[int, int] = (0, 0)  # the least and the most that they can show
    fixed: int = 0

    @classmethod
    def read(cls, typed: str) -> "Sum":
        """Raises `Mistake`."""
        text = typed.lower()
        for spoken, sign in _SPOKEN.items():
            text = re.sub(spoken, sign, text)
        if re.fullmatch(r"\d+ ?- ?\d+", text):  # 1-100, as chat dice are written
            text = text.replace("-", "..").replace(" ", "")
        total = cls("")
        for sign, term in re.findall(r"([-+])([^-+]*)", f"+{text}"):
            total = total._with(sign, term.strip())
        return total

    @property
    def least(self) -> int:
        """With 0 for each name, as a new sheet has."""
        return self.dice[0] + self.fixed

    @property
    def most(self) -> int:
        return self.dice[1] + self.fixed

    @property
    def has_dice(self) -> bool:
        return self.dice[0] < self.dice[1]

    def _with(self, sign: str, term: str) -> "Sum":
        names, (low, high), fixed = self.names, self.dice, self.fixed
        if re.fullmatch(r"[^\W\d_]+( [^\W\d_]+)*", term):
            term = name_of(term)
            names += (term,)
        elif re.fullmatch(r"[0-9]{1,6}", term):
            fixed += int(sign + term)
        elif sign == "+":
            term = term.replace(" ", "")
            least, most = _span(term)
            low, high = low + least, high + most
            term = f"({term})" if ".." in term and self.text else term
        else:
            raise Mistake(HOW)
        before = f"({self.text})" if re.fullmatch(r"\d+\.\.\d+", self.text) else self.text
        return Sum(f"{before} {sign} {term}" if before else term, names, (low, high), fixed)


def name_of(words: str) -> str:
    """“High cut” is `high_cut`. Raises `Mistake`."""
    name = "_".join(re.findall(r"[^\W_]+", words.lower().replace("'", "")))
    if not re.fullmatch(r"[^\W\d_]\w{0,39}", name):
        raise Mistake(f"“{words:.40}” can't be a name, which is short and starts with a letter.")
    if is_reserved(name):
        raise Mistake(f"“{name}” already means something in the rules. Pick another word.")
    return name


def _span(term: str) -> tuple[int, int]:
    try:
        node = parse(term)
    except Mistake:
        raise Mistake(HOW) from None
    numbers = [part.number for part in node.parts if part.kind == "number"]
    match node, numbers:
        case Node("range"), [int(low), int(high)] if 0 < high - low < MOST_SIDES:
            return low, high
        case Node("dice", kept, [_, _]), [int(count), int(sides)] if "!" not in kept:
            if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
                raise Mistake(f"Roll 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES:,} sides.")
            count = min(count, int(kept[2:] or 1)) if kept else count
            return count, count * sides
    raise Mistake(HOW)
