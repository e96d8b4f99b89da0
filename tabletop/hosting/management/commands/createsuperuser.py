from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from tabletop.hosting import database
from tabletop.hosting.presence import require_a_site


class Command(createsuperuser.Command):
    help = "Makes an account for the site's operator, who may use /admin/."

    def execute(self, *args: Any, **options: Any) -> Any:
        with database.explained_errors():
            require_a_site()
        return super().execute(*args, **options)
