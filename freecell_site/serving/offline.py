"""The service worker, with the pages that it shows when the server cannot be reached."""

import json
import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page

from freecell_site.context import site
from freecell_site.serving.bundling import LOADED_LATER, without_comments
from freecell_site.serving.middleware import CONTENT_POLICY
from games.play.views import table_context
from games.players.preferences import Preferences


@cache_control(private=True, no_cache=True)
@conditional_page
def service_worker(request: HttpRequest) -> HttpResponse:
    """The pages are part of the script, so a device has them and their files from one release.

    They are rendered without the request, and so hold nothing of any player.
    Each language has its own address, so a page in a new language installs a new worker.
    """
    asked = request.GET.get("language", "")
    translation.activate(asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE)
    table = table_context(Preferences(), offline=True)
    pages = {
        "table": render_to_string("play/table.html", table | site(request)),
        "other": render_to_string("offline.html", {"boot": {"offline": True}} | site(request)),
    }
    named = re.findall(rf'"({re.escape(settings.STATIC_URL)}[^"#]+)', "".join(pages.values()))
    release = {
        "name": settings.STATIC_URL,
        "files": sorted({*named, *(settings.STATIC_URL + name for name in LOADED_LATER)}),
        "pages": pages,
        "policy": CONTENT_POLICY,
    }
    source = (settings.FRONTEND / "static/js/worker/offline.js").read_text()
    script = (
        f"self.release = {json.dumps(release, ensure_ascii=False)};\n{without_comments(source)}"
    )
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
