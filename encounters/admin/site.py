"""The GM's panel: an admin site that any account may enter, in the product's own templates."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, include, path

from encounters.models import Status
from encounters.models.fields import is_stored
from encounters.models.hunts import HUNT, Hunt, Monster, gm_systems
from encounters.people import User, account
from encounters.table.systems import offered_to, require_usable, run_by_a_gm
from rulesets import registry
from rulesets.engine.runner import AnySystem

SECTIONS = {"hunt": "Tables", "monster": "Bestiary", "npc": "NPCs", "arena": "Arenas"}


def ready_made(user: User | None = None) -> dict[str, Any]:
    """For a page: the hunt's monsters, and then each other system with its foes."""
    systems = run_by_a_gm(offered_to(user)).values()
    others = [(s, Monster.ready_made(s)) for s in systems if s.key != HUNT]
    return {"ready_made": Monster.ready_made(), "other_systems": others}


def system_asked_for(request: HttpRequest) -> AnySystem:
    """For a new table or monster. It is the hunt, unless the address names another with a GM."""
    return gm_system(account(request), request.GET.get("system", "")) or registry.find(HUNT)


def gm_system(user: User, key: str) -> AnySystem | None:
    """Refuses a stored rulebook that they may not use."""
    require_usable(user, key)
    return (run_by_a_gm([registry.find(key)]) if is_stored(key) else gm_systems()).get(key)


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
        sections = {f"gm:encounters_{key}_changelist": name for key, name in SECTIONS.items()}
        asked_for = [system_asked_for(request)] if "system" in request.GET else []
        systems = run_by_a_gm(offered_to(account(request), *asked_for))
        return {"sections": sections, "gm_systems": systems.values()}

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        hunts = self.get_model_admin(Hunt).get_queryset(request)
        context = self.each_context(request) | {
            "hunts": hunts.filter(status__in=[Status.OPEN, Status.RUNNING])[:10],
            **ready_made(account(request)),
        }
        return TemplateResponse(request, self.index_template, context)


panel = Panel(name="gm")
