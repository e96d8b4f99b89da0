from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from encounters.models import Encounter, Group, Status
from encounters.models.fields import validate_one_line
from encounters.models.hunts import Monster
from encounters.people import User
from encounters.table.systems import offered_to, run_by_a_gm

from .models import AWARD_LENGTH, Campaign, Chapter, Kind, PartyMember

TABLES_OFFERED = 20


class CampaignForm(forms.ModelForm[Campaign]):
    class Meta:
        model = Campaign
        fields = ["name", "carries"]
        widgets = {"name": forms.TextInput({"dir": "auto"}), "carries": forms.RadioSelect}
        help_texts = {
            "carries": "Whoever fell comes back with 1 HP. A rest gives back half of what is "
            "missing, and ends debuffs that wear off. Notes, wounds and items always stay."
        }


class FirstChapterForm(CampaignForm):
    """For a campaign that starts from a table."""

    group = forms.ModelChoiceField(
        Group.objects.none(), required=False, empty_label="A new group, of the same name"
    )

    def __init__(self, *args: Any, groups: QuerySet[Group], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["group"]
        field.queryset = groups


class MonsterForm(forms.Form):
    monster = forms.ChoiceField(label="Against")

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        shelves = [("Bestiary", {str(m.pk): m for m in Monster.objects.usable_by(user)})]
        for system in run_by_a_gm(offered_to(user)).values():
            shelves.append((system.name, Monster.ready_made(system)))
        self._monsters = {key: m for _, shelf in shelves for key, m in shelf.items()}
        field: Any = self.fields["monster"]
        field.choices = [
            (title, [(key, monster.name) for key, monster in shelf.items()])
            for title, shelf in shelves
            if shelf
        ]

    def clean_monster(self) -> Monster:
        return self._monsters[self.cleaned_data["monster"]]


def spare_tables(user: User, campaign: Campaign) -> list[Encounter]:
    """The latest that they run which could be its next chapter."""
    theirs = user.tables_run.values("pk").union(user.tables_co_run.values("pk"))
    tables = (
        Encounter.objects.filter(pk__in=theirs, quarries__isnull=False)
        .filter(
            Q(status__in=[Status.RUNNING, Status.FINISHED])
            | Q(status=Status.OPEN, group=campaign.group)
        )
        .exclude(chapter__in=Chapter.objects.standing())
    )
    return list(tables.defer("fight").distinct().order_by("-pk")[:TABLES_OFFERED])


class TextForm(forms.Form):
    text = forms.CharField(
        label="What it is",
        max_length=AWARD_LENGTH,
        validators=[validate_one_line],
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )


class AwardForm(TextForm):
    kind = forms.ChoiceField(choices=Kind.choices, initial=Kind.ITEM)

    field_order = ["kind", "text"]


class SpoilsForm(AwardForm):
    """One award, for any of those who came."""

    members = forms.TypedMultipleChoiceField(
        label="For",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick whoever it is for."},
    )

    def __init__(self, *args: Any, members: Sequence[PartyMember], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._members = {member.pk: member for member in members}
        field: Any = self.fields["members"]
        field.choices = {member.pk: member.name for member in members}

    def clean_members(self) -> list[PartyMember]:
        return [self._members[pk] for pk in dict.fromkeys(self.cleaned_data["members"])]
