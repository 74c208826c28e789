"""The largest imports, exports and actions on deals: their memory, and the moves beside them."""

import io
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import xlsxwriter

from benchmarks.admin import fill_catalogue
from benchmarks.bystander import beside_moves
from benchmarks.figures import Row, resident_kb, seconds_of
from benchmarks.requests import fetch, submit
from games.deals.models import DealImport
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.server import Server
from tests.harness.waiting import eventually

_ADD, _DEALS = "/admin/deals/dealimport/add/", "/admin/deals/deal/"
_NEW = 2_000_001
# Of the site's 512 MB, the solver may take 260.
_TARGET = "a move under 50 ms; 252 MB at the peak, and 150 MB after"


def measure(quick: bool) -> Iterator[Row]:
    with Server() as server:
        server.wait_for_solver()
        admin = Client(server.url, session_for(make_player(is_staff=True, is_superuser=True)))
        admin.http.timeout = None
        watched = partial(_watched, server)

        count = 200 if quick else 100_000
        yield watched(f"Importing {count:,} deals", partial(_import, admin, _NEW - count, count))
        minutes = seconds_of(partial(_import, admin, 2 * _NEW, 200)) / 60 * 100_000 / 200
        yield "Importing 100,000 deals, projected from 200", f"{minutes:.0f} min", "under 250 min"

        size = 100_000 if quick else 1_000_000
        fill_catalogue(size)
        yield watched("Doing nothing", partial(threading.Event().wait, 3))
        for name, content in _largest_files(quick):
            yield watched(f"Previewing and cancelling {name}", partial(_preview, admin, content))
        chosen = f"{_DEALS}?q=1-{size // 20}"
        retire = partial(
            submit, admin, chosen, action="retire", select_across=1, _selected_action=1
        )
        yield watched(f"Retiring {size // 20:,} deals", retire)
        yield watched(f"Exporting {size:,} deals", partial(fetch, admin, f"{_DEALS}export/"))
        workbook = io.BytesIO()
        yield watched(
            "Exporting 100,000 deals as .xlsx",
            lambda: workbook.write(
                admin.request("GET", f"{_DEALS}export/xlsx/?q=1-100000").content
            ),
        )
        yield watched("Previewing that workbook", partial(_preview, admin, workbook.getvalue()))


def _largest_files(quick: bool) -> Iterator[tuple[str, bytes]]:
    yield "a range of 1,000,000 deals", f"{_NEW}-{_NEW + 999_999}".encode()
    numbers = range(_NEW, _NEW + 650_000)
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["Deal", *numbers])
    yield "a workbook of 650,000 rows", file.getvalue()
    if not quick:
        yield "a list of 650,000 lines", "\n".join(map(str, numbers)).encode()
        yield "a list of one deal 1,000,000 times", b"1 a\n" * 1_000_000
        yield "a line of 250,000 deals", b"1 " * 250_000
        rows = [f"{number},a" for number in numbers[:520_000]]
        yield "a table of 520,000 names", "\n".join(["Deal,Name", *rows]).encode()
        rows = [f"{number},{'a' * 2_000}" for number in numbers[:2_600]]
        yield "a table of 2,600 longest notes", "\n".join(["Deal,Note", *rows]).encode()


def _upload(admin: Client, content: bytes) -> str:
    """The address of the preview."""
    return admin.request("POST", _ADD, files={"file": ("deals", content)}).headers["Location"]


def _preview(admin: Client, content: bytes) -> None:
    page = _upload(admin, content)
    fetch(admin, page)
    submit(admin, page, cancel="yes")


def _import(admin: Client, first: int, count: int) -> None:
    page = _upload(admin, f"{first}-{first + count - 1}".encode())
    submit(admin, page, accept="yes")
    job = DealImport.objects.filter(pk=re.findall(r"\d+", page)[0])
    eventually(lambda: job.get().is_finished, 300 + count)


def _watched(server: Server, name: str, work: Callable[[], object]) -> Row:
    sizes, done = [], threading.Event()

    def sample() -> None:
        while not done.wait(0.05):
            sizes.append(_megabytes(server.process.pid))

    threading.Thread(target=sample, daemon=True).start()
    figure = beside_moves(server, work)
    done.set()
    after = _megabytes(server.process.pid)
    return name, f"{figure}; {max(sizes):.0f} MB at the peak, {after:.0f} MB after", _TARGET


def _megabytes(process_id: int) -> float:
    """Of a process and all that it started, except the solver."""
    folder = Path(f"/proc/{process_id}")
    # A process may end as it is read.
    with suppress(OSError, IndexError):
        if "solving.worker" not in (command := (folder / "cmdline").read_text()):
            lists = (file.read_text().split() for file in folder.glob("task/*/children"))
            # Until a child runs its own command, the memory that it shows is its parent's.
            children = [
                int(child)
                for each in lists
                for child in each
                if Path(f"/proc/{child}/cmdline").read_text() != command
            ]
            return resident_kb(process_id) / 1024 + sum(map(_megabytes, children))
    return 0
