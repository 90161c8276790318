"""Lists of players, as form services export them and people type them."""

import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dueltable.errors import Refusal
from dueltable.services.hub.roster import read_names

BOTH = ["Zoë Reis", "Bo Li"]


def read(content, column=None):
    return read_names(content.encode() if isinstance(content, str) else content, "f", column)


def workbook(active=0, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row if isinstance(row, list) else [row])
    book.active = active
    book.save(saved := io.BytesIO())
    return saved.getvalue()


CLEAR = [
    "Zoë Reis\nBo Li\n",
    "Zoë Reis,\nBo Li,\n",
    "Participants\nZoë Reis\nBo Li",
    "Players (2):\n1. Zoë Reis\n2) Bo Li\n3.\n4",
    "Players:\n1.\u2060 \u2060Zoë Reis\n2.Bo Li\n3.\n4.",
    "1 Zoë Reis\n2 Bo Li\n3",
    "- Zoë Reis\n• Bo Li",
    "```\nZoë Reis\nBo Li\n```",
    "| Name | Club |\n|---|---|\n| Zoë Reis | N |\n| Bo Li | S |",
    "Player\tFaction\nZoë Reis\tNorth\nBo Li\tSouth\n".encode("utf-16"),
    "Paid;Name;Seed\nyes;Bo Li;2\nno;Zoë Reis;1\n;;\n".encode("utf-8-sig"),
    "Timestamp,Username,What's your name? *\n2/1/26 18:01,z@x.org,Zoë Reis\n1/2/26,b@x.org,Bo Li",
    "Team name,Participant\nOwls,Zoë Reis\nBats,Bo Li",
    "No,Nickname\n1,Zoë Reis\n2,Bo Li\n3,",
    "Name (first and last), Email\nZoë Reis, z@x.org\nBo Li, b@x.org",
    "ID;Email;Name;Your name;Rank\n1;anonymous;;Zoë Reis;Beginner\n2;anonymous;;Bo Li;Expert",
    "Id,Name,Name2\n1,Zoë Reis,Zoë\n2,,Bo Li",
    "Full name,Surname\nZoë Reis,Reis\nBo Li,Li",
    "Name,Surname\nZoë Reis,Reis\nBo Li,Li",
    "Name,Surname\nZoë,Reis\nBo,Li",
    "Name,Surname\nZoë Reis,Reis\nBo,Li",
    "First name,Last name\nZoë Reis,Reis\nBo,Bo Li",
    "Respondent ID,Your name\n,Open-Ended Response\n1,Zoë Reis\n2,Bo Li",
    "Respondent ID,About you,\n,First name,Last name\n1,Zoë,Reis\n2,Bo,Li",
    "Name (as on your badge),Name (emergency contact)\nZoë Reis,Al Ng\nBo Li,Cy Oh",
    "Name,Team name\nZoë Reis,Owls\nBo Li,Bats",
    "a) Zoë Reis\nb) Bo Li",
    "(A) Zoë Reis\n(B) Bo Li",
    "a. Zoë Reis\nb. Bo Li\nc.",
    "i) Zoë Reis\nii) Bo Li",
    "Name;Vorname\nReis;Zoë\nLi;Bo",
    "Name (First),Name (Last)\nZoë,Reis\nBo,Li",
    "Event name,Buyer first name,Buyer last name,Attendee first name,Attendee last name\n"
    "Cup,Al,Ng,Zoë,Reis\nCup,Al,Ng,Bo,Li",
    "Name,User ID,Title,Event Host,RSVP,Guests\nZoë Reis,user 1,,No,Yes,\nBo Li,user 2,,Yes,Yes,",
    "Zoë Reis,z@x.org,5\nBo Li,b@x.org,5",
    "Zoë Reis,Player\nBo Li,Judge",
    workbook(Sheet=[["Surname", "First name"], ["Reis", "Zoë"], [None, "Bo Li"]]),
]


@pytest.mark.parametrize("content", CLEAR, ids=range(len(CLEAR)))
def test_a_clear_list_gives_its_names_and_no_question(content):
    assert read(content) == (BOTH, [], [])


@pytest.mark.parametrize("text", ["Ana\n\nBo\n\nCy", "Ana\nBo\n\nCy", "Ana, Bo and Cy"])
def test_a_first_name_that_stands_like_the_others_is_no_title(text):
    assert read(text) == (["Ana", "Bo", "Cy"], [], [])


@pytest.mark.parametrize("name", ["Last", "First", "Nick", "Player", "Rank", "Player 2"])
@pytest.mark.parametrize("heading", ["", "Name\n"])
def test_a_name_that_is_also_a_heading_drops_nobody(heading, name):
    assert read(f"{heading}Ana\nBo\n{name}\nCy").names == ["Ana", "Bo", name, "Cy"]


@pytest.mark.parametrize("text", ["Player 1\nPlayer 2", "Nick\nAna", "Ana\n\nBo\n\nPlayer\n\nCy"])
def test_a_list_with_no_heading_loses_no_line(text):
    assert read(text).names == [line for line in text.splitlines() if line]


def test_a_surname_is_added_row_by_row():
    assert read("Name,Surname\nAna,Reis\nLee,Lee\nCy Young,Young") == (
        ["Ana Reis", "Lee Lee", "Cy Young"],
        [],
        [],
    )


def test_initials_are_not_taken_for_the_letters_of_a_list():
    assert read("A. Reis\nB. Li").names == ["A. Reis", "B. Li"]


LEFT_OUT = [
    *(
        (f"Name,Paid\nZoë Reis,5\nBo Li,5\n{total},10", total)
        for total in ("Total due", "Total fees", "Fees total", "Amount due")
    ),
    *(
        (f"{heading}\nZoë Reis\nBo Li", heading)
        for heading in ("Signed up", "Registrations", "Guests", "Attending", "Duelists")
    ),
    ("Confirmed\nZoë Reis\nBo Li\nUnconfirmed\nCy", 'under "Unconfirmed"'),
    ("Pending (1)\nCy\nGoing (2)\nZoë Reis\nBo Li", 'under "Pending (1)"'),
    ("Name,Paid\nZoë Reis,5\nBo Li,5\nTotal,10", "Total"),
    ("Paid,Name\n5,Zoë Reis\n5,Bo Li\nTotal,2", "Total"),
    ("Zoë Reis\nBo Li\nTotal: 2", "Total: 2"),
    ("Friday night\n\nZoë Reis\nBo Li", "Friday night"),
    ("Friday night,,\n,,\nZoë Reis,,\nBo Li,,", "Friday night"),
    ("Spring cup\n1. Zoë Reis\n2. Bo Li", "Spring cup"),
    ("# Friday\nZoë Reis\nBo Li", "# Friday"),
    ("Spring cup;;\n\nName;Paid\nZoë Reis;y\nBo Li;n", "Spring cup"),
    ("Players\nName,Paid\nZoë Reis,y\nBo Li,n", "Players"),
    ("1. Zoë Reis\n2. Bo Li\n3. TBD", "TBD"),
    ("1. Zoë Reis\n2. Bo Li\n\nWaitlist:\n1. Cy", "Cy"),
    ("Name,Email\nZoë Reis,z@x.org\n,c@x.org\nBo Li,b@x.org", "c@x.org"),
    ("Timestamp,Wie heißt du\n1/2/26,Zoë Reis\n1/2/26,Bo Li", "Wie heißt du"),
    ("Name,Nickname\nZoë Reis,Z\nBo Li,B", "Nickname"),
    (workbook(1, October=["Name", "Cy"], November=["Name", *BOTH]), "October"),
    (workbook(1, Old=["Name", "Cy"], New=BOTH), "Old"),
    (workbook(0, Notes=["Name", "Bring discs"], List=["Name", *BOTH]), "Notes"),
]


@pytest.mark.parametrize(("content", "what"), LEFT_OUT, ids=[what for _, what in LEFT_OUT])
def test_whatever_is_left_out_is_named(content, what):
    names, warnings, _ = read(content)
    assert names == BOTH
    assert what in "\n".join(warnings)


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Ana\nBo +1", "Bo +1"),
        ("Ana\nBo (maybe)", "Bo (maybe)"),
        ("Ana\nBo, Cy\nDev", "Bo, Cy"),
        ("Ana\nb@x.org", "b@x.org"),
        ("Ana\n[18:01] Bo: me too", "[18:01] Bo: me too"),
        ("1. Ana\n2. Bo\n3. Cy\nBring discs", "Bring discs"),
        ("Spring cup\n\nAna\nBo", "Spring cup"),
        ("Ana\nBo\nana", "Ana"),
        ("Challengers\nAna\nBo", "Challengers"),
        ("Anmeldungen\nAna Reis\nBo Li\nCy Oh", "Anmeldungen"),
        ("Your full name,Coming as\nAna,Player\nBo,Spectator", "Bo"),
        ("First Name,Last Name,Attendee Status\nA,B,Attending\nBo,Li,Not Attending", "Bo Li"),
        ("Name,RSVP\nAna,Yes\nBo,No", "Bo"),
        ("Name,Paid\nAna,5\nLi, Bo,5", "Li"),
    ],
)
def test_a_doubtful_player_is_kept_and_named(text, doubted):
    names, (warning,), _ = read(text)
    assert doubted in names
    assert f'"{doubted}"' in warning


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("Zoë Reis;North\nBo Li;South", 0),
        ("Zoë,Reis\nBo,Li", 2),
        ("Name,Your name\nAl Ng,Zoë Reis\nCy Oh,Bo Li", 1),
        ("Name,Club\n,Zoë Reis\n,Bo Li", 0),
        ("Nick,Zoë Reis\nAna,Bo Li", 1),
        ("Zoë Reis,Chess Club\nBo Li,North", 0),
        ("Name (of your team),Captain\nOwls,Zoë Reis\nBats,Bo Li", 1),
        ("Name (emergency contact),Gamer\nAl Ng,Zoë Reis\nCy Oh,Bo Li", 1),
        ("Name (of your dog),Owner\nRex,Zoë Reis\nFido,Bo Li", 1),
        ("Name,Child's name\nAl Ng,Zoë Reis\nCy Oh,Bo Li", 1),
        ("Team name,Captain\nOwls,Zoë Reis\nBats,Bo Li", 1),
    ],
)
def test_the_organiser_chooses_between_columns(text, choice):
    names, _, columns = read(text)
    assert (names, columns[choice]["sample"]) == ([], BOTH)
    assert read(text, columns[choice]["label"]).names == BOTH


def test_a_guessed_code_page_is_named():
    names, (warning,), _ = read("\n".join(["Имя", "Иван Петров", "Мария Иванова"]).encode("cp1251"))
    assert (names, "read as cp1251" in warning) == (["Иван Петров", "Мария Иванова"], True)


@pytest.mark.parametrize(
    "content", ["", "Name\n", "Name,Email\n", "1.\n2.", workbook(A=[])], ids=range(5)
)
def test_a_list_without_names_is_refused(content):
    with pytest.raises(Refusal, match="f: has no names"):
        read(content)


@given(st.lists(st.sampled_from([*',;\t\n\n"| :', "Name", "Player", "Last", "Seed", "1", "Bo"])))
def test_any_text_is_read_or_refused_in_words(parts):
    try:
        names, warnings, columns = read("".join(parts))
    except Refusal as refusal:
        assert refusal.message.startswith("f: ")
    else:
        assert all(names) and (names or warnings)
        for column in columns:
            assert all(column["sample"])
