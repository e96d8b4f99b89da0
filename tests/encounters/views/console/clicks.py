"""A hunt in a known order, and its GM's clicks."""

import json

from encounters.actions.acting import acting
from encounters.people import Person
from encounters.table import seating
from tests import tables
from tests.factories import UserFactory

HTMX = {"HX-Request": "true"}
PARTY = {"Ana": {"role": "melee"}, "Bo": {"role": "healer"}, "Cy": {"role": "ranged"}}
IMP = {"role": "monster", "base_hp": 37, "hp_per_hunter": 2, "debuffs": ["poison", "paralysis"]}
SEALED = {"pace": "sealed"}


def hunt(party=PARTY, imp=IMP, **terms):
    """The GM and the party. They act in the order given, and the Imp last."""
    with tables.loaded_dice(*range(900, 900 - len(party) - 1, -1)):
        return tables.hunt(party, {"Imp": imp}, **terms)


def post(player, name, *args, **data):
    """Post to the console from a page that is up to date, unless `data` says otherwise."""
    encounter = player.encounter
    data = {"prompt": encounter.prompt, "seen": encounter.length, **data}
    headers = HTMX | {"Tabletop-Seen": f"{encounter.revision} {data['seen']}"}
    return player.client.post(player.url(f"console:{name}", *args), data, headers=headers)


def click(player, name, *args, **data):
    response = post(player, name, *args, **data)
    assert response.status_code == 200, response.text
    return response


def use(gm, power, **data):
    return click(gm, "use-power", power, **{"reason": "The story needs it", **data})


def picks(**choice):
    return {f"pick.{key}": json.dumps(value) for key, value in choice.items()}


def arrive(gm, name="Di", role="caster"):
    """A latecomer, who waits to be admitted."""
    player = tables.Player(gm.encounter, UserFactory(), name)
    with acting(player.viewer) as table:
        holder = seating.held_by(Person(player.user))
        player.seat_name = seating.add_seat(table, name, {"role": role}, **holder).name
    return player


def page(player):
    response = player.client.get(player.url("table"))
    assert response.status_code == 200
    return response.text


def on_card(gm, name):
    """What opens on a seat's card."""
    return gm.client.get(gm.url("console:seat", gm.encounter.seats.get(name=name).pk)).text


def awaited(player):
    return [seat.name for seat in player.encounter.seats.filter(is_awaited=True)]


def card(player, name):
    return next(card for card in player.encounter.cards if card.seat == name)


def last_step(player):
    return player.encounter.entries.steps().last()
