import pytest
from django.template.loader import get_template
from jinja2 import meta
from msgspec import structs

from encounters.display.faces import Face, face_of
from encounters.models import Encounter
from encounters.templatetags.tabletop import _drawn, card_of
from rulesets.engine.contract import Bar, Card
from rulesets.systems.parity import Parity

AMMO, NERVE = Bar("Ammo", 2, 6), Bar("Nerve", 5, 9)


def test_the_deciding_track_leads_wherever_it_is_listed():
    system = Parity()
    system.deciding_track = "Nerve"
    face = face_of(Card("Ana", (AMMO, NERVE)), None, system)
    assert (face.lead, face.other_bars) == (NERVE, [AMMO])


@pytest.mark.parametrize("bars", [(), (AMMO,), (AMMO, NERVE)])
def test_a_card_is_whole_with_any_number_of_bars(bars):
    html = card_of(Encounter(ruleset="parity"), Card("Ana", bars), None)
    assert html.count("<div") == html.count("</div>")
    assert html.count('class="bar ') == len(bars)


def test_a_track_with_no_top_shows_its_number():
    assert "<b>7</b>" in card_of(
        Encounter(ruleset="parity"), Card("Ana", (Bar("Points", 7, 0),)), None
    )


def test_a_card_is_kept_under_all_that_it_is_drawn_from():
    template = get_template("encounters/table/card.jinja", using="jinja2").template
    source, *_ = template.environment.loader.get_source(template.environment, template.name)
    assert meta.find_undeclared_variables(template.environment.parse(source)) == {"face"}
    face = Face(Card("Ana", ()))
    others = [structs.replace(face, **{name: "?"}) for name in Face.__struct_fields__]
    assert len({_drawn.cache_key(each) for each in [face, *others]}) == 1 + len(others)
