"""Says a phrase in its reader's language."""

import re
from datetime import datetime, timedelta
from functools import cache
from typing import Any

import msgspec
from django.conf import settings
from django.utils import translation
from django.utils.formats import number_format
from django.utils.timesince import timeuntil

from games.engine.phrases import Phrase, fill


def translate(text: str, form: str = "") -> str:
    """In the active language. Anything but a phrase stays as it is."""
    if not isinstance(text, Phrase):
        return str(text)

    def write(found: re.Match[str]) -> str:
        value: Any = text.values[found["name"]]
        if found["kind"] == "d":
            return number_format(value, force_grouping=True)
        return translate(value, found["form"] or "")

    if text.plural:
        count: Any = text.values["count"]
        return fill(translation.ngettext(text.message, text.plural, count), write)
    # A noun's translation lists its forms: `König|nom=der König|acc=den König`.
    plain, *others = translation.gettext(text.message).split("|")
    forms = dict(other.split("=") for other in others)
    said = fill(forms.get(form.lower(), plain), write)
    return said[0].upper() + said[1:] if form.istitle() else said


@cache
def encoder(language: str) -> msgspec.json.Encoder:
    """JSON with its phrases in this language. A message that holds none costs nothing more."""
    # A practice game's reason is in each of its states.
    fixed: dict[str, str] = {}

    def say(text: Any) -> str:
        if not isinstance(text, Phrase):
            raise NotImplementedError(type(text))
        if text in fixed:
            return fixed[text]
        with translation.override(language):
            said = translate(text)
        if not text.values:
            fixed[text] = said
        return said

    return msgspec.json.Encoder(enc_hook=say)


def active() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def time_left(until: datetime) -> str:
    """In words. Rounded up, since `timeuntil` drops the seconds."""
    return timeuntil(until + timedelta(minutes=1))
