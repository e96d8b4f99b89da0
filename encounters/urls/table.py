from django.urls import path

from encounters.views import following, melees, play, table

urlpatterns = [
    path("seats/<int:seat>/choose/", play.choose, name="choose"),  # first, as the commonest
    path("", table.page, name="table"),
    path("live/", table.live, name="table-live"),
    path("follow/", following.follow, name="table-follow"),
    path("call-off/", play.call_off, name="call-off"),
    path("seats/<int:seat>/confirm/", play.confirm, name="confirm"),
    path("seats/<int:seat>/orders/", play.give_orders, name="orders"),
    path("seats/<int:seat>/yield/", play.yield_fight, name="yield"),
    path("seats/<int:seat>/draw/", play.offer_draw, name="offer-draw"),
    path("seats/<int:seat>/no-draw/", play.refuse_draw, name="refuse-draw"),
    path("seats/<int:seat>/rematch/", play.rematch, name="rematch"),
    path("seats/<int:seat>/team/", melees.pick_team, name="melee-team"),
    path("seats/<int:seat>/stand-up/", melees.leave, name="melee-leave"),
    path("seats/<int:seat>/unseat/", melees.remove, name="melee-remove"),
    path("begin/", melees.start, name="melee-start"),
    path("fault/undo/", play.undo_fault, name="fault-undo"),
    path("fault/end/", play.end_at_fault, name="fault-end"),
]
