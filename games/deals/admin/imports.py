from typing import Any

import msgspec
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.deals.admin.forms import ImportForm
from games.deals.importing import jobs, outcomes
from games.deals.importing.previews import Preview
from games.deals.models import DealImport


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

    # Django's own view reads the file inside a transaction, which on SQLite would block moves.
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        assert request.user.pk
        if form.is_valid() and (job_id := form.submit(request.user.pk)):
            return redirect("admin:deals_dealimport_change", job_id)
        return self._page(request, "add", title="Add deals", form=form)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not (self.has_view_permission(request) or self.has_add_permission(request)):
            raise PermissionDenied
        waiting = Q(admin=request.user.pk, preview__isnull=False)
        visible = DealImport.objects.filter(Q(accepted=True) | waiting)
        if not (object_id.isdecimal() and (job := visible.filter(pk=object_id[:30]).first())):
            messages.info(request, "That import was cancelled, or waited too long for an answer.")
            return redirect("admin:deals_dealimport_add")
        if request.method == "POST":
            return self._answer(request, job)
        if job.accepted:
            return self._page(
                request, "report", title=str(job), job=job, lines=outcomes.report(job)
            )
        preview = msgspec.convert(job.preview, Preview)
        return self._page(request, "preview", title=str(job), preview=preview)

    def _answer(self, request: HttpRequest, job: DealImport) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        if "accept" in request.POST:
            if jobs.accept(job):
                self.log_addition(request, job, msgspec.convert(job.preview, Preview).summary)
        elif jobs.cancel(job):
            messages.info(request, "Nothing was added or changed.")
            return redirect("admin:deals_dealimport_add")
        return redirect("admin:deals_dealimport_change", job.pk)

    def _page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        context = self.admin_site.each_context(request) | {"opts": self.opts} | context
        return render(request, f"admin/deals/dealimport/{name}.html", context)
