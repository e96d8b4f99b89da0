"""Takes a formula as the rules page would say it: “your attack is more than their armour”."""

import re

from rulesets.rulebooks.formulas.syntax import parse
from rulesets.rulebooks.problems import Mistake

from .spots import Data, is_duel

_NAME = r"[^\W\d]\w*"
_NUMBER = r"-?\d+"
_IS = r"(?:(?:is|are) )?"
_OPPOSED = "(?:rival|opponent|enemy|defender)"
_PLAYS = "(?:pick|play|choose|use|cast)(?:s|e?d)?"
_COUNTS = {"once": "1", "twice": "2"}
_ELSE = r",? (?:else|otherwise|or else) (?P<other>.+)"
# In order. “{other}” is whoever a hit would land on.
_SAID = {
    rf"\b{_OPPOSED}'s |\btheir ": "{other}.",
    r"\btarget's ": "target.",
    r"\bthey have\b": "{other} has",
    r"\bthey\b": "{other}",
    rf"\b{_OPPOSED}\b(?!\.)": "{other}",
    r"\b(?:your|my|the) |^(?:if|when) (?!\()": "",
    rf"([\w.]+) is a natural ({_NUMBER})": r"natural(\1) is \2",
    r"\ban? (?=\d*d\d)": "",
    rf"\b(rival|target) {_PLAYS} ": r"\1.move is ",
    rf"\b(?:you|i) {_PLAYS} ": "move is ",
    r"\byou are (not )?a foe\b": r"\1is_foe",
    rf"\b(?:you are|you have) (not )?({_NAME})$": r"\1\2",
    rf"\b(?:is|are) ({_NUMBER}) or (?:more|higher|over)": r">= \1",
    rf"\b(?:is|are) ({_NUMBER}) or (?:less|lower|under)": r"<= \1",
    rf"\b(?:is|are) ({_NUMBER}) to ({_NUMBER})": r"in \1..\2",
    rf"({_NUMBER}) to ({_NUMBER})": r"\1..\2",
    rf"\b{_IS}at least\b|\breaches\b|=>": ">=",
    rf"\b{_IS}at most\b|=<": "<=",
    rf"\b{_IS}(?:(?:more|higher|greater) than|over|above)\b|\bbeats\b": ">",
    rf"\b{_IS}(?:(?:less|lower|fewer) than|under|below)\b": "<",
    r"\b(?:is not|are not|isn't|aren't)\b|<>": "!=",
    rf"\b{_IS}(?:equal to|same as)\b|\b(?:is|are|equals|ties(?: with)?)\b": "==",
    r"\bplus\b": "+",
    r"\bminus\b": "-",
    r"\btimes\b|(?<= )x(?= )": "*",
    r"\bdivided by\b": "/",
    r"\bhalf (?:of )?([\w.]+)": r"\1 / 2",
    r"\b(?:twice|double) ([\w.]+)": r"2 * \1",
    r"^([\w. */]+?),? \(?rounded down\)?$": r"floor(\1)",
    r"^([\w. */]+?),? \(?rounded up\)?$": r"ceil(\1)",
}


def understood(text: str, book: Data) -> str:
    """What is a formula already, or can't be made one, is left as it was typed."""
    if count := _COUNTS.get(re.sub(r" (?:a|per|each) fight$", "", text.lower())):
        return count
    if _is_formula(text):
        return text
    formula = _written(text.lower(), book)
    return formula if _is_formula(formula) else text


def _written(text: str, book: Data) -> str:
    """With each “2 if hp is under 6” as `if(hp < 6, 2, 0)`."""
    text = re.sub(r"\(([^()]+ (?:if|when) [^()]+)\)", lambda at: _written(at[1], book), text)
    found = re.fullmatch(
        rf"(?P<before>.*[-+] ?)?if (?P<test>.+?),? then (?P<this>.+?)(?:{_ELSE})?", text
    ) or re.fullmatch(rf"(?P<this>.+?),? (?:if|when) (?!\()(?P<test>.+?)(?:{_ELSE})?", text)
    if not found:
        return _in_signs(text, book)
    said = {"before": ""} | found.groupdict("")
    before, this, test, other = (
        _in_signs(said[key], book) for key in ("before", "this", "test", "other")
    )
    # With nothing in its place, it is a bonus: only the last term depends on the test.
    bonus = re.fullmatch(r"(.+?),? ?([-+]) ?([^-+()]+)", this)
    if bonus and "before" not in found.groupdict() and other in ("", "0"):
        before, this = f"{bonus[1]} {bonus[2]} ", bonus[3]
    return f"{before}if({test}, {this}, {other or 0})"


def _in_signs(formula: str, book: Data) -> str:
    other = "rival" if is_duel(book) else "target"
    for said, written in _SAID.items():
        formula = re.sub(said, written.format(other=other), formula)
    for condition in map(re.escape, book.get("conditions", ())):
        formula = re.sub(rf"\b(rival|target) (?:==|has) ({condition})\b", r"\1.\2", formula)
        formula = re.sub(rf"\b(rival|target) != ({condition})\b", r"not \1.\2", formula)
    return re.sub(rf"\b(rival|target) (?!(?:and|or|not|in|where)\b)({_NAME})", r"\1.\2", formula)


def _is_formula(text: str) -> bool:
    try:
        parse(text)
    except Mistake:
        return False
    return True
