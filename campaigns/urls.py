from django.urls import URLPattern, URLResolver, include, path

from .views import campaigns, members, story, tables

_of_a_member = [
    path("", members.page, name="campaign-member"),
    path("award/", members.give, name="campaign-member-award"),
    path("heal/", members.heal, name="campaign-member-heal"),
    path("merge/", members.merge, name="campaign-member-merge"),
    path("out/", members.set_in_party, name="campaign-member-out"),
]
_of_an_award = [
    path("", members.edit_award, name="campaign-award-edit"),
    path("remove/", members.set_held, name="campaign-award-remove"),
]
_of_a_campaign: list[URLPattern | URLResolver] = [
    path("", campaigns.page, name="campaign"),
    path("edit/", campaigns.edit, name="campaign-edit"),
    path("delete/", campaigns.delete, name="campaign-delete"),
    path("chapters/open/", campaigns.open_chapter, name="campaign-open"),
    path("chapters/add/", campaigns.add_chapter, name="campaign-add"),
    path("chapters/take-out/", campaigns.take_out_chapter, name="campaign-take-out"),
    path("story/", story.page, name="campaign-story"),
    path("story.md", story.download, {"format": "md"}, name="campaign-markdown"),
    path("story.bbcode", story.download, {"format": "bbcode"}, name="campaign-bbcode"),
    path("party.csv", campaigns.export_party, name="campaign-roster"),
    path("party/<int:pk>/", include(_of_a_member)),
    path("awards/<int:award_id>/", include(_of_an_award)),
]
_of_a_table = [
    path("recap/", tables.recap, name="recap"),
    path("next/", tables.next_hunt, name="next-hunt"),
    path("campaign/", tables.start_campaign, name="chapter-first"),
    path("campaign/seat/", tables.seat_member, name="chapter-seat"),
    path("campaign/award/", tables.award, name="chapter-award"),
]

urlpatterns = [
    path("campaigns/<slug:code>/", include(_of_a_campaign)),
    path("groups/<slug:code>/campaigns/new/", campaigns.start, name="group-campaign"),
    path("tables/<slug:code>/", include(_of_a_table)),
]
