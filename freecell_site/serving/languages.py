"""Picks each page's language, and compiles the catalogues for the server and the client."""

import json
from pathlib import Path

import polib
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from freecell_site.serving.errors import refusal_response
from freecell_site.serving.middleware import Handler
from games.players.identity import session_player
from games.players.language import just_picked, language_of
from games.runtime import api

# The comment on a catalogue's entries that the client needs.
FOR_CLIENT = "client"

_ENGLISH = ("/admin/", "/api/v1/schema/")
# The API finds its player, and their language, as it authenticates.
_WITHOUT_SESSION = ("/api/v1/", "/ws/", "/service-worker.js", "/manifest.webmanifest")


def follow_player(get_response: Handler) -> Handler:
    """Middleware. Django's own has activated the browser's language by now."""

    def handle(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(_ENGLISH):
            translation.activate(settings.LANGUAGE_CODE)
            return get_response(request)
        is_page = not request.path.startswith((*_WITHOUT_SESSION, *settings.MONITORING_PATHS))
        if not (is_page or request.path == "/api/v1/docs/"):
            return get_response(request)
        picked = just_picked(request)
        try:
            player = session_player(request)
            if player and picked:
                player.change_preferences(picked)
        except DatabaseError as error:
            return refusal_response(request, api.as_refusal(error) or api.unavailable())
        translation.activate(language_of(request, player))
        response = get_response(request)
        if player and picked:
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
        return response

    return handle


def compile_catalogues(static_root: Path) -> None:
    """Writes what Django reads, and each language's script for the client."""
    for source in sorted((settings.FRONTEND / "locale").glob("*.po")):
        catalogue = polib.pofile(source)
        folder = static_root / "locale" / source.stem / "LC_MESSAGES"
        folder.mkdir(parents=True)
        catalogue.save_as_mofile(str(folder / "django.mo"))
        script = static_root / "locale" / f"{source.stem}.js"
        script.write_text(client_script(catalogue), encoding="utf-8")


def client_script(catalogue: polib.POFile) -> str:
    messages = {
        entry.msgid_with_context: entry.msgstr or list(entry.msgstr_plural.values())
        for entry in catalogue.translated_entries()
        if entry.comment == FOR_CLIENT
    }
    # gettext's plural rules are C expressions, which JavaScript reads alike.
    rule = catalogue.metadata["Plural-Forms"].partition("plural=")[2].rstrip(";")
    table = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
    return f"globalThis.catalogue = {{ plural: (n) => Number({rule}), messages: {table} }};\n"
