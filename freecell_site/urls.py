from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation

from freecell_site.admin import front_page
from freecell_site.serving import errors, monitoring, offline
from freecell_site.serving.schema import SchemaOnce

# Admins sign in on the site's own page, under its rate limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = f"{settings.SITE_NAME} admin"

urlpatterns = [
    path("", include("games.play.urls")),
    path("", include("games.learning.urls")),
    path("", include("games.scores.urls")),
    path("", include("games.races.urls")),
    path("", include("games.players.urls")),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", front_page),
    path("admin/", admin.site.urls),
    path(
        "api/v1/schema/", SpectacularJSONAPIView.as_view(generator_class=SchemaOnce), name="schema"
    ),
    path(
        "api/v1/docs/",
        SpectacularSwaggerSplitView.as_view(
            template_name="reference.html", content_negotiation_class=DefaultContentNegotiation
        ),
        name="reference",
    ),
    path("service-worker.js", offline.service_worker),
    path("healthz", monitoring.health),
    path("metrics", monitoring.metrics),
    path(
        "manifest.webmanifest",
        TemplateView.as_view(
            template_name="manifest.webmanifest", content_type="application/manifest+json"
        ),
        name="manifest",
    ),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = errors.too_many_requests
handler500 = errors.server_error
