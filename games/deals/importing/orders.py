"""What an import is asked to add, gathered while its text is read."""

import hashlib

import msgspec

from games.engine.formats.layouts import LayoutError, read_layout, write_layout

MOST_DEALS = 1_000_000
_MOST_FAULTS = 20
# Thirteen digits: past Microsoft's numbers, exact in JavaScript, and too many to guess.
_CUSTOM_NUMBERS = range(10**12, 10**13)


class Unreadable(ValueError):
    """Nothing was imported, for each of these reasons."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = list(faults)


class Details(msgspec.Struct, frozen=True, omit_defaults=True):
    layout: str = ""
    name: str = ""
    note: str = ""
    # Only an export gives these. With a status, the details also replace an existing deal's.
    level: str = ""
    status: str = ""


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
        position = read_layout(text)
        if position.is_won:
            raise LayoutError("That layout is already won.")
        layout = write_layout(position)
        digest = int.from_bytes(hashlib.sha256(layout.encode()).digest())
        number = _CUSTOM_NUMBERS[digest % len(_CUSTOM_NUMBERS)]
        self.add(range(number, number + 1), msgspec.structs.replace(details, layout=layout))

    def name(self, name: str) -> None:
        if len(self.deals) != 1:
            raise Unreadable(f"A name is for one deal, and there are {len(self.deals):,} here.")
        ((number, details),) = self.deals.items()
        self.deals[number] = msgspec.structs.replace(details, name=name)

    def note_skipped(self, line: int, taken_as: str, text: str) -> None:
        if len(self.remarks) < _MOST_FAULTS:
            self.remarks.append(f"Line {line}: “{text.strip()[:40]}” was taken as {taken_as}.")

    def note_fault(self, line: int, fault: object) -> None:
        if len(self._faults) == _MOST_FAULTS:
            raise Unreadable(*self._faults, f"There are more faults, from line {line} on.")
        self._faults.append(f"Line {line}: {fault}")

    def require_no_faults(self) -> None:
        if self._faults:
            raise Unreadable(*self._faults)
