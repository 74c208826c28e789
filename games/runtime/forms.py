"""The base of the admin's forms, by which a page that was opened earlier undoes nothing."""

from datetime import datetime
from typing import Any

from django import forms
from django.db.models import Model, QuerySet
from django.http import QueryDict
from django.utils.http import urlencode


class EditsOnlyForm(forms.ModelForm):  # type: ignore[type-arg]
    """Saves what was edited on the page. Every other field keeps the value that is stored now.

    Django's `show_hidden_initial` forgets a time or an empty list when a form comes back with an
    error, so admin/change_form.html sends `shown` instead.
    """

    @property
    def shown(self) -> str:
        """The values that the page was opened with, as a query string."""
        editable = (name for name, field in self.fields.items() if not field.disabled)
        stored = {name: _as_text(self.initial.get(name)) for name in editable}
        return str(self.data.get("shown") or urlencode(stored))

    def clean(self) -> dict[str, Any] | None:
        shown = {} if self.instance._state.adding else QueryDict(self.shown).dict()
        for name in shown.keys() & self.cleaned_data.keys():
            sent = _as_text(self.cleaned_data[name])
            stored: Any = getattr(self.instance, name, self.initial.get(name))
            if isinstance(self.fields[name], forms.ModelMultipleChoiceField):
                before, after = set(shown[name].split()), set(sent.split())
                now = set(_as_text(stored.all()).split())
                self.cleaned_data[name] = (now - (before - after)) | (after - before)
            elif sent == shown[name]:
                self.cleaned_data[name] = stored
            if sent == shown[name]:
                self.changed_data = [each for each in self.changed_data if each != name]
        return super().clean()


def _as_text(value: object) -> str:
    """The same for a stored value, and for that value when a browser sends it back."""
    match value:
        case list() | QuerySet():
            return " ".join(sorted(map(_as_text, value)))
        case Model():
            return str(value.pk)
        case datetime():
            return str(int(value.timestamp()))
    return "" if value is None else str(value).replace("\r\n", "\n").strip()
