"""A character's campaign, notes, wounds and items, as columns of a roster."""

import csv
import io
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.dispatch import receiver

from encounters.models import Character, Holder
from encounters.people import User
from encounters.rosters.annexes import Amendment, Annex, BadCell, annexing
from encounters.rosters.cells import DASHES
from encounters.rosters.lines import name_key
from encounters.rosters.text import defused, fold, quoted
from rulesets import registry
from rulesets.engine.contract.shapes import Shape
from rulesets.engine.text import listed

from .actions import awards
from .forms import TextForm
from .models import AWARD_LENGTH, Campaign, Kind, PartyMember
from .party import with_awards

CAMPAIGN = "campaign"
_KEYS = {Kind.NOTE: "campaign_notes", Kind.WOUND: "wounds", Kind.ITEM: "items"}


@receiver(annexing)
def _annex(owner: User, ruleset: str, taken: Collection[str], **kwargs: Any) -> Annex | None:
    """Those who have nothing to do with a campaign keep their plain roster."""
    if registry.find(ruleset).is_refereed or CAMPAIGN in taken:
        return None
    annex = _Columns(owner, ruleset, taken)
    return annex if annex.run or annex.own else None


class _Columns(Annex):
    def __init__(self, owner: User, ruleset: str, taken: Collection[str]) -> None:
        self.owner, self.keys = owner, _keys(taken)
        self.columns = {
            key: Shape("str", key=key, default="", max_length=awards.MOST_HELD * (AWARD_LENGTH + 2))
            for key in (CAMPAIGN, *self.keys.values())
        }
        members = with_awards(PartyMember.objects.filter(ruleset=ruleset)).select_related(
            "campaign", "character"
        )
        self.run = list(Campaign.objects.run_by(owner))
        self.own = list(members.filter(character__owner=owner).order_by("-campaign_id"))
        self.others = members.filter(campaign__in=self.run).exclude(character__owner=owner)

    def values_of(self, character: Character) -> dict[str, Any]:
        """Those of its latest campaign."""
        member = next(iter(self._memberships(character)), None)
        return _cells(member, self.keys)

    def amend(self, character: Character, cells: Mapping[str, Any]) -> Amendment:
        memberships, named = self._memberships(character), name_key(cells.get(CAMPAIGN, ""))
        for member in memberships:
            if named in ("", *DASHES, name_key(member.campaign.name)):
                return self._amendment(member, cells)
        if named not in ("", *DASHES):
            campaign = self._called(cells[CAMPAIGN])
        elif not any(self._read(cells).values()):
            return Amendment()
        elif len(self.run) == 1:
            [campaign] = self.run
        else:
            key = next(self.keys[kind] for kind, texts in self._read(cells).items() if texts)
            raise BadCell(key, "Say which campaign this is for, in a column headed “campaign”.")
        newcomer = PartyMember(campaign=campaign, character=character, holder=Holder.GM)
        return self._amendment(newcomer, cells)

    def amend_other(self, name: str, cells: Mapping[str, Any]) -> Amendment | None:
        """A guest, or another player's character, in the campaign that the row names."""
        row = name_key(name), name_key(cells.get(CAMPAIGN, ""))
        if any(_row_of(member) == row for member in self.own):
            return None
        found = [member for member in self.others if _row_of(member) == row]
        if len(found) > 1:
            why = f"Its party has {len(found)} called {quoted(name)}. Edit them on its page."
            raise BadCell(CAMPAIGN, why)
        return self._amendment(found[0], cells) if found else None

    def _memberships(self, character: Character) -> list[PartyMember]:
        return [member for member in self.own if member.character_id == character.pk]

    def _called(self, name: str) -> Campaign:
        found = [campaign for campaign in self.run if name_key(campaign.name) == name_key(name)]
        if len(found) > 1:
            raise BadCell(CAMPAIGN, f"You run {len(found)} called {quoted(name)}. Rename one.")
        if not found:
            names = listed([quoted(campaign.name) for campaign in self.run[:10]])
            hint = f" You run {names}." if names else ""
            raise BadCell(CAMPAIGN, f"You run no campaign called {quoted(name)}.{hint}")
        return found[0]

    def _read(self, cells: Mapping[str, Any]) -> dict[Kind, list[str]]:
        found = {kind: _split(kind, cells[key]) for kind, key in self.keys.items() if key in cells}
        for kind, texts in found.items():
            if len(texts) > awards.MOST_HELD:
                raise BadCell(self.keys[kind], f"One can have up to {awards.MOST_HELD} {kind}s.")
            for text in texts:
                try:
                    TextForm.base_fields["text"].clean(text)
                except ValidationError as error:
                    raise BadCell(self.keys[kind], f"{quoted(text)}: {error.messages[0]}") from None
        return found

    def _amendment(self, member: PartyMember, cells: Mapping[str, Any]) -> Amendment:
        before = _cells(member if member.pk else None, self.keys)
        new = {
            kind: texts
            for kind, texts in self._read(cells).items()
            if sorted(texts) != sorted(_split(kind, before[self.keys[kind]]))
        }
        if new and member.campaign not in self.run:
            return Amendment(
                remark=f"Only the GMs of {quoted(member.campaign)} can change its notes, wounds "
                "and items, so those were ignored."
            )
        after = {self.keys[kind]: _joined(kind, texts) for kind, texts in new.items()}
        after = before | after | {CAMPAIGN: member.campaign.name}
        return Amendment(before, after, partial(awards.match_roster, self.owner, member, new))


def export_party(campaign: Campaign) -> bytes:
    """Guests and other players' characters too. It imports under the party's system."""
    party = with_awards(campaign.party.filter(is_in_party=True)).select_related("character")
    rows = [{"name": _name(member), **_cells(member, _keys(member.sheet))} for member in party]
    headings = dict.fromkeys(["name", *(key for row in rows for key in row)])
    text = io.StringIO()
    writer = csv.DictWriter(text, list(headings))
    writer.writeheader()
    writer.writerows({key: defused(cell) for key, cell in row.items()} for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _keys(taken: Collection[str]) -> dict[Kind, str]:
    """A rulebook's sheet may have wounds or items of its own."""
    return {kind: f"campaign_{key}" if key in taken else key for kind, key in _KEYS.items()}


def _name(member: PartyMember) -> str:
    return member.character.name if member.character else member.name


def _row_of(member: PartyMember) -> tuple[str, str]:
    return name_key(_name(member)), name_key(member.campaign.name)


def _cells(member: PartyMember | None, keys: Mapping[Kind, str]) -> dict[str, str]:
    held = member.held if member else []
    return {CAMPAIGN: member.campaign.name if member else ""} | {
        key: _joined(kind, [award.text for award in held if award.kind == kind])
        for kind, key in keys.items()
    }


def _split(kind: Kind, cell: str) -> list[str]:
    """A line each. On a single line, semicolons part wounds and items, but notes are prose."""
    if "\n" not in cell and fold(cell) in (*DASHES, "none"):
        return []
    pieces = cell.split("\n" if "\n" in cell or kind == Kind.NOTE else ";")
    return [piece.strip() for piece in pieces if piece.strip()]


def _joined(kind: Kind, texts: list[str]) -> str:
    lines = "\n".join(texts)
    return next(c for c in ("; ".join(texts), lines, lines + "\n") if _split(kind, c) == texts)
