"""Stored rulebooks, made through the real actions."""

from encounters.actions import rulebooks as keeping
from rulesets import rulebooks

FIGHT_NIGHT = """
rulebook: 1
name: Fight Night
blurb: The higher d20 lands a hit.
options:
  blows: {default: 2, least: 1, most: 9}
sheet:
  rank: {help: Added to your d20., most: 5}
tracks:
  hits: {most: blows, out: full}
round:
- ready: everyone
- {roll: d20 + rank, as: attack, by: everyone}
- each: everyone
  do:
  - {change: hits, of: rival, add: 1, when: attack > rival.attack}
"""


def kept(user, text=FIGHT_NIGHT, *, group=None):
    """A rulebook at version 1."""
    rulebook = keeping.create(user, rulebooks.load(text).name, group)
    keeping.publish(user, rulebook, text)
    return rulebook
