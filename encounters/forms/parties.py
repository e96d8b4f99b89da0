from django import forms
from django.http import QueryDict

from encounters.table.parties import Member, last_table, party_of, seatable
from encounters.table.viewers import Viewer

_GONE = "One of those characters has been retired, deleted or taken out of the group. Tick again."


class PartyForm(forms.Form):
    """The characters that were ticked, all that were listed, or the party of the last table."""

    def __init__(self, viewer: Viewer, data: QueryDict) -> None:
        assert viewer.person.user
        self.encounter, self.gm = viewer.encounter, viewer.person.user
        data = data.copy()
        if "everyone" in data:
            data.setlist("characters", str(data["everyone"]).split())
        elif "earlier" in data:
            data.pop("characters", None)
        super().__init__(data)
        self.fields["earlier"] = forms.IntegerField(required=False)
        self.fields["characters"] = forms.ModelMultipleChoiceField(
            seatable(self.encounter, self.gm),
            required="earlier" not in data,
            error_messages={"required": "Tick at least one.", "invalid_choice": _GONE},
        )

    def clean(self) -> None:
        self.party = [Member.of(each) for each in self.cleaned_data.get("characters", ())]
        if "earlier" in self.data:
            earlier = last_table(self.encounter, self.gm)
            if earlier is None or earlier.pk != self.cleaned_data.get("earlier"):
                raise forms.ValidationError("That is no longer your last party. Look again.")
            self.party = party_of(earlier, self.encounter, self.gm)
