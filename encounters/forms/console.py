"""The console's forms. Those for the GM's powers are generated from the system's commands."""

import inspect
import re
import zlib
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from encounters.actions.handovers import is_npc
from encounters.models import Holder, Seat
from encounters.models.fields import validate_one_line
from encounters.refusals import Refused
from encounters.table.viewers import Viewer
from rulesets.engine.contract import BENCHED, Card, Command
from rulesets.engine.contract.shapes import Shape, shape_of
from rulesets.engine.named import names_of
from rulesets.forms import StructForm
from rulesets.forms.offers import offer
from rulesets.lab.bots import LEVELS

from .challenges import PlayerField
from .errors import cleaned
from .widgets import Lines

REASON_LENGTH = 300
SEAT_KEYS = ("seat", "seats", "target")


def reason_field(*, required: bool = True) -> forms.CharField:
    return forms.CharField(
        label="Reason" if required else "Reason (optional)",
        help_text="Everyone sees it in the log.",
        max_length=REASON_LENGTH,
        required=required,
        validators=[validate_one_line],
    )


def read_seen(request: HttpRequest) -> int:
    """The last log entry that the page showed. A live page's header is newer than its form."""
    seen = request.headers.get("Tabletop-Seen") or str(request.POST.get("seen", ""))
    if not (match := re.fullmatch(r"(?:[0-9]{1,9} )?([0-9]{1,9})", seen)):
        raise Refused("That form doesn't say how much of the log it had seen. Reload the page.")
    return int(match[1])


class ConsoleForm(forms.Form):
    """A form that a live update may draw again at any moment."""

    template_name = "rulesets/widgets/form.html"

    key: str  # in the ids of its inputs
    title: str
    help: str
    whose = ""  # sets apart the ids of a form on a seat's card

    @property
    def html_id(self) -> str:
        return f"{self.key}{self.whose}"

    def put_on_card(self, seat: int | str) -> None:
        """There it is for one seat, and is drawn only when asked for."""
        self.whose = f"-{zlib.crc32(str(seat).encode()):x}"
        self.auto_id, self.initial["seat"] = f"{self.html_id}-%s", seat
        self.fields["seat"].widget = forms.HiddenInput()

    def keep_typing(self) -> None:
        """Have htmx keep each input, except a menu whose choices have changed."""
        self.auto_id = f"{self.key}-%s"
        for name, field in self.fields.items():
            choices = zlib.crc32(repr(getattr(field, "choices", "")).encode())
            field.widget.attrs |= {"id": f"{self.key}-{name}-{choices:x}", "hx-preserve": True}

    def require_valid(self) -> dict[str, Any]:
        return cleaned(self)


class PowerForm(ConsoleForm, StructForm):
    def __init__(
        self,
        viewer: Viewer,
        kind: type[Command],
        data: QueryDict | None = None,
        *,
        card: Card | None = None,
    ) -> None:
        super().__init__(kind, data)
        encounter = viewer.encounter
        offer(self, names_of(encounter.system.read_options(encounter.options)))
        parts = shape_of(kind).parts
        self.key = str(kind.__struct_config__.tag)
        self.help = inspect.getdoc(kind) or ""
        initials = {part.label.lower(): part.label for part in parts if part.label.isupper()}
        title = " ".join(initials.get(word, word) for word in self.key.split("_"))
        self.title = title[0].upper() + title[1:]
        for part in parts:
            if part.key in SEAT_KEYS:
                self.fields[part.key] = _seat_field(viewer, part)
            elif part.required and len(part.values) == 1:
                self.initial[part.key] = part.values[0]
            elif part.kind == "str" and (part.max_length or 0) > REASON_LENGTH:
                self.fields[part.key].widget = Lines(rows=3)
        # The GM's own words need no other reason.
        has_words = any(part.kind == "str" and part.key not in SEAT_KEYS for part in parts)
        if not has_words:
            self.fields["reason"] = reason_field(required=encounter.system.is_refereed)
        if card:
            self._suit(card)
        else:
            self.keep_typing()

    def _suit(self, card: Card) -> None:
        self.put_on_card(card.seat)
        if self.key == "bench" and BENCHED in card.tags:
            self.title, self.initial["benched"] = "Bring back", False
        if self.key == "bench":
            self.fields["benched"].widget = forms.HiddenInput()
        for field in self.fields.values():
            if self.key.startswith("lift_") and isinstance(field.widget, forms.Select):
                held = {tag.partition(" (")[0] for tag in card.tags}
                choices = field.widget.choices
                field.widget.choices = [pair for pair in choices if pair[1] in held] or choices

    @property
    def command(self) -> dict[str, Any]:
        self.require_valid()
        return {"command": self.key, **self.value}


def _seat_field(viewer: Viewer, part: Shape) -> forms.Field:
    side = part.extra.get("side")
    cards = [card for card in viewer.cards if side in (None, card.side)]
    names = sorted((card.seat for card in cards), key=str.casefold)
    choices = [(name, name) for name in names]
    words: dict[str, Any] = {"label": part.label, "required": part.required}
    if part.kind == "list":
        ticks = forms.CheckboxSelectMultiple({"class": "sheet-ticks"})
        return forms.MultipleChoiceField(choices=choices, widget=ticks, **words)
    if part.optional or len(names) > 1:
        choices.insert(0, ("", part.extra.get("blank", "—")))
    return forms.TypedChoiceField(choices=choices, empty_value=None, **words)


class UndoForm(ConsoleForm):
    reason = reason_field(required=False)


class RemovalForm(ConsoleForm):
    key = "remove_hunter"

    seat = forms.TypedChoiceField(coerce=int)
    reason = reason_field(required=False)

    def __init__(
        self, viewer: Viewer, data: QueryDict | None = None, *, seat: Seat | None = None
    ) -> None:
        super().__init__(data)
        field = self.fields["seat"]
        assert isinstance(field, forms.ChoiceField)
        fight, player, _ = viewer.encounter.system.nouns
        self.title, field.label = f"Remove {player}", player.capitalize()
        self.help = (
            f"Put a {player} out of the {fight}. They don't share in a win, anything that they "
            "have sealed is dropped, and their player can no longer post."
        )
        hunters = [each for each in viewer.seats if each.in_fight and not is_npc(each)]
        field.choices = [("", "—"), *((str(s.pk), f"{s.name} ({s.played_by})") for s in hunters)]
        if seat:
            self.put_on_card(seat.pk)


class HandoverForm(ConsoleForm):
    key = "hand_over"
    title = "Hand over"
    help = (
        "Change who plays a seat. A choice already sealed for it is still played, unless the new "
        "holder replaces it. A stand-in's result stays off the character's record."
    )

    seat = forms.TypedChoiceField(coerce=int)
    to = forms.ChoiceField(label="Give it to")
    account = PlayerField(label="The account's name", required=False)

    def __init__(
        self, viewer: Viewer, data: QueryDict | None = None, *, seat: Seat | None = None
    ) -> None:
        super().__init__(data)
        is_refereed = viewer.encounter.system.is_refereed
        seats = [
            s for s in viewer.seats if s.in_fight and (not is_refereed or s.holder == Holder.GM)
        ]
        takers = [("gm", "The GM"), ("bot", "A bot")]
        takers += [(level, f"A bot: {level}") for level in LEVELS]
        if not (is_refereed or (seat and seat.is_foe)):
            takers += [("back", "Its own player again"), ("account", "An account, by name")]
            takers += [(str(s.pk), f"{s.name}'s player") for s in viewer.seats if s.is_player]
        menus = {"seat": [(str(s.pk), f"{s.name} ({s.played_by})") for s in seats], "to": takers}
        for name, choices in menus.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [("", "—"), *choices]
        if seat:
            self.put_on_card(seat.pk)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("to") == "account" and "account" in data and not data["account"]:
            self.add_error("account", "Say whose account.")
