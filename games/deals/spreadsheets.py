"""The catalogue as a file that a spreadsheet opens safely, and that imports back the same."""

import csv
import io
import re
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import xlsxwriter
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from games.deals.models import Deal
from games.deals.pacing import giving_way

_FIELDS = (
    *("number", "name", "note", "layout", "level", "status"),
    *("verdict", "rating", "par", "proved"),
)
HEADER = ("Deal", *(field.capitalize() for field in _FIELDS[1:]), "Baseline")
# About as many as one import reads.
MOST_WORKBOOK_ROWS = 100_000
_ROWS_AT_ONCE = 2_000

# A spreadsheet set to another separator starts a cell after any of these, quoted or not.
_CELL_START = r"(\A|[;\t\r\n])"
# An apostrophe is itself guarded, so that taking the guards off is exact.
_FORMULA = r"""[\s"]*[-'=+@\uff0d\uff1d\uff0b\uff20]"""
# What a spreadsheet would turn into a number, a date or a truth value: 007, 3.10, May 5.
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[ /-]?"
_VALUE = rf"(?:[($£€.]|{_MONTH})?[0-9](?!.*[^\W\d_]{{4}}).*\Z|(?i:true|false)\Z"
_NEEDS_GUARD = re.compile(rf"{_CELL_START}(?={_FORMULA})|\A(?={_VALUE})")
_GUARD = re.compile(rf"{_CELL_START}'(?={_FORMULA})|\A'(?={_VALUE})")


class Baseline(NamedTuple):
    """A row's values when it was exported, in brief. It tells an import which cells were edited."""

    site: str = ""
    level: str = ""
    status: str = ""
    name: str = ""
    note: str = ""

    @classmethod
    def read(cls, cell: str) -> "Baseline":
        return cls(*cell.split("/")[: len(cls._fields)])

    def write(self) -> str:
        return "/".join(self).rstrip("/")

    def holds(self, field: str, value: str) -> bool:
        return bool(self.site) and getattr(self, field) == _in_brief(field, value)


def this_site() -> str:
    return salted_hmac("deals export", "").hexdigest()[:4]


def _in_brief(field: str, value: str) -> str:
    if field in ("level", "status"):
        return value[: 1 if field == "level" else 3]
    return value and f"{zlib.crc32(' '.join(value.split()).encode()):x}"


def guard(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would not keep as text."""
    return text and _NEEDS_GUARD.sub(r"\1'", text)


def unguard(text: str) -> str:
    return _GUARD.sub(r"\1", text)


def write_csv(deals: QuerySet[Deal]) -> Iterator[str]:
    yield ",".join(HEADER) + "\r\n"
    for rows in _rows(deals):
        text = io.StringIO()
        csv.writer(text).writerows(
            (number, guard(name), guard(note), *rest) for number, name, note, *rest in rows
        )
        yield text.getvalue()


def write_xlsx(deals: QuerySet[Deal]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Deals")
        # With these formats, a name typed later stays text too, and a long number keeps its digits.
        sheet.set_column("A:A", 16, workbook.add_format({"num_format": "0"}))
        sheet.set_column("B:C", 30, workbook.add_format({"num_format": "@"}))
        sheet.set_column("D:K", 12)
        sheet.freeze_panes(1, 1)
        sheet.write_row(0, 0, HEADER, workbook.add_format({"bold": True}))
        for place, row in enumerate((row for rows in _rows(deals) for row in rows), 1):
            for column, value in enumerate(row):
                if value not in (None, ""):
                    write = sheet.write_string if isinstance(value, str) else sheet.write_number
                    write(place, column, value)
    return file.getvalue()


def _rows(deals: QuerySet[Deal]) -> Iterator[Iterator[tuple[Any, ...]]]:
    """In order of number, a short query at a time."""
    site = this_site()

    def cells(deal: Any) -> tuple[Any, ...]:
        brief = (_in_brief(field, getattr(deal, field)) for field in Baseline._fields[1:])
        shown = deal._replace(layout=deal.layout.strip(), proved="yes" if deal.proved else "no")
        return *shown, Baseline(site, *brief).write()

    rows = deals.order_by("number").values_list(*_FIELDS, named=True)
    last = 0
    while part := list(rows.filter(number__gt=last)[:_ROWS_AT_ONCE]):
        yield map(cells, giving_way(part))
        last = part[-1][0]
