from django.urls import include, path

from encounters.views import console, rule_changes, scoring

routes = [
    path("undo/", console.undo, name="undo"),
    path("powers/<slug:power>/", console.use_power, name="use-power"),
    path("add-monster/", console.add_monster, name="add-monster"),
    path("change-rules/", rule_changes.change_rules, name="rules"),
    path("typed-rolls/", console.typed_rolls, name="typed-rolls"),
    path("hand-over/", console.hand_over, name="hand-over"),
    path("remove/", console.remove_hunter, name="remove-hunter"),
    path("answer-for-the-rest/", console.answer_for_the_rest, name="answer-for-the-rest"),
    path("seal-the-usual/", scoring.seal_the_usual, name="seal-the-usual"),
    path("rolls/", scoring.enter, name="rolls"),
    path("seats/<int:seat>/", console.seat_powers, name="seat"),
    path("seats/<int:seat>/question/", console.question, name="question"),
    path("seats/<int:seat>/act-for/", console.act_for, name="act-for"),
    path("seats/<int:seat>/skip/", console.skip, name="skip"),
    path("seats/<int:seat>/admit/", console.admit, name="admit"),
    path("seats/<int:seat>/turn-away/", console.turn_away, name="turn-away"),
]

urlpatterns = [path("tables/<slug:code>/console/", include((routes, "console")))]
