"""Turns a file into text. It needs no Django, so it can run before Django takes its memory."""

from typing import IO

from games.deals.importing import workbooks

# Holds an export of 100,000 deals.
LARGEST_FILE = 6 * 1024 * 1024
TOO_LARGE = "The file is larger than 6 MB. Split it, or give ranges such as 1-500."
NOT_UTF8 = "This is not UTF-8 text. Save the file as UTF-8, as “CSV UTF-8” or as .xlsx."


class Unreadable(ValueError):
    """Nothing was imported, for each of these reasons."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = list(faults)


def texts_in(file: IO[bytes]) -> dict[str, workbooks.Sheet]:
    """A workbook's sheets by name. A text file is one sheet, with no name."""
    content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise Unreadable(TOO_LARGE)
    try:
        if content.startswith(workbooks.ZIP_SIGNATURE):
            return workbooks.read_sheets(content)
        return {"": workbooks.Sheet(content.decode("utf-8-sig"), [])}
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"Line {line}: {NOT_UTF8}") from error
    except ValueError as error:
        raise Unreadable(str(error)) from error
