from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.deals.admin.forms import ImportForm
from games.deals.importing import jobs, outcomes
from games.deals.models import DealImport
from games.players.models import Player


@admin.register(DealImport)
class ImportAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["source", "started_at", "by", "progress"]
    list_select_related = ["admin"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[DealImport]:
        return super().get_queryset(request).filter(accepted=True)

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def by(self, job: DealImport) -> str:
        return str(job.admin or "The command line, or a deleted account")

    def progress(self, job: DealImport) -> str:
        return f"Finished: {job.total:,}" if job.is_finished else f"{job.done:,} of {job.total:,}"

    # Django's own would hold one transaction, and so every move, while it read the file.
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        if not form.is_valid():
            return self._page(request, "add", title="Add deals", form=form)
        assert isinstance(request.user, Player)
        job = jobs.submit(form.order, form.source, request.user)
        self.log_addition(request, job, f"Deals asked for: {job.total:,}.")
        return redirect("admin:deals_dealimport_change", job.pk)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if not (job := self.get_object(request, object_id)):
            raise Http404
        return self._page(request, "report", title=str(job), job=job, lines=outcomes.report(job))

    def _page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        context = self.admin_site.each_context(request) | {"opts": self.opts} | context
        return render(request, f"admin/deals/dealimport/{name}.html", context)
