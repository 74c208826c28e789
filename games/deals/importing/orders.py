"""What an import is asked to add, gathered while its text is read."""

import hashlib

import msgspec

from games.deals.curating import FIELDS, Edit
from games.deals.spreadsheets import Baseline
from games.engine.formats.layouts import LayoutError, read_layout, write_layout
from games.engine.formats.numbers import CUSTOM_NUMBERS

MOST_DEALS = 1_000_000
_MOST_FAULTS = 20


class Unreadable(ValueError):
    """Nothing was imported, for each of these reasons."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = list(faults)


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


class Order:
    def __init__(self) -> None:
        self.deals: dict[int, Details] = {}
        self.repeated: list[int] = []
        self.remarks: list[str] = []
        self._faults: list[str] = []

    def add(self, numbers: range, details: Details = NO_DETAILS) -> None:
        if len(self.deals) + len(self.repeated) + len(numbers) > MOST_DEALS:
            raise ValueError(f"One import takes at most {MOST_DEALS:,} deals.")
        for number in numbers:
            if number in self.deals:
                self.repeated.append(number)
            else:
                self.deals[number] = details

    def add_layout(self, text: str, details: Details = NO_DETAILS) -> None:
        # Only this needs NumPy.
        from games.engine.numbering import deal_number

        position = read_layout(text)
        if position.is_won:
            raise LayoutError("That layout is already won.")
        # An export's layouts are custom deals already, and the search is slow for thousands.
        if details.baseline or not (number := deal_number(position)):
            layout = write_layout(position)
            digest = int.from_bytes(hashlib.sha256(layout.encode()).digest())
            number = CUSTOM_NUMBERS[digest % len(CUSTOM_NUMBERS)]
            details = msgspec.structs.replace(details, layout=layout)
        self.add(range(number, number + 1), details)

    def name(self, name: str) -> None:
        if len(self.deals) != 1:
            raise Unreadable(f"A name is for one deal, and there are {len(self.deals):,} here.")
        ((number, details),) = self.deals.items()
        self.deals[number] = msgspec.structs.replace(details, name=name)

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
