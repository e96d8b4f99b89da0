"""A campaign whose first chapter is the finished hunt, and another whose first is the lobby."""

from campaigns.actions import awards, campaigns, chapters
from campaigns.models import Award, Campaign
from encounters.models import Holder
from rulesets.engine.contract import Carried, Level


def build(world):
    gm = world.users["gm"]
    world.campaign = Campaign(group=world.group, name="The Long Fen")
    campaigns.start(gm, world.campaign, world.viewer("gm", "finished hunt"))
    world.party_member = ana = world.campaign.party.get(name="Ana")
    [world.chapter] = world.campaign.chapters_in_order()
    for kind, text in ("item", "A wyrm's tooth"), ("wound", "A cracked rib"):
        awards.give(gm, world.campaign, [ana], kind, text, world.chapter)
    world.award, mended = Award.objects.all()
    awards.set_held(gm, mended, is_held=False)
    hurt = Carried({"HP": Level(2, 8)}, {"Poison": None})
    ana.attendance.update(left_with=hurt)
    world.twin = _absentee(world.campaign, "Anna", is_in_party=False)

    other = Campaign(group=world.group, name="The Salt Marsh")
    campaigns.start(gm, other)
    chapters.add(world.viewer("gm", "lobby"), other)
    world.absentee = _absentee(other, "Flint")


def _absentee(campaign, name, **fields):
    sheet = {"role": "tank"}
    return campaign.party.create(name=name, ruleset="hunt", sheet=sheet, holder=Holder.GM, **fields)


def arguments(world):
    ids = {"pk": world.party_member.pk, "award_id": world.award.pk}
    return {"campaign": {"code": world.campaign.code, **ids}}


def pages(world):
    url = world.url
    return {
        "guest": {"campaign": url("campaign"), "recap": url("recap", "finished hunt")},
        "player": {"party member": url("campaign-member"), "story": url("campaign-story")},
        "gm": {
            "start a campaign": url("group-campaign"),
            "start a campaign from a hunt": url("chapter-first", "hunt"),
            "campaign": url("campaign"),
            "edit campaign": url("campaign-edit"),
            "party member": url("campaign-member"),
            "award": url("chapter-award", "finished hunt"),
            "edit award": url("campaign-award-edit"),
        },
    }
