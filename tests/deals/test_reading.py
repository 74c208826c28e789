import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.deals import spreadsheets
from games.deals.importing.files import LARGEST_FILE, Unreadable
from games.deals.importing.orders import Details, Order
from games.deals.importing.reading import read_file
from games.deals.spreadsheets import Baseline
from games.engine.shared.rules.dealing import LAST_DEAL
from tests.deals.fixtures import custom_layout

EXPORT = ",".join(spreadsheets.HEADER)
HEADINGS = ["Deal", "Deals", "Deal,Name", "# deals", "# deals, by name"]


def read(content):
    order = Order()
    read_file(io.BytesIO(content if isinstance(content, bytes) else content.encode()), order)
    return order


def faults(content):
    with pytest.raises(Unreadable) as raised:
        read(content)
    return raised.value.faults


@pytest.mark.parametrize(
    "text",
    [
        "617\n1\n2\n3\n",
        "#617\r\n\r\n1-3",
        "\ufeff617, 1 - 3",
        "# 617\r#1–#3\r",
        "My favourites\n617 # a hard one\n# three more\n1;2;3",
        "Deal 617\nGame #1-3",
        "Deal\n617\n1-3\n",
        "Deal,Who\n617,Ann\n1-3,Bo\n",
        "\ufeffwho;DEAL\r\nAnn, Bo;#617\r\n;\r\n\r\nBo;1-3\r\n",
        "Deals\n\nTries\tDeal number\n4\t617\n9\t1\n9\t2\n9\t3",
        'Club night 2026,,\nsep=,\n"Deal #", "Level", "Status"\n617.0, 9, done\n1-3\n',
        "Deal,Who\n617,deal\nDeal,Who\n1-3,AS KD QH JC\n",
        "617\n1\n# deals\n2\n3",
        "Deal\n617\nDeal\n1-3",
        "Club night\nDeals:\n617 1 2 3",
        "Deals\n617, 1\n2-3 # hard",
        "# 4 hard deals\n617 # 3 tries\n# 1 - # 3 # easier",
        "Club night,2026\nDeal,Who\n617,Ann\n1-3,Bo\n",
        "617 # hard\nGame #1\n# deals\n2-3",
        "617\n# deals, hardest first\n1, 2\n3",
        "2026-01-01\nDeal,Name\n617,x\n1-3,y",
        "Deals\n31/12/2026;\n10 hard ones\nDeal;Name\n617;x\n1-3;y",
        "1.1.2027\nDeal\n617\n1-3",
        "# deal,name\n617,x\n1-3,y",
        "Game,Score\n617,45210\n1-3,38995",
        "```\nDeal,Who\n617,Ann\n1-3,Bo\n```",
        "617, hard\n1, easy\n2, easy\n3, easy",
        "Game,Deal\n1,617\n2,1-3",
        "617 (hard, 9 tries)\n1 - very hard\n2: took me 3 weeks\n3 - 2 tries",
        "617 hard\n1 easy\n2 easy\n3 too",
        "617(22) 1(19)\n2 [5]\n3",
        "1. 617\n2) Deal 1\n- 2\n• 3",
        "Hardest of the first 32000\n617\n-----\nEasier ones:\n1, 2 and 3.",
        "Favourites: 617, 1-3",
        "[617, 1, 2, 3]",
        "Deal 617 is winnable in 2 moves: 72 78\nDeal 1 is unwinnable.\nMS Game #2\nGame no. 3",
        "#,Deal\n1,617\n2,1-3",
    ],
)
def test_lists_and_tables_as_people_save_them(text):
    assert list(read(text).deals) == [617, 1, 2, 3]


def test_digits_are_grouped_after_a_word_for_one_deal():
    assert list(read("Game #11,000\n1.000.001\n8589934591").deals) == [11000, 1000001, LAST_DEAL]


def test_a_header_given_twice_loses_no_deal():
    assert list(read("Deal,Name\n1-3,a\nDeal,Name\n617,b").deals) == [1, 2, 3, 617]


def test_a_title_does_not_join_a_lists_numbers():
    assert list(read("Deals\n164 169 178").deals) == [164, 169, 178]


def test_a_skipped_number_is_reported():
    assert read("Week 5\nDeal,Name\n1,a").remarks == ["Line 1: “Week 5” was not taken as a deal."]
    assert read("1\n# 617 next").remarks == ["Line 2: “# 617 next” was not taken as a deal."]


@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#NAME?", "#¡VALOR!", "#NV"])
def test_a_spreadsheets_error_is_not_a_silent_comment(error):
    assert read(f"Deal\n1\n{error}").remarks == [f"Line 3: “{error}” was not taken as a deal."]


@given(
    st.lists(st.sampled_from([*HEADINGS, "", None, None, None]), max_size=7),
    st.sampled_from(["{}", "#{}", "{0}-{0}", "{},a", "{} # hard", "Deal {}", "Game #{}", "{} (1)"]),
)
@settings(max_examples=1000)
def test_a_file_gives_every_deal_in_it_or_is_refused(lines, form):
    text = "\n".join(form.format(n) if line is None else line for n, line in enumerate(lines, 1))
    try:
        assert list(read(text).deals) == [n for n, line in enumerate(lines, 1) if line is None]
    except Unreadable as error:
        assert error.faults


@pytest.mark.parametrize("cell", ['"11,982"', "11.982", "11\u00a0982", "11'982", '"11,982.00"'])
def test_a_cell_may_group_its_digits(cell):
    assert list(read(f"Deal,Who\n{cell},Ann").deals) == list(read(f"Deal\n{cell}").deals) == [11982]


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("1\n\nsix\n", "Line 3: “six” is not a deal number"),
        ("1\n0\n", "Line 2: There is no deal 0"),
        ("1-500\nDeals\n169", "Line 2: “Deals” is not a deal number"),
        ("617 # 1995", "Line 1: “# 1995” could be a deal or a remark"),
        ("617 - hard, 1941 - harder", "Line 1: “- hard, 1941 - harder” could be a deal"),
        ("617 hard 1941 harder", "could be a deal or a remark"),
        ("1: 617", "could be a deal or a remark"),
        ("617. 1941", "could be a deal or a remark"),
        ("Hardest: 617\n1941", "could be a deal or a remark"),
        ("10 hard ones\n617", "Line 1: “10 hard ones” could be a deal or a title"),
        ("6l7\n1", "Line 1: “6l7” is not a deal number"),
        ("Spiel;Punkte\n70001;45210", "heads a table with no Deal column"),
        ("Who,Deal\nAnn,1\nBo,2\nTotal,3", "Line 4: It looks like a row of totals"),
        ("Game Score\n70001 45210", "could head a table"),
        ("1\t617\n2\t1941", "Line 1: The first numbers count the lines"),
        ("Games 1 to 5", "“to 5” could be a deal or a remark"),
        ("8589934592", "There is no deal 8589934592"),
        (b"PK\x03\x04 cut short", "not an .xlsx or .ods file"),
        ("Deal 617\nDeal 618\nDeals\n5", "Line 3: “Deals” is not a deal number"),
        ("Deal 5\nDeal,Name\n1,a", "Line 1: “Deal 5” could be a deal or a title"),
        ("# deals, hardest first\n617, 618", "could be a header or a comment"),
        ("Deal\n617\n11 982", "Line 3: “11 982” can be read two ways"),
        ("Deal\n\uff16\uff11\uff17\n1", "Line 2: “\uff16\uff11\uff17” is not a deal number"),
        ("9-1", "Line 1: The range 9-1 runs backwards"),
        ("11,982", "Line 1: “11,982” can be read two ways"),
        ("1-1000001", "Line 1: One import takes at most 1,000,000 deals"),
        ('Title\nDeal,Note\n1,"two\nlines"\n1.5,\n', "Line 5: “1.5” is not a deal number"),
        ("Deal,Note\n,orphan\n", "Line 2: Its Deal cell is empty"),
        ("Deal,Note\n11,982,hard\n", "Line 2: It has more cells than the header"),
        ("Deal;Note\n617.000;\n", "Line 2: “617.000” can be read two ways"),
        ('Deal,Note\n1,"open\n2,\n', "Line 2: A quoted cell is not closed"),
        (f"Deal,Name\n1,{'x' * 81}", "Line 2: A name has at most 80"),
        ("Deal,Deal\n1,2\n", "Line 1: There are two Deal columns"),
        (f"{EXPORT}\n1,,,,tricky,retired,,,", "Line 2: “tricky” is not a level"),
        (f"{EXPORT}\n1,,,AS,,retired,,,", "Line 2: Its layout cannot be read"),
        (custom_layout().replace("JD", "JH"), "Repeated: JH. Missing: JD"),
        ("Foundations: C-K D-K H-K S-K\n" + ":\n" * 8, "already won"),
        ("1\ncafé".encode("latin-1"), "Line 2: This is not UTF-8"),
        ("617".encode("utf-16-le"), "not UTF-8"),
        ("Deal,Note\n", "There are no deals here"),
        ("", "There are no deals here"),
        pytest.param(b"1" * (LARGEST_FILE + 1), "larger than 6 MB", id="too large"),
        pytest.param("1\n" + "1 " * 250_001, "Line 2: It has over 500,000", id="long line"),
        pytest.param(f"Deal,Note\n1-20000,{'x' * 2000}", "of names and notes", id="many notes"),
    ],
)
def test_a_fault_is_named_with_its_line(content, fault):
    (found,) = faults(content)
    assert fault in found


def test_the_first_twenty_faults_are_listed():
    found = faults("1\n" + "x\n" * 50)
    assert [fault.split(":")[0] for fault in found[:20]] == [f"Line {n}" for n in range(2, 22)]
    assert found[20:] == ["There are more faults, from line 22 on."]


def test_a_layout_has_one_number_however_it_is_written():
    layout = custom_layout()
    (number,) = read(layout).deals
    assert LAST_DEAL < number < 2**53
    retyped = "Deal\n" + layout.lower().replace(": ", "").replace("t", "10")
    assert read(retyped).deals == {number: Details(layout=layout)}
    assert list(read(f'Deal,Layout\n1.2E+12,"{layout}"').deals) == [number]


def test_only_an_export_gives_a_level_and_a_status():
    order = read("Deal,Name,Level,Status\n1,Mine,easy,retired")
    assert order.deals == {1: Details(name="Mine")}
    assert order.remarks == ["These columns were not read: Level, Status."]
    exported = read(f"{EXPORT}\n1,'=Mine,,,Easy,retired,winnable,20,42")
    assert exported.deals == {1: Details("", "=Mine", None, "easy", "retired", Baseline())}


@given(st.text("=+-@'\";,\t\n a1."))
def test_no_note_runs_as_a_formula_under_any_separator(note):
    guarded = spreadsheets.guard(note)
    assert spreadsheets.unguard(guarded) == note
    text = io.StringIO()
    csv.writer(text).writerow([1, guarded])
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(text.getvalue(), newline=""), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.strip()[:1] in tuple("=+-@")]


@given(st.text('Deal,;\t"#-–.0123456789\r\n AS:'))
def test_any_text_is_read_or_refused(text):
    try:
        assert read(text).deals
    except Unreadable as error:
        assert error.faults
