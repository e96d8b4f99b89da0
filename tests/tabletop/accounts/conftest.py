import pytest

from tests.tabletop.accounts.visits import PASSWORD


@pytest.fixture
def ana(django_user_model):
    return django_user_model.objects.create_user("Ana", password=PASSWORD)


@pytest.fixture
def mail(settings, mailoutbox):
    settings.MAIL_ENABLED = True
    settings.PUBLIC_URL = "https://duels.example.org"
    return mailoutbox
