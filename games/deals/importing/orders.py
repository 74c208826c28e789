"""What an import is asked to add, gathered while its text is read."""

import sqlite3
from array import array
from collections.abc import Iterator, Mapping

import msgspec

from games.deals.curating import FIELDS, Edit
from games.deals.importing.files import Unreadable
from games.deals.spreadsheets import Baseline
from games.engine.formats.layouts import LayoutError, read_layout, write_layout
from games.engine.formats.numbers import CUSTOM_NUMBERS, number_for

MOST_DEALS = 1_000_000
# Each deal of a range gets a copy of its row's name and note.
_MOST_CHARACTERS = 20_000_000
_MOST_FAULTS = 20


class Details(msgspec.Struct, frozen=True, omit_defaults=True):
    layout: str = ""
    # None where the file does not say. Only an export gives a level and a status.
    name: str | None = None
    note: str | None = None
    level: str | None = None
    status: str | None = None
    # Set for a row of an export, which may also edit a deal that is already here.
    baseline: Baseline | None = None
    # For an edit that was previewed: the values that it replaces.
    was: Edit | None = None

    @property
    def values(self) -> Edit:
        return {field: new for field in FIELDS if (new := getattr(self, field)) is not None}


NO_DETAILS = Details()


_decode = msgspec.json.Decoder(Details).decode


class Deals(Mapping[int, Details]):
    """Kept in a temporary file, since a dict of a million would take over 100 MB."""

    def __init__(self) -> None:
        self._file = sqlite3.connect("", check_same_thread=False)
        self._file.execute("CREATE TABLE deals (number INT UNIQUE, details BLOB)")
        self._count = 0

    def __del__(self) -> None:
        self._file.close()

    def add(self, number: int, details: Details) -> bool:
        """False if the deal is already here, in which case it keeps its first details."""
        row = number, msgspec.json.encode(details)
        added = self._file.execute("INSERT OR IGNORE INTO deals VALUES (?, ?)", row).rowcount
        self._count += added
        return bool(added)

    def by_number(self) -> Iterator[tuple[int, Details]]:
        rows = self._file.execute("SELECT number, details FROM deals ORDER BY number")
        return ((number, _decode(details)) for number, details in rows)

    def __getitem__(self, number: int) -> Details:
        for (details,) in self._file.execute("SELECT details FROM deals WHERE number=?", [number]):
            return _decode(details)
        raise KeyError(number)

    def __iter__(self) -> Iterator[int]:
        return (row[0] for row in self._file.execute("SELECT number FROM deals ORDER BY rowid"))

    def __len__(self) -> int:
        return self._count


class Order:
    def __init__(self) -> None:
        self.deals = Deals()
        self.repeated = array("q")
        self._characters = 0
        self.remarks: list[str] = []
        self._faults: list[str] = []

    def add(self, numbers: range, details: Details = NO_DETAILS) -> None:
        if len(self.deals) + len(self.repeated) + len(numbers) > MOST_DEALS:
            raise ValueError(f"One import takes at most {MOST_DEALS:,} deals.")
        characters = len(numbers) * (len(details.name or "") + len(details.note or ""))
        if self._characters + characters > _MOST_CHARACTERS:
            raise ValueError(
                f"One import takes at most {_MOST_CHARACTERS:,} characters of names and notes."
            )
        self._characters += characters
        self.repeated.extend(number for number in numbers if not self.deals.add(number, details))

    def add_layout(self, text: str, details: Details = NO_DETAILS) -> None:
        # Only this needs NumPy.
        from games.engine.numbering import deal_number

        position = read_layout(text)
        if position.is_won:
            raise LayoutError("That layout is already won.")
        # An export's layouts are custom deals already, and the search is slow for thousands.
        if details.baseline or not (number := deal_number(position)):
            layout = write_layout(position)
            number = number_for(layout, CUSTOM_NUMBERS)
            details = msgspec.structs.replace(details, layout=layout)
        self.add(range(number, number + 1), details)

    def name(self, name: str) -> None:
        if len(self.deals) != 1:
            raise Unreadable(f"A name is for one deal, and there are {len(self.deals):,} here.")
        ((number, details),) = self.deals.items()
        self.deals = Deals()
        self.deals.add(number, msgspec.structs.replace(details, name=name))

    def note_skipped(self, line: int, text: str) -> None:
        if len(self.remarks) < _MOST_FAULTS:
            self.remarks.append(f"Line {line}: “{text.strip()[:40]}” was not taken as a deal.")
        elif len(self.remarks) == _MOST_FAULTS:
            self.remarks.append(f"More titles or remarks hold numbers, from line {line} on.")

    def note_fault(self, line: int, fault: object) -> None:
        if len(self._faults) == _MOST_FAULTS:
            raise Unreadable(*self._faults, f"There are more faults, from line {line} on.")
        self._faults.append(f"Line {line}: {fault}")

    def require_no_faults(self) -> None:
        if self._faults:
            raise Unreadable(*self._faults)
