"""Reading and writing the file, however it was saved."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
from msgspec import structs

from rulesets import rulebooks
from rulesets.lab.playtest import playtest
from rulesets.rulebooks.files.schema import schema
from rulesets.rulebooks.steps import KINDS

from .kit import on_a_turn, problems

ROOT = Path(rulebooks.__file__).parents[2]
SHIPPED = ROOT / "rulesets/rulebooks/shipped"
JOUST = (SHIPPED / "joust.yaml").read_text(encoding="utf-8").replace("Aveline", "Avéline")


@pytest.mark.parametrize("key", rulebooks.SHIPPED)
def test_a_shipped_file_is_saved_as_it_was_loaded_and_fits_the_schema(key):
    text = (SHIPPED / f"{key}.yaml").read_text(encoding="utf-8")
    book = rulebooks.load(text)
    assert rulebooks.save(book) == text
    assert rulebooks.from_data(rulebooks.to_data(book)) == book
    assert book.credit
    assert len(book.starters) >= 2
    jsonschema.validate(rulebooks.to_data(book), schema())


def test_the_published_schema_is_current_and_refuses_a_wrong_key():
    published = json.loads((ROOT / "static/rulebook.schema.json").read_text(encoding="utf-8"))
    assert published == schema(), "Write it again: see docs/rulebooks.md."
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"rulebook": 1, "name": "X", "round": [{"rol": "d6"}]}, published)


def curled(text):
    return text.replace(': "', ": “").replace('"', "”").replace("'", "’")


def indented(text):
    return "".join(f"    {line}" for line in text.splitlines(keepends=True))


SAVED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: curled(text).replace("\n", "\r\n").encode("cp1252"),
    "curly quotes": curled,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "tabs": lambda text: text.replace("  ", "\t"),
    "capitals": lambda text: text.replace("everyone", "Everyone").replace("d20,", "D20,"),
    "a phone's capitals": lambda text: re.sub(r"(?m)^\w", lambda first: first[0].upper(), text),
    "accents apart": lambda text: text.replace("é", "e\u0301"),
    "indented": indented,
    "double spaced": lambda text: text.replace("\n", "  \n\n"),
    "fenced": lambda text: f"Here are our rules:\n```yaml\n{text}```\nHave fun!",
    "bbcode": lambda text: f"Ours: [CODE=yaml]{text.strip()}[/CODE] Enjoy.",
    "indented bbcode": lambda text: f"[code]\n{indented(text)}[/code]",
    "comments": lambda text: f"# Ours\n---\n{text}# The end",
    "json": lambda text: json.dumps(rulebooks.to_data(rulebooks.load(text)), indent="\t"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(how):
    assert rulebooks.system_for(SAVED[how](JOUST)).digest == rulebooks.system_for(JOUST).digest


def test_yamls_own_guesses_are_never_made():
    rest = """
        minutes: 010
        blurb: 1:30
        credit: no
        options: {armed: {choices: [yes, no], default: no}}
        starters: {null: {}, 007: {}}
    """
    system = rulebooks.system_for(on_a_turn("- say: off", rest))
    book = rulebooks.load(system.rulebook)
    assert (book.minutes, book.blurb, book.credit) == (10, "1:30", "no")
    assert list(book.starters) == ["null", "007"]
    assert structs.astuple(system.options_type()) == ("no",)


def test_any_change_to_the_content_is_a_new_version():
    changed = JOUST.replace("default: 12", "default: 13")
    assert rulebooks.system_for(changed).key != rulebooks.system_for(JOUST).key


@pytest.mark.parametrize(
    "intro", ["It's “so”: #1 {x}", "One\n\n  two\n```\nthree\n```", "no", "- 1", "[code]x[/code]"]
)
def test_prose_from_a_form_survives_saving(intro):
    book = rulebooks.load(rulebooks.save(structs.replace(rulebooks.load(JOUST), intro=intro)))
    assert book.intro == intro.replace("“", '"').replace("”", '"')
    assert rulebooks.load(rulebooks.save(book)) == book


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "The file is empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01", "isn't text"),
        ("name: Joust", "isn't a rulebook"),
        ("rulebook: 2\nname: X", "version 2 of the format"),
        (f"{JOUST}name: Again", "“name” is given twice"),
        (f"{JOUST}---\n{JOUST}", "more than one rulebook"),
        (JOUST.replace("\n    ", "\n\t", 1), "with a tab, and others with spaces"),
        (f"```\n{JOUST}", "take out what came with it"),
        (JOUST.replace("\n  by:", "\n   by:"), "isn't indented like"),
        (JOUST.replace('"{me} misses."', "{me} misses."), "put double quotes round"),
        (JOUST.replace('"{me} misses."', '"{me} misses.'), "stray quote"),
        (JOUST.replace("name: Joust", "name: Joust: The Game"), "put double quotes round"),
        (JOUST.replace("minutes: 3", "minutes 3"), "needs a name, a colon and a space"),
        (on_a_turn("- {change: hp, take: max(1, 2)}"), "a value that holds a comma"),
        (JOUST.replace("name: Joust", "name: Joust #2"), "a # starts a comment"),
        (on_a_turn("- lose: me\n  when: >3"), "can't start with >"),
        (on_a_turn("- say: *grins*"), "put double quotes round"),
        ("rulebook:1\nname: X", "needs a space after its colon"),
        ("> rulebook: 1\n> name: X", "take out the >"),
        ("rulebook: 1\na: &a [x, x]\nb: [*a, *a]", "starts with &, * or !"),
        ("rulebook: 1\nname: !!python/name:os.system", "starts with &, * or !"),
        ("rulebook: 1\nround: " + "[" * 5000, "nested more than 24 deep"),
        (JOUST + "#" * 64_000, "at most 64 KB"),
    ],
    ids=lambda value: value[:24] if len(value) < 50 else "",
)
def test_a_file_that_cant_be_read_names_the_cause(content, cause):
    assert any(cause in problem for problem in problems(content)), problems(content)


def test_the_manuals_examples_pass_their_playtests():
    manual = (ROOT / "docs/rulebooks.md").read_text(encoding="utf-8")
    examples = re.findall(r"```yaml\n(.*?)```", manual, re.S)
    tried = [playtest(rulebooks.system_for(example), fights=10) for example in examples]
    assert [(each.finished, each.faults) for each in tried] == [(10, [])] * 4
    assert all(f"`{step}:" in manual for step in KINDS)


def test_a_versions_digest_outlives_additions_to_the_format():
    system = rulebooks.system_for("rulebook: 1\nname: Toss\nround: [{win: first(everyone)}]")
    assert system.digest == "186c0c60ac60649443357bbd2185734159e4dd65c304fcdcfa2d7ce053824b5b"
