from django.urls import path

from encounters.views import challenges, characters, home, matches, rules

urlpatterns = [
    path("", home.home, name="home"),
    path("characters/", characters.index, name="characters"),
    path("characters/new/<slug:ruleset>/", characters.create, name="character-new"),
    path("characters/new/<slug:ruleset>/starter/", characters.take_starter, name="starter"),
    path("characters/new/<slug:ruleset>/figures/", characters.figures, name="figures"),
    path("characters/<int:pk>/", characters.detail, name="character"),
    path("characters/<int:pk>/edit/", characters.edit, name="character-edit"),
    path("characters/<int:pk>/copy/", characters.copy, name="character-copy"),
    path("characters/<int:pk>/retire/", characters.retire, name="character-retire"),
    path("characters/<int:pk>/delete/", characters.delete, name="character-delete"),
    path("kept-rules/<str:token>/", rules.kept_rules, name="rules-kept"),
    path("portraits/<slug:name>.webp", characters.portrait, name="portrait"),
    path("challenges/new/", challenges.choose_system, name="challenge-systems"),
    path("challenges/new/<slug:ruleset>/", challenges.issue, name="challenge-new"),
    path("challenges/<slug:key>/", challenges.invitation, name="challenge"),
    path("challenges/<slug:key>/decline/", challenges.decline, name="challenge-decline"),
    path("groups/<slug:code>/matches/new/", matches.choose_system, name="match-systems"),
    path("groups/<slug:code>/matches/new/<slug:ruleset>/", matches.make, name="match-new"),
    path("tables/<slug:code>/seats/<int:seat>/instead/", matches.send_instead, name="instead"),
]
