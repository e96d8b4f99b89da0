"""The Lab's form: several small ones, drawn from the plan in the page's address."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from django import forms
from msgspec import structs

from encounters.models.fields import NAME_LENGTH as OWN_NAME_LENGTH
from encounters.models.fields import validate_one_line
from encounters.names import free_name
from encounters.people import User
from encounters.refusals import Refused
from rulesets.engine.contract import MOST_SEATS
from rulesets.engine.contract.shapes import plain
from rulesets.engine.jsonfile import MAX_NUMBER
from rulesets.engine.named import names_of
from rulesets.engine.runner import AnySystem
from rulesets.forms import HouseRulesForm, StructForm
from rulesets.forms.counts import Count
from rulesets.forms.offers import offer
from rulesets.lab.bots import LABELS
from rulesets.lab.dials import MOST_VALUES, dials
from rulesets.lab.plans import MOST_SEED, NAME_LENGTH, Entrant, Plan, Sweep
from rulesets.lab.simulation import MOST_FIGHTS

from .fighters import fighters

AT_ONCE = {"data-at-once": True}  # With a script, a change to this field is applied at once.


class Cast:
    """Everyone who can be put in a seat."""

    def __init__(self, user: User | None, system: AnySystem) -> None:
        groups: dict[str, dict[str, Entrant]] = {"Your characters": {}, "Starters": {}}
        for key, character in fighters(user, system).items():
            group = groups["Your characters" if character.pk else "Starters"]
            group[key] = Entrant(character.name, character.sheet)
        groups["Monsters"] = {f"npc:{n}": Entrant(n, plain(s)) for n, s in system.npcs.items()}
        self.entrants = {key: e for group in groups.values() for key, e in group.items()}
        self._menu = [
            (title, [(key, entrant.name) for key, entrant in group.items()])
            for title, group in groups.items()
            if group
        ]

    def field(self, label: str) -> forms.Field:
        return forms.TypedChoiceField(
            label=label,
            choices=lambda: [("", "—"), *self._menu],  # Each seat has a field, and few are used.
            coerce=self.entrants.get,
            required=False,
            widget=forms.Select(AT_ONCE),
        )


class EntrantForm(forms.Form):
    use_required_attribute = False

    name = forms.CharField(max_length=NAME_LENGTH, validators=[validate_one_line])
    bot = forms.ChoiceField(
        label="Played by", choices={bot: f"{bot.capitalize()} bot" for bot in LABELS}
    )
    remove = forms.BooleanField(required=False, widget=forms.CheckboxInput(AT_ONCE))

    def __init__(self, data: Mapping[str, Any] | None, plan: Plan, index: int, cast: Cast) -> None:
        self.seat = plan.seats[index]
        super().__init__(data, prefix=f"seat{index}", initial=structs.asdict(self.seat))
        self.fields["swap"] = cast.field("Swap for")
        if plan.system.is_one_on_one:
            del self.fields["remove"]
        sheet = plan.system.read_sheet(self.seat.sheet)
        kind = sheet.__struct_config__  # A foe's tag has no field, and may be all that marks it.
        self._tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
        self.sheet = StructForm(type(sheet), data, initial=plain(sheet), prefix=f"sheet{index}")
        self.sheet.use_required_attribute = False
        offer(self.sheet, names_of(plan.system.read_options(plan.options)))

    def is_valid(self) -> bool:
        """A sheet that is about to be thrown away needn't be right."""
        is_valid = super().is_valid()
        if self.is_bound and (self.cleaned_data.get("remove") or self.cleaned_data.get("swap")):
            return "bot" in self.cleaned_data
        return self.sheet.is_valid() and is_valid

    @property
    def entrant(self) -> Entrant | None:
        data = self.cleaned_data
        if data.get("remove"):
            return None
        entrant = data.get("swap") or Entrant(data["name"], self._tag | self.sheet.value)
        return structs.replace(entrant, bot=data["bot"])


class PlanForm(forms.Form):
    fights = Count(
        min_value=1, max_value=MOST_FIGHTS, help_text="A sweep shares them among its values."
    )
    seed = Count(min_value=0, max_value=MOST_SEED, help_text="The same seed plays the same fights.")
    # Not a ChoiceField: what there is to vary can change with the very same post.
    dial = forms.CharField(
        label="Vary",
        help_text=f"Pick one thing to see its curve, over up to {MOST_VALUES} values.",
        max_length=200,
        required=False,
    )
    low = forms.FloatField(
        label="From", min_value=-MAX_NUMBER, max_value=MAX_NUMBER, required=False
    )
    high = forms.FloatField(label="To", min_value=-MAX_NUMBER, max_value=MAX_NUMBER, required=False)

    def __init__(self, data: Mapping[str, Any] | None, plan: Plan, user: User | None) -> None:
        if data and data.get("swap"):  # The party's one menu stands in for that seat's own.
            data = copy(data)
            data[f"seat{data.get('swapped')}-swap"] = data["swap"]  # type: ignore[index]
        super().__init__(data, initial=_initial(plan))
        system, cast = plan.system, Cast(user, plan.system)
        self.ruleset = plan.ruleset
        self.seats = [EntrantForm(data, plan, index, cast) for index in range(len(plan.seats))]
        self.options = HouseRulesForm(
            system.options_type, data, initial=plan.options, prefix="options"
        )
        self._rivals = {"book": {}, "earlier": plan.against}
        rivals = {"": "Nothing", "book": "The book's rules"}
        rivals |= {"earlier": "The earlier rules in this link"} if plan.against else {}
        self.fields["against"] = forms.ChoiceField(
            label="Compare with",
            help_text="The same seats also fight under these.",
            choices=rivals,
            required=False,
        )
        self.fields["dial"].widget = forms.Select(choices=_dial_menu(plan))
        if not system.is_one_on_one:
            names = [(index, seat.name) for index, seat in enumerate(plan.seats)]
            self.fields["swapped"] = forms.ChoiceField(label="Seat", choices=names, required=False)
            self.fields["swap"] = cast.field("Swap it for")
            if len(plan.seats) < MOST_SEATS:
                self.fields["add"] = cast.field("Add a seat for")

    def is_valid(self) -> bool:
        parts = [super().is_valid(), self.options.is_valid(), *(s.is_valid() for s in self.seats)]
        return all(parts)

    def plan(self) -> Plan:
        data = self.cleaned_data
        entrants = [*(seat.entrant for seat in self.seats), data.get("add")]
        seats: list[Entrant] = []
        for entrant in filter(None, entrants):
            taken = [seat.name for seat in seats]
            if len(name := free_name(entrant.name, taken)) > NAME_LENGTH:
                name = free_name(entrant.name[:OWN_NAME_LENGTH], taken)
            seats.append(structs.replace(entrant, name=name))
        if not seats:
            raise Refused("Keep at least one seat.")
        dial = _renumbered(data["dial"], entrants)
        sweep = Sweep(dial, data["low"], data["high"]) if dial else None
        options, against = self.options.value, self._rivals.get(data["against"])
        plan = Plan(self.ruleset, seats, options, data["fights"], data["seed"], sweep, against)
        if not plan.fits_a_link:
            raise Refused("This set-up is too large for a link. Shorten its names and lists.")
        return plan


def _initial(plan: Plan) -> dict[str, Any]:
    initial: dict[str, Any] = {"fights": plan.fights, "seed": plan.seed}
    if plan.against is not None:
        initial["against"] = "earlier" if plan.against else "book"
    if sweep := plan.sweep:
        low, high = (
            "" if n is None else str(n).removesuffix(".0") for n in (sweep.low, sweep.high)
        )
        initial |= {"dial": sweep.dial, "low": low, "high": high}
    return initial


def _dial_menu(plan: Plan) -> list[tuple[str, Any]]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for key, dial in dials(plan).items():
        whose = "Options" if dial.seat is None else plan.seats[dial.seat].name
        label = dial.label if dial.seat is None else f"{whose}: {dial.label}"
        groups.setdefault(whose, []).append((key, label))
    return [("", "Nothing"), *groups.items()]


def _renumbered(dial: str, entrants: list[Entrant | None]) -> str:
    """A dial follows its seat when earlier ones are removed, and goes when its own does."""
    whose, dot, path = dial.partition(".")
    kept = [str(index) for index, entrant in enumerate(entrants) if entrant]
    if whose in kept:
        return f"{kept.index(whose)}{dot}{path}"
    return dial if whose == "options" else ""
