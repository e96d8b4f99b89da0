from jinja2 import Environment

from encounters.display.spacing import Unindented

SOURCE = """<div>
  <b>One</b>
  {% if more %}
    <i>two</i>
  {% endif %}
  {{ text }}
</div>"""


def test_words_stay_apart_and_what_somebody_wrote_stays_whole():
    draw = Environment(extensions=[Unindented]).from_string(SOURCE).render
    assert draw(more=True, text="a\n  b") == "<div><b>One</b> <i>two</i> a\n  b</div>"
    assert draw(more=False, text="two") == "<div><b>One</b> two</div>"
