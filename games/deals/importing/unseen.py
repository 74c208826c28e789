"""Finds a workbook's hidden rows and cells with no value, which calamine does not tell apart."""

import io
import posixpath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

_HIDDEN = "Hidden rows were read too: {}. To leave them out, delete them."
_NO_VALUE = "A cell has an error, or a formula with no stored value, in these rows: {}."
_MOST_NAMED = 20

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"


@dataclass
class _Rows:
    """Counts them all, and keeps the first few."""

    first: list[int] = field(default_factory=list)
    count: int = 0

    def add(self, numbers: range) -> None:
        self.first += islice(numbers, _MOST_NAMED - len(self.first))
        self.count += len(numbers)

    def __str__(self) -> str:
        more = self.count - len(self.first)
        return ", ".join(map(str, self.first)) + f" and {more:,} more" * bool(more)


def remarks_by_sheet(content: bytes) -> defaultdict[str, list[str]]:
    found: defaultdict[tuple[str, str], _Rows] = defaultdict(_Rows)
    with ZipFile(io.BytesIO(content)) as archive:
        search = _search_ods if "content.xml" in archive.namelist() else _search_xlsx
        for sheet, remark, numbers in search(archive):
            found[sheet, remark].add(numbers)
    remarks = defaultdict(list)
    for (sheet, remark), rows in found.items():
        remarks[sheet].append(remark.format(rows))
    return remarks


def _search_xlsx(archive: ZipFile) -> Iterator[tuple[str, str, range]]:
    book = next(path for link, path in _links(archive, "") if link["Type"].endswith("Document"))
    paths = {link["Id"]: path for link, path in _links(archive, book)}
    for sheet, _ in _elements(archive, book, "sheet"):
        (path,) = (paths[value] for key, value in sheet.items() if key.endswith("}id"))
        number = 0
        for row, _ in _elements(archive, path, "row"):
            number = int(row.get("r", number + 1))
            if row.get("hidden") in ("1", "true") and _is_filled(row):
                yield sheet.attrib["name"], _HIDDEN, range(number, number + 1)
            if any(map(_lacks_xlsx_value, row)):
                yield sheet.attrib["name"], _NO_VALUE, range(number, number + 1)


def _lacks_xlsx_value(cell: Element) -> bool:
    parts = {part.tag.rpartition("}")[2]: part.text for part in cell}
    # A formula whose result is "" has the type str.
    is_stored = parts.get("v") or (cell.get("t") == "str" and "v" in parts) or "is" in parts
    return cell.get("t") == "e" or ("f" in parts and not is_stored)


def _links(archive: ZipFile, part: str) -> Iterator[tuple[dict[str, str], str]]:
    """Each relationship of an .xlsx's part, and the path that it leads to."""
    folder, name = posixpath.split(part)
    links = posixpath.join(folder, "_rels", f"{name}.rels")
    for link, _ in _elements(archive, links, "Relationship"):
        path = posixpath.normpath(posixpath.join(folder, link.attrib["Target"]))
        yield link.attrib, path.lstrip("/")


def _search_ods(archive: ZipFile) -> Iterator[tuple[str, str, range]]:
    heights: defaultdict[str, int] = defaultdict(int)
    for row, parents in _elements(archive, "content.xml", "table-row"):
        table = next(each for each in parents if each.tag == f"{_TABLE}table")
        sheet = table.get(f"{_TABLE}name", "")
        first = heights[sheet] + 1
        heights[sheet] += int(row.get(f"{_TABLE}number-rows-repeated", 1))
        if row.get(f"{_TABLE}visibility") in ("collapse", "filter") and _is_filled(row):
            yield sheet, _HIDDEN, range(first, heights[sheet] + 1)
        if any(map(_lacks_ods_value, row)):
            yield sheet, _NO_VALUE, range(first, heights[sheet] + 1)


def _lacks_ods_value(cell: Element) -> bool:
    # A formula whose result is "" has no type, but an empty paragraph.
    is_stored = _VALUE_TYPE in cell.attrib or len(cell) > 0
    return cell.get(_CALC_TYPE) == "error" or (f"{_TABLE}formula" in cell.attrib and not is_stored)


def _is_filled(row: Element) -> bool:
    return any(map(str.strip, row.itertext())) or any(_VALUE_TYPE in cell.attrib for cell in row)


def _elements(archive: ZipFile, path: str, name: str) -> Iterator[tuple[Element, list[Element]]]:
    """Each element of that name and its ancestors, with one in memory at a time."""
    parents: list[Element] = []
    ending = "}" + name
    with archive.open(path) as file:
        for event, element in iterparse(file, ("start", "end")):
            if event == "start":
                parents.append(element)
            elif parents.pop().tag.endswith(ending):
                yield element, parents
                parents[-1].remove(element)
