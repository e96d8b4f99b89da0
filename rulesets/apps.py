from django.apps import AppConfig
from django.conf import settings

from .lab.solver import shelf


class RulesetsConfig(AppConfig):
    name = "rulesets"
    verbose_name = "Rules"

    def ready(self) -> None:
        shelf.keep_in(getattr(settings, "PLAYBOOKS_DIR", None))
