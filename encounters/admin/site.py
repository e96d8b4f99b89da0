"""The GM's panel: an admin site that any account may enter, in the product's own templates."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, include, path

from encounters.models import Status
from encounters.models.hunts import Hunt, Monster

SECTIONS = {"hunt": "Hunts", "monster": "Bestiary", "npc": "NPCs", "arena": "Arenas"}


class Panel(admin.AdminSite):
    index_template = "gm/index.html"

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return login_required(super().admin_view(view, cacheable))

    def get_urls(self) -> list[URLResolver | URLPattern]:
        """Without the stock autocomplete and "view on site", which look up anybody's rows."""
        return [
            path("", self.admin_view(self.index), name="index"),
            *(
                path(f"{model._meta.model_name}s/", include(model_admin.urls))
                for model, model_admin in self._registry.items()
            ),
        ]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {"sections": {f"gm:encounters_{k}_changelist": v for k, v in SECTIONS.items()}}

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        hunts = self.get_model_admin(Hunt).get_queryset(request)
        context = self.each_context(request) | {
            "hunts": hunts.filter(status__in=[Status.OPEN, Status.RUNNING])[:10],
            "ready_made": Monster.ready_made(),
        }
        return TemplateResponse(request, self.index_template, context)


panel = Panel(name="gm")
