from django.apps import AppConfig


class BuilderConfig(AppConfig):
    name = "builder"

    def ready(self) -> None:
        # For their receivers.
        from . import belongings  # noqa: F401
        from .actions import drafts  # noqa: F401
        from .playtests import queue  # noqa: F401
