from collections.abc import Iterable
from typing import Any

from encounters.models.followers import fitting
from encounters.models.hunts import Monster
from rulesets.engine.runner import AnySystem


class MonsterMenu:
    """The monsters that a GM can pick from, by their keys in a form."""

    def __init__(self, usable: Iterable[Monster], system: AnySystem | None = None) -> None:
        usable = fitting(usable, system) if system else usable
        own = {str(monster.pk): monster for monster in usable}
        self.shelves = {"Bestiary": own, "Ready-made": Monster.ready_made(system)}
        self.monsters = own | self.shelves["Ready-made"]

    @property
    def choices(self) -> list[Any]:
        return [
            (title, [(key, monster.name) for key, monster in shelf.items()])
            for title, shelf in self.shelves.items()
            if shelf
        ]
