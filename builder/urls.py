from django.urls import include, path

urlpatterns = [
    path("", include("builder.editor.urls")),
]
