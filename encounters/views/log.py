from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from encounters.viewers import Viewer


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    viewer = Viewer.of(request, code)
    page = Paginator(viewer.entries.readable(), 100).get_page(request.GET.get("page"))
    context = {"viewer": viewer, "encounter": viewer.encounter, "page": page}
    return render(request, "encounters/log/page.html", context | {"entries": viewer.read(page)})
