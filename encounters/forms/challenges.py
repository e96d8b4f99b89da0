from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.auth import get_user_model
from django.utils import timezone

from encounters.models import Arena, Character, Encounter, Group, Visibility
from encounters.models.editions import Edition
from encounters.people import User
from encounters.table.melees import seats_under
from encounters.table.vetting import is_vetted, why_unfit
from rulesets.engine.runner import AnySystem

from .fighters import FighterField
from .lobby import name_field
from .table_rules import Preset

GROUP_HELP = (
    "A new table takes its default rules, where you leave them alone. "
    "The fight goes on its records if it begins open to its members or public."
)
JUST_NOW = timedelta(minutes=10)


class PlayerField(forms.CharField):
    """A player's name, cleaned to their account."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=150, **kwargs)

    def clean(self, value: Any) -> User | None:
        if not (name := super().clean(value)):
            return None
        player = get_user_model().objects.filter(username__iexact=name, is_active=True).first()
        if player is None:
            raise forms.ValidationError(f"Nobody here is called “{name}”.")
        return player


class SeatForm(forms.Form):
    """Who sits down, and whether they accept the risk."""

    character = FighterField(label="Who fights for you?")
    accepts_death = forms.BooleanField(
        label="I accept that my character may die for good",
        help_text="Needed only when the rules and options make this duel lethal.",
        required=False,
    )

    def __init__(
        self,
        *args: Any,
        user: User | None,
        system: AnySystem,
        with_npcs: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["character"]
        assert isinstance(field, FighterField)
        field.offer(user, system, with_npcs=with_npcs)
        self.characters = field.characters
        # Whoever left this form to make a character comes back to find it picked.
        own = [each for each in self.characters.values() if each.pk]
        newest = max(own, key=lambda each: each.created_at, default=None)
        if newest and newest.created_at > timezone.now() - JUST_NOW:
            field.initial = str(newest.pk)
        if not system.can_kill:
            del self.fields["accepts_death"]
        if user is None:
            self.fields["name"] = name_field(label="Another name, if you like", required=False)

    @property
    def fighter(self) -> Character:
        """A guest can rename their starter."""
        character: Character = self.cleaned_data["character"]
        character.name = self.cleaned_data.get("name") or character.name
        return character

    def start_unlike(self, name: str, *more: str) -> None:
        """Two newcomers who both keep the default would otherwise be the same starter."""
        others = [key for key, each in self.characters.items() if each.name not in (name, *more)]
        if others and self.fields["character"].initial not in others:
            self.initial["character"] = others[0]

    def start_fit_for(self, encounter: Encounter) -> None:
        """Where a group vets sheets, the usual pick gives way to one that may play."""
        if is_vetted(encounter) and self.characters and not self.is_bound:
            usual = self.get_initial_for_field(self.fields["character"], "character")
            keys = sorted(self.characters, key=lambda key: key != usual)
            fit = (key for key in keys if not why_unfit(encounter, self.characters[key]))
            self.initial["character"] = next(fit, keys[0])

    @property
    def consents(self) -> bool:
        return bool(self.cleaned_data.get("accepts_death"))


class TermsForm(forms.ModelForm[Encounter]):
    opponent = PlayerField(
        required=False, help_text="A player's name. Leave it empty to get a link for anyone."
    )
    referee = PlayerField(
        required=False,
        help_text="A player who can make rulings with a reason, or answer with an NPC.",
    )
    arena = forms.ModelChoiceField(
        Arena.objects.none(),
        label="Arena",
        required=False,
        empty_label="None",
        help_text="Its rows and attempts are used, unless you change those below.",
    )

    field_order = ["opponent", "stakes"]

    class Meta:
        model = Encounter
        fields = ["stakes", "visibility", "group", "time_limit", "waits_for_scenes", "typed_rolls"]
        labels = {
            "visibility": "Who may watch and read the log",
            "time_limit": "Time for each move",
            "waits_for_scenes": "Wait for scenes",
            "typed_rolls": "Players type in their rolls",
        }
        help_texts = {
            "stakes": "What is fought over, in up to 300 characters.",
            "group": GROUP_HELP,
            "time_limit": "When it runs out, the waiting player decides what happens.",
            "waits_for_scenes": "The next round opens only when everyone has written this one.",
            "typed_rolls": "For dice rolled in a game or a chat. Nobody can check those.",
        }

    def __init__(
        self, *args: Any, user: User, system: AnySystem | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        arena = self.fields["arena"]
        assert isinstance(arena, forms.ModelChoiceField)
        arena.queryset = user.arenas.all()
        if not (system and system.key == Arena.ruleset and arena.queryset.exists()):
            del self.fields["arena"]
        if not (system and system.typed_die):
            del self.fields["typed_rolls"]
        if system and (seats := seats_under(system))[-1] > 2:
            del self.fields["opponent"]
            self.fields["most_seats"] = forms.IntegerField(
                label="Seats",
                widget=forms.Select(choices=[(n, n) for n in seats]),
                min_value=seats[0],
                max_value=seats[-1],
                initial=seats[-1],
                required=False,
                help_text="One link fills them. With more than two, you start when you like.",
            )
        groups = Group.objects.filter(members=user)
        group, visibility = self.fields["group"], self.fields["visibility"]
        assert isinstance(group, forms.ModelChoiceField)
        assert isinstance(visibility, forms.ChoiceField)
        group.queryset, group.empty_label = groups, "None"
        visibility.required = False
        if not groups:
            del self.fields["group"]
            visibility.choices = [c for c in Visibility.choices if c[0] != Visibility.GROUP]

    def preset(self, system: AnySystem, linked: dict[str, Any], *, as_drawn: bool) -> Preset:
        """The group's default rules, under those of a link, under the arena's."""
        group, arena = (self._picked(name, as_drawn) for name in ("group", "arena"))
        return Preset.of_group(group, system.key, over=linked | (arena.options if arena else {}))

    def _picked(self, name: str, as_drawn: bool) -> Any:
        if name not in self.fields:
            return None
        try:
            return self.fields[name].clean(self[name].initial if as_drawn else self[name].data)
        except forms.ValidationError:
            return None

    def clean_visibility(self) -> str:
        return str(self.cleaned_data["visibility"] or Visibility.PRIVATE)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("visibility") == Visibility.GROUP and not data.get("group"):
            self.add_error("visibility", "Choose the group whose members may watch.")
        if data.get("opponent") == self.user:
            self.add_error("opponent", "You can't challenge yourself.")
        return data

    def encounter(
        self, system: AnySystem, options: dict[str, Any], house_rules: Edition | None = None
    ) -> Encounter:
        """The table that these terms describe, not yet saved."""
        encounter = self.save(commit=False)
        encounter.ruleset, encounter.options = system.key, options
        encounter.house_rules = house_rules
        encounter.most_seats = self.cleaned_data.get("most_seats") or seats_under(system)[-1]
        encounter.arena = str(self.cleaned_data.get("arena") or "")
        encounter.invited, encounter.gm = (
            self.cleaned_data.get("opponent"),
            self.cleaned_data["referee"],
        )
        return encounter
