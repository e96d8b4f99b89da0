"""What a first lesson says of a rulebook. It all comes from the generated rules."""

from collections.abc import Iterable

from rulesets.engine.contract import Options, sentence_case

from .format import label_of
from .rules import Rule, rules_of
from .system import RulebookSystem


def in_brief(system: RulebookSystem, options: Options) -> str:
    return system.blurb or glossary(system, options).get("How it ends", "")


def glossary(system: RulebookSystem, options: Options) -> dict[str, str]:
    """Its moves, its conditions and its ending. A move and a condition can share a name."""
    sections = {section.title: section.rules for section in rules_of(system, options)}
    terms: dict[str, str] = {}
    for (name, move), rule in zip(
        system.book.moves.items(), sections.get("Moves", ()), strict=True
    ):
        said = [Rule(f"{sentence_case(move.help).rstrip('.')}.")] if move.help else []
        terms[label_of(name, move)] = _run_on([*said, *rule.rules])
    conditions = zip(system.book.conditions.items(), sections.get("Conditions", ()), strict=True)
    for (name, condition), rule in conditions:
        label = label_of(name, condition)
        terms[label] = f"{terms.get(label, '')} {_run_on(rule.rules)}".strip()
    terms["How it ends"] = _run_on(sections.get("How it ends", ()))
    return {term: meaning for term, meaning in terms.items() if meaning}


def _run_on(rules: Iterable[Rule]) -> str:
    return " ".join(f"{rule.text} {_run_on(rule.rules)}".strip() for rule in rules)
