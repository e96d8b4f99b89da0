from importlib import import_module

from django.apps import AppConfig

from rulesets import registry


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        from .models.rulebooks import stored_system

        registry.add_source(stored_system)
        import_module("encounters.models.lookups")
        for receivers in ("deaths", "partings"):
            import_module(f"encounters.actions.{receivers}")
