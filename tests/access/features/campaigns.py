"""The guest plays in the campaign's party, and the spectator is in its group."""

from tests.access.rules import GM, GUEST, IN_THE_GROUP, form, get, post
from tests.access.staleness import edit

READERS = IN_THE_GROUP | GUEST
TERMS = {"name": "The Short Fen", "carries": "rested"}
ITEM = {"kind": "item", "text": "A lantern"}

RULES = [
    *(
        get(f"campaign{page}", READERS)
        for page in ("", "-member", "-story", "-markdown", "-bbcode")
    ),
    *form("group-campaign", GM, data=TERMS),
    *form("campaign-edit", GM, data=TERMS),
    post("campaign-delete", GM),
    get("campaign-roster", GM),
    post("campaign-open", GM, data={"monster": "ready:Cinder Imp"}),
    post("campaign-add", GM, data=lambda world: {"table": world.tables["hunt"]}),
    post("campaign-take-out", GM, data=lambda world: {"chapter": world.chapter.pk}),
    post("campaign-member-award", GM, data=ITEM),
    post("campaign-member-heal", GM, data=lambda world: {"chapter": world.chapter.pk}),
    post("campaign-member-merge", GM, data=lambda world: {"other": world.twin.pk}),
    post("campaign-member-out", GM),
    *form("campaign-award-edit", GM, data=ITEM),
    post("campaign-award-remove", GM),
    get("recap", READERS, "finished hunt"),
    post("next-hunt", GM, "finished hunt"),
    *form("chapter-first", GM, "hunt", TERMS),
    post("chapter-seat", GM, "lobby", lambda world: {"member": world.absentee.pk}),
    *form("chapter-award", GM, "finished hunt", lambda w: ITEM | {"members": w.party_member.pk}),
]

STAMPED = {
    "campaign-edit": edit("gm", "campaign", "Name is now", data={"name": "Flint"}, name="Other"),
    "campaign-award-edit": edit("gm", "award", "Text is now", data={"text": "Flint"}, text="Ash"),
}
MAKE_SOMETHING = {
    *("group-campaign", "chapter-first", "campaign-open", "next-hunt"),
    *("campaign-member-award", "chapter-award"),
}
SAY_IT_ALL = {
    *("campaign-delete", "campaign-add", "campaign-take-out", "chapter-seat"),
    *("campaign-member-heal", "campaign-member-merge", "campaign-member-out"),
    "campaign-award-remove",
}
