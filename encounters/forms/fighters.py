"""The characters that a form offers: a player's own, and then the system's starters."""

from collections.abc import Iterable
from typing import Any

from django import forms

from encounters.actions.characters import starters
from encounters.models import Character
from encounters.models.followers import fitting
from encounters.people import User
from rulesets.engine.runner import AnySystem


def fighters(user: User | None, system: AnySystem) -> dict[str, Character]:
    """For a fight that goes on no record, so the dead are here too. By their keys in a form."""
    own = user.characters.filter(ruleset=system.key, is_retired=False) if user else ()
    return _by_key([*fitting(own, system), *starters(user, system)])


def able_fighters(user: User | None, system: AnySystem, *, with_npcs: bool) -> dict[str, Character]:
    """For a fight that counts. A starter whom the player has taken already isn't offered again."""
    able = user.characters.filter(ruleset=system.key).able_to_fight() if user else ()
    own = [character for character in able if with_npcs or not character.is_npc]
    own = fitting(own, system)
    names = {character.name for character in own}
    ready = (s for s in starters(user, system) if with_npcs or not s.needs_gm)
    return _by_key([*own, *(starter for starter in ready if starter.name not in names)])


def label(character: Character) -> str:
    return character.name if character.pk else f"{character.name} (starter)"


class FighterField(forms.ChoiceField):
    """One of a player's characters or a starter, cleaned to a `Character`."""

    widget = forms.RadioSelect

    def offer(self, user: User | None, system: AnySystem, *, with_npcs: bool = True) -> None:
        self.characters = able_fighters(user, system, with_npcs=with_npcs)
        self.choices = [
            (key, f"{character} (NPC)" if character.is_npc else label(character))
            for key, character in self.characters.items()
        ]
        self.initial = next(iter(self.characters), None)

    def clean(self, value: Any) -> Character:
        return self.characters[super().clean(value)]


def _by_key(characters: Iterable[Character]) -> dict[str, Character]:
    return {str(each.pk or f"starter:{each.name}"): each for each in characters}
