"""Finds every marked message. Run as a module, it brings the catalogues up to date with them."""

import ast
import os
import re
from functools import cache
from pathlib import Path

import django
import polib
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]
CATALOGUES = sorted((ROOT / "frontend/locale").glob("*.po"))
PYTHON = sorted(path for top in ("freecell_site", "games") for path in (ROOT / top).rglob("*.py"))
SCRIPTS = sorted((ROOT / "frontend/static/js").rglob("*.js"))
TEMPLATES = sorted((ROOT / "frontend/templates").rglob("*.*"))

# What each marker's leading strings are.
_ONE, _TWO = ("msgid",), ("msgid", "msgid_plural")
MARKERS = {
    **dict.fromkeys(["_", "gettext", "gettext_lazy", "noun", "phrase"], _ONE),
    **dict.fromkeys(["counted", "ngettext", "noop"], _TWO),
    "pgettext": ("msgctxt", "msgid"),
}
STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
CALL = re.compile(rf"\b({'|'.join(MARKERS)})\(((?:\s*u?(?:{STRING}),?)+)")


@cache
def python_tree(path):
    return ast.parse(path.read_text())


def marker_of(node):
    name = getattr(node.func, "id", None) if isinstance(node, ast.Call) else None
    return name if name in MARKERS else None


def _in_python(path):
    for node in ast.walk(python_tree(path)):
        if marker_of(node) and isinstance(node.args[0], ast.Constant):
            yield marker_of(node), [getattr(each, "value", None) for each in node.args]


def _in_text(text):
    for name, strings in CALL.findall(text):
        yield name, [ast.literal_eval(each) for each in re.findall(STRING, strings)]


@cache
def messages():
    """Each message's fields, by its context and text, in the order of the source."""
    from freecell_site.serving.languages import FOR_CLIENT
    from games.engine.wording import OBSTACLES

    for_server = [call for path in PYTHON for call in _in_python(path)]
    for_server += [call for path in TEMPLATES for call in _in_text(templatize(path.read_text()))]
    for_client = [call for path in SCRIPTS for call in _in_text(path.read_text())]
    for_client += [("noop", obstacle) for obstacle in OBSTACLES.values()]
    found = {}
    for comment, calls in (("", for_server), (FOR_CLIENT, for_client)):
        for name, strings in calls:
            fields = {"msgctxt": None, "msgid_plural": ""}
            fields |= zip(MARKERS[name], strings, strict=False)
            known = found.setdefault((fields["msgctxt"], fields["msgid"]), fields)
            assert known["msgid_plural"] == fields["msgid_plural"], f"Two plurals: {fields}"
            known["comment"] = comment
    return found


def plural_count(catalogue):
    return int(re.search(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[1])


def update(path):
    catalogue = polib.pofile(path, wrapwidth=0)
    known = {(entry.msgctxt, entry.msgid): entry for entry in catalogue}
    catalogue.clear()
    for key, fields in messages().items():
        entry = known.get(key)
        if entry is None or entry.msgid_plural != fields["msgid_plural"]:
            forms = range(plural_count(catalogue) if fields["msgid_plural"] else 0)
            entry = polib.POEntry(**fields, msgstr_plural=dict.fromkeys(forms, ""))
        entry.comment = fields["comment"]
        catalogue.append(entry)
    catalogue.save()
    print(f"{path.name}: {len(catalogue.untranslated_entries())} to translate")


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell_site.settings")
    django.setup()
    for each in CATALOGUES:
        update(each)
