from importlib import import_module

from django.apps import AppConfig


class ApprovalsConfig(AppConfig):
    name = "approvals"

    def ready(self) -> None:
        for module in "gate", "listening", "belongings":
            import_module(f"approvals.{module}")
