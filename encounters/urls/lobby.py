from django.urls import include, path

from encounters.views import lobby, parties

at_the_table = [
    path("lobby/add/", lobby.add_hunter, name="lobby-add"),
    path("lobby/seat/", parties.seat, name="lobby-seat"),
    path("lobby/characters/", parties.find, name="lobby-find"),
    path("seats/<int:seat>/take-over/", parties.take_over, name="take-over"),
    path("lobby/seats/<int:seat>/remove/", lobby.remove, name="lobby-remove"),
    path("lobby/seats/<int:seat>/leave/", lobby.leave, name="lobby-leave"),
    path("lobby/revoke/", lobby.revoke_link, name="lobby-revoke"),
    path("lobby/monster-hp/", lobby.set_monster_hp, name="lobby-monster-hp"),
    path("lobby/start/", lobby.start, name="lobby-start"),
    path("lobby/call-off/", lobby.call_off, name="lobby-call-off"),
    path("keep-seat/", lobby.claim, name="keep-seat"),
]

urlpatterns = [
    path("join/<slug:key>/", lobby.join, name="join"),
    path("tables/<slug:code>/", include(at_the_table)),
]
