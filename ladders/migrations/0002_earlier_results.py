from typing import Any

from django.db import migrations
from django.db.models import Max, Q


def put_on_ladders(apps: Any, schema_editor: Any) -> None:
    """The contests that groups have already counted."""
    bouts = apps.get_model("ladders", "Bout")
    steps = Q(entries__kind__in=["began", "answered", "commanded"])
    tables = (
        apps.get_model("encounters", "Encounter")
        .objects.filter(status="finished", counts_in_group=True, group__isnull=False)
        .exclude(ruleset="hunt")
        .annotate(ended_at=Max("entries__created_at", filter=steps))
        .values_list("pk", "ended_at")
    )
    for pk, ended_at in tables:
        seats = (
            apps.get_model("encounters", "Seat").objects.filter(encounter=pk).exclude(outcome="")
        )
        players = {
            seat.user_id or seat.name
            for seat in seats
            if seat.holder == "account" and (seat.character_id or seat.former_character)
        }
        if len(players) == len(seats) and len({seat.side or seat.name for seat in seats}) > 1:
            bouts.objects.create(encounter_id=pk, ended_at=ended_at)


class Migration(migrations.Migration):
    dependencies = [("ladders", "0001_initial")]

    operations = [migrations.RunPython(put_on_ladders, migrations.RunPython.noop)]
