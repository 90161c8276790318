"""Bytes to text, and the order of names."""

import pytest

from dueltable.errors import DuelTableError
from dueltable.phrases import alphabetical
from dueltable.table_file.loader import load_table
from dueltable.text_files import decode_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text", ["", "é", "Bo", "Ana 🎲", "Оля", "王伟", "C+AGE-x +AOk-", "# coding: cp1251\nZoë"]
)
def test_unicode_is_read_however_short(text, encoding):
    decoded = decode_text(text.encode(encoding), "f")
    assert (decoded.text, decoded.doubt) == (text, "")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Zoë\nBo\n", "cp1252"),
        ("José García\nJürgen Müller\nO’Brien", "cp1252"),
        ('[table]\nid = "main"\nname = "Café"\n', "cp1252"),
        ("Jiří Dvořák\nTomáš Černý\n", "cp1250"),
        ("Michał\nPaweł\nAna", "cp1250"),
        ("Иван, Оля", "cp1251"),
        ("Γιώργος, Μαρία", "cp1253"),
        ("Ayşe Yılmaz\nÇağrı Öztürk", "cp1254"),  # noqa: RUF001
        ("山田太郎\n佐藤花子", "cp932"),
        ("Name\nZoë\n", "utf-16-le"),
        ("Name\nZoë\n", "utf-16-be"),
    ],
)
def test_an_encoding_that_has_no_mark_is_recognised(text, encoding):
    assert decode_text(text.replace("\n", "\r\n").encode(encoding), "f").text == text


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Michèle Bo", "cp1252"),
        ("Hélène Ana", "cp1252"),
        ("César Zoë Søren", "cp1252"),
        ("Irène Agnès Michèle", "cp1252"),
        ("Žofia Bo", "cp1250"),
        ("Ян Bo", "cp1251"),
        ("Саша Bo", "cp1251"),
    ],
)
def test_a_word_that_is_misread_is_named_with_its_right_spelling(names, encoding):
    text, doubt = decode_text("\r\n".join(["Name", *names.split()]).encode(encoding), "f")
    for read, meant in zip(text.split()[1:], names.split(), strict=True):
        assert read == meant or (f'"{read}" may be' in doubt and f'"{meant}"' in doubt)
    assert "César" not in doubt


def test_an_accent_far_into_a_file_is_read():
    assert decode_text(("a\n" * 200_000 + "Zoë\n").encode(), "f").text.endswith("Zoë\n")


@pytest.mark.parametrize("raw", [b"\x89PNG\0\0", b"\xff\xfeA\0B"])
def test_what_is_not_text_is_refused(raw):
    with pytest.raises(DuelTableError, match="f: is not a text file"):
        decode_text(raw, "f")


def test_a_table_file_may_be_pasted_from_a_web_page(tmp_path):
    (file := tmp_path / "table.toml").write_bytes('[table]\nid\xa0=\xa0"two"\n'.encode())
    assert load_table(file).table.id == "two"


def test_case_and_accents_do_not_decide_the_order():
    names = ["ana", "Åsa", "Bo", "César", "Clive", "Émile", "Łukasz", "Mia", "Øystein", "Zoë"]
    assert sorted(set(names), key=alphabetical) == names


@pytest.mark.parametrize("names", ["Michèle Bo", "Hélène Ana", "César Zoë Søren"])
def test_a_short_western_list_is_read_as_western(names):
    text = "\n".join(["Name", *names.split()])
    assert decode_text(text.encode("cp1252"), "f").text == text


def test_the_marks_at_either_end_of_a_file_are_dropped():
    assert decode_text("\ufeffZoë\tBo\r\n\x1a".encode(), "f") == ("Zoë\tBo\n", "")
