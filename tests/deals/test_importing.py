import gc
import re
import signal
import subprocess
import sys
from concurrent.futures import Future
from contextlib import contextmanager

import pytest
from django.contrib.admin.models import LogEntry
from django.db import transaction

from games.deals import catalogue as shipped
from games.deals.importing import jobs, outcomes, storing
from games.deals.importing.orders import NO_DETAILS, Details, Order
from games.deals.importing.previews import make_plan
from games.deals.models import Deal, DealImport
from games.deals.spreadsheets import Baseline
from games.engine.formats.layouts import write_layout
from games.engine.shared.rules import dealing
from games.runtime.solving import Rated, SolverStopped
from tests.deals.fixtures import (
    ADD,
    DEALS,
    NEW,
    custom_layout,
    finish_games,
    leave_in_rotation,
    line_wins_in_par,
    make_deal,
)
from tests.deals.test_reading import read
from tests.harness.games import arrange
from tests.harness.server import FREECELL, child_environment
from tests.harness.waiting import eventually


def finished(job_id):
    job = DealImport.objects.get(pk=job_id)
    return job if job.is_finished else None


def submit(admin, **form):
    preview = admin.submit(ADD, **form).headers["Location"]
    admin.submit(preview, accept="yes")
    return preview.split("/")[-3]


def begin(order):
    job = jobs.submit(make_plan(order), "test", None)
    jobs.accept(job)
    return job


def add(admin, **form):
    job_id = submit(admin, **form)
    job = eventually(lambda: finished(job_id), 120)
    return {outcome: numbers for outcome, (_, numbers) in job.outcomes.items()}


def freecell(*arguments, **environment):
    return subprocess.run(
        [*FREECELL, "deals", *map(str, arguments)],
        env=child_environment(**environment),
        capture_output=True,
        check=False,
    )


def without_site(export):
    return re.sub(r",[0-9a-f]{4}/", ",", export)


def unattended(*numbers):
    """A job's one batch, which the server will not touch."""
    job = DealImport.objects.create(total=len(numbers))
    return job.batches.create(entries="{}", withdraws=False)


def test_each_deal_is_rated_and_only_a_typical_winnable_one_enters_rotation(admin):
    finish_games(NEW, [60], lost=1)
    report = add(admin, deals=f"1 146692 {NEW}-{NEW + 19} #{NEW}")
    assert (report["unchanged"], report["repeated"]) == ([1], [NEW])
    assert report["unwinnable"] == [146692]
    added = Deal.objects.filter(shipped=False)
    assert sorted(deal.pk for deal in added if deal.status == "rotation") == report["rotation"]
    assert len(report["rotation"] + report["near_edge"]) == 20
    assert all(line_wins_in_par(deal) and deal.level for deal in added.exclude(pk=146692))
    eventually(lambda: added.filter(pk=NEW, played=2, win_rate=50).exists())


def test_a_layout_that_microsoft_numbered_is_that_deal(admin):
    assert add(admin, deals=write_layout(dealing.deal(617))) == {"unchanged": [617]}
    add(admin, deals=write_layout(dealing.deal(NEW)), name="Found")
    assert list(Deal.objects.filter(shipped=False).values_list("pk", "layout", "name")) == [
        (NEW, "", "Found")
    ]
    assert line_wins_in_par(Deal.objects.get(pk=NEW))


def test_a_numbered_deal_with_its_columns_exchanged_has_a_line_of_its_own(admin):
    add(admin, deals=custom_layout())
    deal = Deal.objects.get(shipped=False)
    assert deal.layout
    assert line_wins_in_par(deal)


def test_an_import_stores_whether_par_is_proved(catalogue):
    ratings = {NEW: Rated(NEW, "", "winnable", 95, 2, True, "1a 2b")}
    storing.store(unattended(NEW), {NEW: NO_DETAILS}, ratings)
    assert Deal.objects.filter(pk=NEW, par=2, proved=True, par_line="1a 2b").exists()


def test_a_part_played_layout_is_kept_from_ranked_play(admin):
    (number,) = add(admin, deals=write_layout(arrange("QS KS", cells="KH")))["part_played"]
    assert Deal.objects.get(pk=number).status == "reserve"
    assert "king of hearts" in admin.request("GET", f"{DEALS}{number}/change/").text


@pytest.mark.parametrize("form", [{}, {"deals": f"{NEW}\nx"}, {"deals": "1-2", "name": "Two"}])
def test_a_refused_import_stores_nothing(admin, form):
    jobs_before = DealImport.objects.count()
    assert "Nothing was added" in admin.submit(ADD, **{"deals": ""} | form).text
    assert DealImport.objects.count() == jobs_before


def test_a_batch_rated_twice_is_stored_once_and_an_undecided_deal_stays_out(catalogue):
    batch = unattended(NEW)
    for _ in range(2):
        ratings = {NEW: Rated(NEW, "", "unknown", None, None, False, "")}
        storing.store(batch, {NEW: Details(level="easy", status="rotation")}, ratings)
    job = finished(batch.job_id)
    assert outcomes.report(job) == [(outcomes.Outcome.UNKNOWN.label, 1, [NEW])]
    assert Deal.objects.filter(pk=NEW, status="reserve", level="").exists()


def test_an_export_cannot_empty_a_level(catalogue):
    (last,) = leave_in_rotation("hard", 1)
    batch = unattended(last)
    storing.store(batch, {last: Details(level="hard", status="retired")}, {})
    assert finished(batch.job_id).outcomes == {"last": [1, [last]]}


def test_an_import_that_kills_the_solver_does_not_hold_up_the_next(catalogue, monkeypatch):
    crashes = []

    def rate(layouts):
        answer = Future()
        if NEW in layouts:
            crashes.append(layouts)
            answer.set_exception(SolverStopped())
        else:
            answer.set_result({n: Rated(n, "", "winnable", 95, 30, False, "") for n in layouts})
        return answer

    monkeypatch.setattr(jobs.solver, "rate", rate)
    monkeypatch.setattr(jobs, "_resting", {})
    # Uncommitted, so that the server does not take the work.
    with transaction.atomic():
        for numbers in (range(NEW, NEW + 1), range(NEW + 1, NEW + 3)):
            (order := Order()).add(numbers)
            begin(order)
        assert [jobs._advance_smallest(), jobs._advance_smallest()] == [True, False]
        assert sorted(Deal.objects.filter(shipped=False).in_bulk()) == [NEW + 1, NEW + 2]
        assert len(crashes) == 1
        transaction.set_rollback(True)


@pytest.mark.long
def test_an_import_survives_a_killed_server(server, catalogue):
    order = Order()
    order.add(range(NEW, NEW + 110), NO_DETAILS)
    job = begin(order)
    added = Deal.objects.filter(shipped=False)
    eventually(added.exists, 120)
    server.stop(signal.SIGKILL)
    stored = added.count()
    server.start()
    assert stored < 110
    job = eventually(lambda: finished(job.pk), 120)
    assert added.count() == sum(line.deals for line in outcomes.report(job)) == 110


@pytest.mark.long
def test_an_export_imports_back_the_same_on_a_new_site(admin, tmp_path):
    add(admin, deals=f"146692 {NEW}")
    add(admin, deals=custom_layout(), name="=Club “night”")
    Deal.objects.filter(pk=NEW).update(level="hard", status="retired", note='@a;=b\n\'c, "d"')
    Deal.objects.filter(pk=617).update(level="easy", status="rotation", name="-617")
    curated = f"{DEALS}export/?kind=annotated"
    file = tmp_path / "deals.csv"
    file.write_bytes(admin.request("GET", curated).content)

    elsewhere = {"FREECELL_DATA_DIR": str(tmp_path / "site"), "DATABASE_URL": "", "REDIS_URL": ""}
    added = freecell("add", file, 146692, **elsewhere)
    assert b"changed to match the export: 1 (617)" in added.stdout, added.stderr
    here = admin.request("GET", f"{DEALS}export/").content.decode("utf-8-sig")
    there = freecell("export", **elsewhere).stdout.decode()
    assert without_site(there) == without_site(here)
    _, custom = freecell("export", "custom", **elsewhere).stdout.decode().split("\r\n", 1)
    assert "Club “night”" in custom
    assert there.endswith(custom)


def test_the_command_names_a_bad_line_and_adds_nothing(catalogue, tmp_path):
    (tmp_path / "list.txt").write_text(f"{NEW}\nsix\n")
    refused = freecell("add", NEW + 1, tmp_path / "list.txt")
    assert refused.returncode == 1
    assert "list.txt: Line 2: “six” is not a deal number" in refused.stderr.decode()
    assert not Deal.objects.filter(shipped=False).exists()


def test_a_dry_run_prints_the_preview_and_does_nothing(catalogue):
    printed = freecell("add", "--dry-run", 617, f"{NEW}-{NEW + 2}").stdout.decode()
    assert printed.splitlines() == [
        "To add: 3. To change: 0. Already here, and not changed: 1.",
        f"New deals: {NEW}-{NEW + 2}",
        "Not changed: 617",
    ]
    assert not DealImport.objects.filter(source__startswith="617 ").exists()


def test_the_command_prints_in_an_ascii_locale(catalogue, tmp_path):
    (file := tmp_path / "é.csv").write_text(f"Deal,Name\n{NEW},Zoë", encoding="utf-8")
    added = freecell("add", file, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert added.returncode == 0, added.stderr
    assert rb"Zo\xeb" in added.stdout
    assert DealImport.objects.latest("pk").source == "é.csv"


def test_an_import_waits_for_a_yes_and_takes_it_once(admin, manager):
    cancelled, preview = (admin.submit(ADD, deals=n).headers["Location"] for n in (NEW, NEW + 1))
    assert f"New deals: {NEW + 1}" in admin.request("GET", preview).text
    admin.submit(cancelled, cancel="yes")
    assert not DealImport.objects.filter(admin=manager, accepted=True).exists()
    for page in (cancelled, preview, preview):
        admin.submit(page, accept="yes")
    eventually(lambda: finished(preview.split("/")[-3]), 120)
    assert list(Deal.objects.filter(shipped=False).in_bulk()) == [NEW + 1]
    assert LogEntry.objects.filter(user=manager).count() == 1


def test_an_import_that_is_being_cancelled_cannot_be_accepted(catalogue, monkeypatch):
    (order := Order()).add(range(NEW, NEW + 2000))
    job, accepted = jobs.submit(make_plan(order), "test", None), []

    @contextmanager
    def another_tab_accepts():
        yield
        accepted.append(jobs.accept(job))

    monkeypatch.setattr(jobs, "brief_transaction", another_tab_accepts)
    assert jobs.cancel(job)
    assert accepted == [False, False]
    assert not DealImport.objects.filter(pk=job.pk).exists()


def test_a_long_preview_keeps_edits_before_additions(catalogue):
    make_deal(NEW + 9000)
    order = Order()
    order.add(range(NEW, NEW + 9001), Details(name="Club", baseline=Baseline()))
    preview = make_plan(order, most_changes=3).preview
    assert [change.number for change in preview.changes] == [NEW + 9000, NEW, NEW + 1]
    assert preview.changes_left_out == 8998


def test_a_preview_holds_no_object_for_each_deal(catalogue):
    text = "Deal,Name\n" + "".join(f"{number},a\n" for number in range(NEW, NEW + 30_000))
    gc.collect()
    before = sys.getallocatedblocks()
    plan = make_plan(order := read(text), jobs.CHANGES_KEPT)
    gc.collect()
    assert sys.getallocatedblocks() - before < 15_000
    assert plan.preview.added == len(order.deals) == 30_000


def test_an_edit_is_not_made_over_one_that_came_after_the_preview(catalogue):
    batch = unattended(617)
    storing.store(batch, {617: Details(name="Mine", was={"name": "As previewed"})}, {})
    assert finished(batch.job_id).outcomes == {"overtaken": [1, [617]]}


def test_an_upgrade_keeps_an_admins_changes(catalogue):
    changes = {"level": "easy", "status": "retired", "name": "Mine"}
    # As though this release were the first to ship the deal.
    Deal.objects.filter(pk=617).update(shipped=False, **changes)
    assert shipped.load_catalogue() == 1
    assert Deal.objects.filter(pk=617, shipped=True, **changes).exists()
