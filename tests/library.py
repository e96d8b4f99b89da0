"""Stored rulebooks, made through the real actions."""

from html import unescape

from encounters.actions import groups
from encounters.actions import rulebooks as keeping
from encounters.models import Group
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


def edited(*edits, text=FIGHT_NIGHT):
    """With each of some words replaced by the one after it."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def kept(user, text=FIGHT_NIGHT, *, group=None):
    """A rulebook at version 1."""
    rulebook = keeping.create(user, rulebooks.load(text).name, group)
    keeping.publish(user, rulebook, text)
    return rulebook


def group_of(gm, *members):
    group = Group(name="The Lantern Company")
    groups.found(gm, group)
    for member in members:
        groups.join(member, group.invite_key)
    return group


def news_of(user):
    return [line.text for line in user.notifications.order_by("pk")]


def text_of(response):
    return unescape(response.text)
