"""Lists as people and their spreadsheets save them."""

import io
import zipfile
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from dueltable.cards.files import read_cards
from dueltable.cards.lists import Heading, SheetError, refuse
from dueltable.cards.sheets import read_sheet

HEADINGS = [
    Heading("name", required=True),
    Heading("moves", int, required=True),
    Heading("long_text", aliases=["notes"]),
    Heading("reusable", bool),
]
CLEAN = "name,moves,long_text\nZoë,2,Hits €5\nBo,-1,\n"
ROWS = [{"name": "Zoë", "moves": 2, "long_text": "Hits €5"}, {"name": "Bo", "moves": -1}]
CELLS = [["name", "moves", "long_text"], ["Zoë", 2, "Hits €5"], ["Bo", -1]]


def read(content, headings=HEADINGS):
    sheet = read_sheet(content.encode() if isinstance(content, str) else content, "f", headings)
    refuse([mistake for row in sheet.rows for mistake in row.mistakes])
    return sheet


def values(content):
    return [row.values for row in read(content).rows]


def mistake(content):
    with pytest.raises(SheetError) as raised:
        read(content)
    return str(raised.value)


def workbook(merge=None, active=0, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.active = active
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def archive(name, content):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(name, content)
    return saved.getvalue()


SAVED_AS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "odd sep line": "sep=~\n" + CLEAN.replace(",", "~"),
    "headings": CLEAN.replace("name,moves,long_text", " NAME ,Moves*,Long Text\xa0"),
    "alias": CLEAN.replace("long_text", "Notes"),
    "bom": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n , ,\n\n"),
    "a million empty rows": CLEAN + ",,\n" * 2**20,
    "title": "My cards; name, and more\nName\n\n" + CLEAN,
    "decimals": CLEAN.replace("2", "2.0").replace("-1", "\u22121.00"),
    "decimal commas": CLEAN.replace(",", ";").replace("2", "2,0"),
    "scientific": CLEAN.replace("2", "2.00E+00"),
    "short scientific": CLEAN.replace("2", "2E+00").replace("-1", "-1e0"),
    "long scientific": CLEAN.replace("2", "2.00000000000000E+000"),
    "quoted": '"name","moves","long_text"\n"Zoë", "2","Hits\n€5"\nBo,-1',
    "from a chat": f"```csv\n{CLEAN}```\n",
    "decomposed": CLEAN.replace("ë", "e\u0308"),
    "headings twice": CLEAN.replace("Bo", "name,moves,long_text\nBo"),
    "xlsx": workbook(Cards=CELLS),
    "xlsx with a title": workbook(Cards=[["My cards"], [], *([None, *row] for row in CELLS)]),
    "xlsx after a cover": workbook(Cover=[["Read me"]], Cards=CELLS),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_form_reads_as_the_clean_file_does(form):
    assert values(SAVED_AS[form]) == ROWS
    guess = 'f: is not UTF-8, and was read as cp1252. If "Zoë" or another word looks wrong, '
    assert read(SAVED_AS[form]).warnings == [f"{guess}save it as UTF-8."] * (form == "windows")


def test_a_list_with_one_column_keeps_its_commas():
    sheet = read("Name\nNg, Ana\nBo\n", HEADINGS[:1])
    assert [row.values["name"] for row in sheet.rows] == ["Ng, Ana", "Bo"]


def test_yes_and_no_have_many_spellings():
    rows = values("name,moves,reusable\na,1,Yes\nb,1,FALSE\nc,1,x\nd,1,0\n")
    assert [row["reusable"] for row in rows] == [True, False, True, False]


def test_what_is_left_out_is_warned_of():
    sheet = read("name,moves,reuseable,,price\n# A note\nBo,1,yes,7,3\n")
    assert [row.values for row in sheet.rows] == [{"name": "Bo", "moves": 1}]
    assert sheet.warnings == [
        'f: row 2 starts with "# ", so it is left out.',
        'f: column C ("reuseable") is not known, so it is left out. Did you mean "reusable"?',
        "f: column D has no heading, so it is left out.",
        'f: column E ("price") is not known, so it is left out.',
    ]
    assert read(workbook(New=CELLS, Old=CELLS)).warnings == [
        'f: only sheet "New" is read, not "Old".'
    ]


def test_the_sheet_that_was_open_is_read():
    sheet = read(workbook(active=1, Old=[*CELLS, ["Cy", 1]], New=CELLS))
    assert [row.values for row in sheet.rows] == ROWS
    assert sheet.warnings == ['f: only sheet "New" is read, not "Old".']


def test_a_column_under_its_own_name_wins_over_another_heading_for_it():
    sheet = read("name,moves,notes,long text\nBo,1,a,b\n")
    assert sheet.rows[0].values["long_text"] == "b"
    assert sheet.warnings == [
        'f: column C ("notes") repeats the column "long_text", so it is left out.'
    ]


def test_a_dash_for_a_figure_is_an_empty_cell():
    assert values("name,moves,notes\nA,–,-\n") == [{"name": "A", "long_text": "-"}]


def test_a_row_of_totals_is_left_out_but_a_card_of_that_name_is_not():
    sheet = read(CLEAN + "Total,1,\n")
    assert [row.values for row in sheet.rows] == ROWS
    assert sheet.warnings == ["f: row 4 holds totals, so it is left out."]
    assert len(values(CLEAN + "Total,2,\n")) == 3


def test_a_cell_merged_down_counts_for_each_row():
    assert values(workbook("C2:C3", Cards=CELLS))[1]["long_text"] == "Hits €5"


MISTAKES = [
    ("Title\n\nName,Moves\nA,1\n\nB,two\n", 'row 6, column B ("Moves"): It should be a whole'),
    ("sep=;\nname;moves\nA;2,5\n", "row 2 (line 3), column B"),
    ('name,moves\n"A\nB",1\nC,x\n', "row 3 (line 4), column B"),
    ("name,moves\nA,1.000\n", "could be 1 or 1000"),
    ("name,moves,reusable\nA,1,maybe\n", 'column C ("reusable"): It should be yes or no'),
    ("name,moves\nA\x07,1\n", "control character"),
    ("name,movs\nA,1\n", 'row 1: There is no column "moves". Is that column B ("movs")?'),
    ("name,moves,Moves\nA,1,2\n", 'column C ("Moves"): It repeats column B'),
    ("name,moves,notes\nA,1,hits, twice\n", "row 2: It has more cells than there are headings"),
    ('name,moves,notes\nA,1,"hits\nB,2,\n', 'row 2: a quote (") is opened and never closed'),
    ("A,1\n", "has no row of headings. It needs one with: name, moves."),
    (" \n", "is empty"),
    ("name,moves\n" + "A,1\n" * 10_001, "more than 10,000 rows"),
    ("name,moves\n" + "A" * 2001 + ",1\n", "longer than 2,000"),
    ("name,moves\n" + "A,x\n" * 202, "And 2 more."),
    (workbook(A=[], B=[*CELLS, ["C", date(2020, 1, 2)]]), 'sheet "B", row 4, column B'),
    (workbook(Cards=[*CELLS, ["C", "=1+1"]]), "a formula with no result"),
    (workbook(Cards=[*CELLS, ["#REF!", 1]]), "shows the error #REF!"),
    (workbook(Cards=CELLS)[:900], "damaged workbook"),
    (archive("content.xml", "an OpenDocument sheet"), "is not an .xlsx workbook"),
    (archive("xl/workbook.xml", " " * 2**25 + " "), "unpacks to more than 32 MiB"),
    (archive("xl/workbook.xml", " " * 2**23 + " "), "more than 8 MiB of cells"),
    (CLEAN + "\n" * 2**21 + "Cy,1", "more than 2 MiB of text"),
    ("," * 2**18, "row 1: it is far too long"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls workbook"),
    (b"\x89PNG\0\0", "not a text file"),
]


@pytest.mark.parametrize(("content", "said"), MISTAKES, ids=[said for _, said in MISTAKES])
def test_a_mistake_is_named_where_the_user_sees_it(content, said):
    assert said in mistake(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SheetError, match=r"gone\.csv: cannot be read"):
        read_cards("duel", tmp_path / "gone.csv")


@given(st.text('ab1,;\t"\n\r=. ', max_size=40), st.binary(max_size=8))
def test_any_file_is_read_or_refused_in_words(text, noise):
    try:
        rows = values(b"name,moves\n" + text.encode() + noise)
    except SheetError as error:
        assert str(error).startswith("f: ")
    else:
        assert all(type(row.get("moves", 0)) is int for row in rows)
