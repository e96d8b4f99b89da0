from django.urls import include, path

from tabletop.accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("password/reset/", views.reset_password, name="account_reset_password"),
    path("", include("allauth.urls")),
]
