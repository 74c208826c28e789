from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils import translation
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from freecell_site.serving import browser_engine
from games.players.language import just_picked
from games.runtime import languages

register = template.Library()


@register.simple_tag
def preload(*folders: str) -> SafeString:
    """Fetch these folders' modules together, rather than one level of imports at a time."""
    return _preload(folders)


@cache
def _preload(folders: tuple[str, ...]) -> SafeString:
    root = settings.FRONTEND / "static"
    modules = [path for folder in folders for path in sorted(root.glob(f"js/{folder}/*.js"))]
    names = [path.relative_to(root).as_posix() for path in modules if path.stem != "types"]
    urls = map(static, names + [browser_engine.MODULE] * ("common" in folders))
    return format_html_join("", '<link rel="modulepreload" href="{}">', ([url] for url in urls))


@register.simple_tag(takes_context=True)
def language_choices(context: template.Context) -> list[tuple[str, str, bool]]:
    """Each language's code, its name for itself, and whether it is the one that was picked."""
    picked: object = languages.active()
    # A page made without a request cannot tell a pick from the browser's language.
    if request := context.get("request"):
        picked = just_picked(request).get("language", context["preferences"].language)
    return [
        (code, translation.get_language_info(code)["name_local"], code == picked)
        for code, _ in settings.LANGUAGES
    ]


@register.simple_tag
def icon(name: str, classes: str = "") -> SafeString:
    return format_html(
        '<svg class="icon {}" aria-hidden="true"><use href="#{}"/></svg>', classes, name
    )
