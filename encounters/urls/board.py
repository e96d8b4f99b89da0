from django.urls import path

from encounters.views import board

urlpatterns = [
    path("board/", board.page, name="board"),
    path("asked/<int:pk>/", board.taker, name="taker"),
    path("asked/<int:pk>/withdraw/", board.withdraw, name="taker-withdraw"),
    path("tables/<slug:code>/takers/", board.choose, name="takers-choose"),
    path("tables/<slug:code>/takers/<int:pk>/approve/", board.approve, name="taker-approve"),
    path("tables/<slug:code>/takers/<int:pk>/turn-down/", board.turn_down, name="taker-turn-down"),
]
