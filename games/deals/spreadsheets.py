"""The catalogue as a CSV file that a spreadsheet opens safely, and that imports back the same."""

import csv
import io
import re
from collections.abc import Iterator

from django.db.models import QuerySet

from games.deals.models import Deal
from games.deals.pacing import giving_way

_FIELDS = ("number", "name", "note", "layout", "level", "status", "verdict", "rating", "par")
HEADER = ("Deal", *(field.capitalize() for field in _FIELDS[1:]))
_ROWS_AT_ONCE = 2_000

# A spreadsheet set to another separator starts a cell after any of these, quoted or not.
_CELL_START = r"(\A|[;\t\r\n])"
# An apostrophe is itself guarded, so that taking the guards off is exact.
_NEEDS_GUARD = re.compile(_CELL_START + r"""(?=[\s"]*[-'=+@\uff0d\uff1d\uff0b\uff20])""")
_GUARD = re.compile(_CELL_START + "'")


def guard(text: str) -> str:
    """Put an apostrophe before whatever could run as a formula."""
    return text and _NEEDS_GUARD.sub(r"\1'", text)


def unguard(text: str) -> str:
    return _GUARD.sub(r"\1", text)


def write_csv(deals: QuerySet[Deal]) -> Iterator[str]:
    """In order of number, a short query at a time."""
    yield ",".join(HEADER) + "\r\n"
    rows = deals.order_by("number").values_list(*_FIELDS)
    last = 0
    while part := list(rows.filter(number__gt=last)[:_ROWS_AT_ONCE]):
        text = io.StringIO()
        csv.writer(text).writerows(
            (number, guard(name), guard(note), layout.strip(), *rest)
            for number, name, note, layout, *rest in giving_way(part)
        )
        yield text.getvalue()
        last = part[-1][0]
