from html import unescape

from django.contrib.auth import get_user

PASSWORD = "seven sealed choices"


def sign_up(client, name, password=PASSWORD, **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": password} | fields)


def sign_in(client, name, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": name, "password": password}, **extra)


def who(client):
    return get_user(client).username


def words(response):
    return unescape(response.content.decode())
