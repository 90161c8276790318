import pytest

from dueltable.errors import UsageError
from dueltable.table_file.loader import load_table, parse_table

GOOD = """\
[table]
id = "café"

[[node]]
id = "north"

[[sensor]]
id = "block-1"
role = "terrain"
node = "north"
piezo = 2

[[sensor]]
id = "edge-north"
role = "edge"
gpio = 17

[[panel]]
id = "shared"
buttons = { 1 = 5, ok = 6 }
"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_saved_on_windows_reads_as_a_clean_one(tmp_path, encoding):
    (path := tmp_path / "table.toml").write_bytes(
        f"\n{GOOD}\n".replace("\n", "\r\n").encode(encoding)
    )
    assert load_table(path) == parse_table(GOOD)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("piezo", "pizeo", 'sensor "block-1": unknown key "pizeo". Did you mean "piezo"'),
        ("[[node]]", "[[nodes]]", 'Did you mean "node"'),
        ("[[node]]", "[node]", r"under the heading \[\[node\]\]"),
        ("ok = 6", "okay = 6", 'unknown button "okay". Did you mean "ok"'),
        ("ok = 6", "ok = 17", 'GPIO 17 is already used by sensor "edge-north"'),
        ("gpio = 17", "gpio = 40", "no GPIO 40"),
        ("gpio = 17", 'gpio = "17"', "whole number"),
        ("gpio = 17", "", "exactly one of"),
        ("gpio = 17", "pin = 4", "inputs of a node"),
        ('node = "north"', 'node = "nort"', 'Did you mean "north"'),
        ('"terrain"', '"block"', "role.*surface"),
        ('"block-1"', '"block/1"', "may not hold /"),
        ('"block-1"', '"shared"', '2 sensors or panels have the id "shared"'),
        ('"shared"', '"keyboard"', "overlay's keyboard"),
        ('id = "block-1"', "", 'sensor number 1: "id" is missing'),
        ('"café"', '"café', "not valid TOML.*line 2"),
        (GOOD, "", "is empty"),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, words):
    with pytest.raises(UsageError, match=f"^table.toml: .*{words}"):
        parse_table(GOOD.replace(old, new), "table.toml")


def test_a_file_that_is_missing_or_not_text_is_refused_in_words(tmp_path):
    with pytest.raises(UsageError, match="No such file"):
        load_table(path := tmp_path / "table.toml")
    path.write_bytes(b"PK\x03\x04\x00\x00\x81")
    with pytest.raises(UsageError, match="not a text file"):
        load_table(path)
