"""Exports that come back edited. LibreOffice 7.4 wrote the files in libreoffice/."""

import csv
import io
import sys
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from games.deals import spreadsheets
from games.deals.importing import jobs
from games.deals.importing.files import LARGEST_FILE, Unreadable
from games.deals.importing.previews import Change, make_plan
from games.deals.models import Deal
from tests.deals.fixtures import DEALS, NEW, custom_layout, make_deal
from tests.deals.test_reading import faults, read

SAVED = Path(__file__).with_name("libreoffice")
NAMES = ["007", "3.10", "'Tis the season", "=1+1", "Über May 5", "TRUE", "1/2"]


def exported():
    text = "".join(spreadsheets.write_csv(Deal.objects.filter(shipped=False)))
    return list(csv.DictReader(io.StringIO(text)))


def plan_of(rows, without=()):
    text = io.StringIO()
    columns = [title for title in rows[0] if title not in without]
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return make_plan(read(text.getvalue()))


def carry_out(plan):
    job = jobs.submit(plan, "test", None)
    while job.batches.exists():
        jobs.advance(job.pk)


@pytest.mark.parametrize("name", ["export.csv", "export.xlsx", "export.ods"])
def test_an_export_comes_through_a_spreadsheet_with_no_cell_edited(name):
    rows = read((SAVED / name).read_bytes()).deals
    assert [row.name for row in rows.values()] == NAMES
    assert rows[2].note == 'two\nlines, "quoted"'
    assert all(row.baseline.holds(*cell) for row in rows.values() for cell in row.values.items())


@pytest.mark.parametrize("name", ["club.xlsx", "club.ods"])
def test_someone_elses_workbook_is_read_as_a_table(name):
    rows = read((SAVED / name).read_bytes()).deals
    assert {number: row.name for number, row in rows.items()} == {70001: "Warm-up", 3 * 10**9: None}


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for name, cells in sheets.items():
            sheet = book.add_worksheet(name)
            for place, value in cells.items():
                sheet.write(place, value)
    return file.getvalue()


def test_every_sheet_is_read_and_a_fault_names_its_sheet_and_row():
    assert list(read(workbook(a={"B2": 617}, b={}, c={"A1": 1})).deals) == [617, 1]
    (fault,) = faults(workbook(a={"A1": 617}, b={"A3": 0}))
    assert fault.startswith("Sheet “b”: Line 3: There is no deal 0")


@pytest.mark.parametrize("name", ["unseen.xlsx", "unseen.ods"])
def test_what_is_hidden_and_what_has_no_value_are_named(name):
    """Row 3 is filtered out, 5 is =NA(), 6 is ="", and 7 to 9 are hidden, but only 9 is filled."""
    order = read((SAVED / name).read_bytes())
    assert list(order.deals) == [101, 102, 103, 104, 105, 106]
    assert order.remarks == [
        "Sheet “Club”: Hidden rows were read too: 3, 9. To leave them out, delete them.",
        "Sheet “Club”: A cell has an error, or a formula with no stored value, in these rows: 5.",
        "Sheet “Old”: It is hidden, and was read too.",
    ]


def test_formulas_that_were_never_calculated_are_named():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Deal")
        for row in range(1, 24):
            sheet.write_formula(row, 0, "=ROW()", value="")
    no_deals, why = faults(file.getvalue())
    assert no_deals.startswith("There are no deals here")
    assert "no stored value, in these rows: 2, 3," in why
    assert why.endswith(", 21 and 3 more.")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit on memory.")
def test_a_small_workbook_of_billions_of_cells_is_refused():
    assert "too large" in faults(workbook(a={"A1": 1, "XFD1048576": 2}))[0]


@given(st.text("0123456789.'e/ May").map(str.strip))
def test_a_name_that_could_be_a_value_reads_back(name):
    assert spreadsheets.unguard(spreadsheets.guard(name)) == name


def test_the_workbook_reads_back_as_no_change(admin):
    for number, name in enumerate([*NAMES, "'=x", "<r>x</r>", "_x0041_ \x01"], NEW):
        make_deal(number, name=name, note=f"{name}\n{name}")
    content = admin.request("GET", f"{DEALS}export/xlsx/?q={NEW}-{NEW + 99}").content
    preview = make_plan(read(content)).preview
    assert (preview.unchanged, preview.changes) == (10, [])


def test_only_what_was_edited_changes_and_later_changes_are_named(catalogue):
    for number in range(NEW, NEW + 4):
        make_deal(number)
    rows = exported()
    for number, change in enumerate([{"status": "retired"}, {"note": "x"}, {"name": "Bo"}], NEW):
        Deal.objects.filter(pk=number).update(**change)
    rows[2]["Name"], rows[3]["Name"] = "Ann", "Cy"
    plan = plan_of(rows)
    assert [change[:4] for change in plan.preview.changes] == [
        (NEW, "status", "Retired", None),
        (NEW + 1, "note", "“x”", None),
        (NEW + 2, "name", "“Bo”", "“Ann”"),
        (NEW + 3, "name", "“”", "“Cy”"),
    ]
    named = ["since the export" in change.remark for change in plan.preview.changes]
    assert named == [True, True, True, False]
    carry_out(plan)
    deals = Deal.objects.filter(shipped=False).order_by("pk")
    assert list(deals.values_list("status", "note", "name")) == [
        ("retired", "", ""),
        ("rotation", "x", ""),
        ("rotation", "", "Ann"),
        ("rotation", "", "Cy"),
    ]


def test_an_export_says_which_pars_are_proved_and_an_import_takes_no_such_claim(catalogue):
    make_deal(NEW, proved=True), make_deal(NEW + 1)
    rows = exported()
    assert [row["Proved"] for row in rows] == ["yes", "no"]
    preview = plan_of([row | {"Proved": "yes"} for row in rows]).preview
    assert (preview.unchanged, preview.changes, preview.remarks) == (2, [], [])


def test_an_export_of_100_000_deals_is_small_enough_to_import(catalogue):
    make_deal(NEW, level="normal", proved=True)
    _, row = "".join(spreadsheets.write_csv(Deal.objects.filter(pk=NEW))).splitlines(keepends=True)
    assert 100_000 * len(row.encode()) < LARGEST_FILE


def test_any_column_may_be_deleted(catalogue):
    (number,) = read(custom_layout()).deals
    deal = make_deal(number, layout=custom_layout(), note="Kept")
    (row,) = exported()
    for title in set(spreadsheets.HEADER) - {"Deal", "Level"}:
        changes = plan_of([row | {"Level": "Hard"}], [title]).preview.changes
        assert changes == [Change(number, "level", "Easy", "Hard")], title
    deal.delete()
    with pytest.raises(Unreadable, match="needs its Layout"):
        plan_of([row], ["Layout", "Baseline"])


def test_a_deleted_deal_stays_deleted_until_its_baseline_is_cleared(catalogue):
    (custom,) = read(custom_layout()).deals
    make_deal(NEW), make_deal(NEW + 1), make_deal(custom, layout=custom_layout())
    kept, *gone = exported()
    Deal.objects.filter(pk__in=[NEW + 1, custom]).delete()
    plan = plan_of([kept | {"Name": "Ann"}, *gone])
    assert list(plan.work) == [NEW]
    (remark,) = plan.preview.remarks
    assert f"not added again: {NEW + 1}, {custom}." in remark
    assert plan_of([row | {"Baseline": ""} for row in gone]).preview.added == 2


def test_a_deal_on_several_rows_is_named(catalogue):
    make_deal(NEW)
    (row,) = exported()
    preview = plan_of([row, row | {"Name": "Ann"}, row]).preview
    assert preview.remarks == [f"Given more than once, and only the first counts: {NEW}."]
