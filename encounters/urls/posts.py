from django.urls import include, path

from encounters.views import posts, rolls

at_a_table = [
    path("posts/", posts.write, name="post-write"),
    path("posts/speakers/", posts.speakers, name="post-speakers"),
    path("posts/<int:pk>/edit/", posts.edit, name="post-edit"),
    path("posts/<int:pk>/hide/", posts.set_hidden, {"is_hidden": True}, name="post-hide"),
    path("posts/<int:pk>/show/", posts.set_hidden, {"is_hidden": False}, name="post-show"),
    path("seats/<int:seat>/pass-scene/", posts.pass_scene, name="scene-pass"),
    path("waive-scene/", posts.waive_scenes, name="scene-waive"),
    path("rolls/", rolls.roll, name="roll"),
    path("rolls/call/", rolls.call, name="roll-call"),
    path("rolls/<int:number>/withdraw/", rolls.withdraw, name="roll-withdraw"),
    path("seats/<int:seat>/rolls/<int:number>/", rolls.answer, name="roll-answer"),
]

urlpatterns = [path("tables/<slug:code>/", include(at_a_table))]
