import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from django.urls import reverse

from encounters.actions import posts
from encounters.models import Post
from tests import tables
from tests.factories import UserFactory
from tests.writing import say

pytestmark = pytest.mark.django_db


def test_the_operator_hides_a_post_with_the_right_to_change_posts():
    ana, _ = tables.duel()
    post, staff, client = say(ana, "Spam"), UserFactory(is_staff=True), Client()
    client.force_login(staff)
    url = reverse("admin:encounters_post_changelist")
    hide = {"action": "hide", "_selected_action": post.pk}

    staff.user_permissions.add(Permission.objects.get(codename="view_post"))
    assert "Spam" in client.post(url, hide, follow=True).text
    staff.user_permissions.add(Permission.objects.get(codename="change_post"))
    assert "Spam" not in client.post(url, hide, follow=True).text
    assert "Spam" not in client.get(reverse("admin:encounters_post_change", args=[post.pk])).text
    assert "hidden by the site&#x27;s operator" in ana.client.get(ana.url("log")).text
    assert posts.hider_of(ana.viewer, Post.objects.get()) is None


def test_the_operator_neither_rewrites_a_post_nor_filters_on_its_columns(admin_client):
    post = say(tables.duel()[0])
    listing = reverse("admin:encounters_post_changelist")
    assert post.text in admin_client.get(listing, {"is_hidden__exact": 0}).text
    assert admin_client.get(listing, {"guest_key__startswith": "a"}).status_code == 400
    for page in "add/", f"{post.pk}/change/", f"{post.pk}/delete/":
        assert admin_client.post(listing + page, {"post": "yes"}).status_code == 403
