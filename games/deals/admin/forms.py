import io
from typing import Any, cast

from django import forms

from games.deals import curating
from games.deals.importing import child, files
from games.deals.importing.orders import MOST_DEALS
from games.deals.models import LONGEST_NAME, LONGEST_NOTE, Deal, levels_with
from games.engine.formats.layouts import is_layout
from games.runtime.database.contention import release_connection
from games.runtime.forms import EditsOnlyForm


class DealForm(EditsOnlyForm):
    note = forms.CharField(
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 2, "class": "vLargeTextField"}),
        help_text="For admins only.",
    )

    class Meta:
        model = Deal
        fields = ["name", "note", "level", "status"]
        help_texts = {
            "name": "Players see it in place of the number.",
            "level": "Games already dealt keep the level they were dealt at.",
            "status": "Only deals in rotation are dealt at random. Any can be played by its link.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "level" in self.fields:
            level = cast(forms.ChoiceField, self.fields["level"])
            level.required = True
            level.choices = [(each.value, each.label) for each in levels_with(self.instance.cells)]

    @property
    def edit(self) -> curating.Edit:
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def clean_note(self) -> str:
        return str(self.cleaned_data["note"]).replace("\r\n", "\n")

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        if objection := curating.objection(self.instance, self.edit, curating.Rotation()):
            self.add_error("status", curating.OBJECTIONS[objection])


class ImportForm(forms.Form):
    deals = forms.CharField(
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "class": "vLargeTextField", "spellcheck": "false"}),
        help_text=f"Numbers and ranges, such as 617 or 40001-40500, up to {MOST_DEALS:,} deals. "
        "Or one layout, in rows or columns of cards such as JD KD 2S.",
    )
    file = forms.FileField(
        label="Or a file",
        required=False,
        widget=forms.FileInput(
            {"data-largest": files.LARGEST_FILE, "data-too-large": files.TOO_LARGE}
        ),
        help_text="A list, a table with a Deal column, a layout or an edited export. "
        "UTF-8 text, CSV, .xlsx or .ods, up to 6 MB.",
    )
    name = forms.CharField(
        required=False, max_length=LONGEST_NAME, help_text="Optional, for a single new deal."
    )

    @property
    def source(self) -> str:
        if file := self.cleaned_data["file"]:
            return str(file.name)
        if is_layout(self.cleaned_data["deals"]):
            return str(self.cleaned_data["name"]) or "a pasted layout"
        words = self.cleaned_data["deals"].split(maxsplit=5)
        return " ".join(words[:5]) + " …" * (len(words) > 5)

    def clean(self) -> None:
        given = self.cleaned_data
        if not self.errors and bool(given["deals"].strip()) == bool(given["file"]):
            raise forms.ValidationError("Type some deals or choose a file, but not both.")

    def submit(self, admin_id: int) -> int | None:
        """The new import's ID. If there is none, the form's errors say why."""
        text, file, name = (self.cleaned_data[field] for field in ("deals", "file", "name"))
        release_connection()
        try:
            return child.submit(
                file or io.BytesIO(text.encode()), self.source[:200], name, admin_id
            )
        except files.Unreadable as error:
            self.add_error("file" if file else "deals", forms.ValidationError(error.faults))
            return None
