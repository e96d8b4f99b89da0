from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session


def test_a_nul_in_a_path_finds_nothing(admin_client):
    kind = ContentType.objects.get_for_model(Session)
    assert admin_client.get(f"/admin/r/{kind.pk}/a%00b/").status_code == 404
