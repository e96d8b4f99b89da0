from importlib import import_module

from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        for receivers in ("actions.following", "belongings", "rosters"):
            import_module(f"campaigns.{receivers}")
