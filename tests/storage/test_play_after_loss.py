"""A match's row can outlive its steps and inputs. What is played next must not be mixed with it."""

import pytest

from dueltable.errors import DuelTableError
from dueltable.storage import history
from dueltable.storage.data_folder import TableFiles
from dueltable.table.view import view
from dueltable.tools.bench.faults.audit import audit_so_far
from dueltable.tools.bench.faults.ledger import Ledger
from dueltable.tools.bench.faults.stored_rows import read_rows
from live import START
from storage.journalled import do, opened, sql

ABANDON = {"do": "abandon"}
POINT = {"do": "adjust", "player": "A", "score": 1}


@pytest.fixture
def files(tmp_path):
    """One match of steps 1 to 5, and one of steps 6 and 7, with no backup."""
    files = TableFiles(tmp_path / "data", "main")
    with opened(files) as journalled:
        do(journalled, START, POINT, POINT, POINT, ABANDON, START, POINT)
    files.backup.unlink()
    return files


def lose(files, *tables):
    """As when the file is cut. Its first pages, which list the matches, remain."""
    for table in (*tables, "parts", "results"):
        sql(files.journal, f"DELETE FROM {table} WHERE rowid > 2")


def ids(files):
    return [match["match"] for match in history.list_matches(files.folder)]


def steps_heard(files, match):
    inputs = history.whole_match(files.folder, match, force=True).inputs
    return sum(len(given.get("steps", ())) for given in inputs)


def test_the_next_match_is_the_last_and_is_exported_whole(files):
    lose(files, "steps", "inputs")
    with opened(files) as journalled:
        do(journalled, START, *[POINT] * 9)
        match = journalled.state.match.id
    assert ids(files)[-1] == match
    assert steps_heard(files, match) == 10
    assert len(history.export_match(files.folder, match, force=True)) == 10


def test_the_audit_leaves_the_match_in_play_alone(files):
    ledger = Ledger(audited=set(ids(files)))
    lose(files, "steps", "inputs")
    with opened(files) as journalled:
        do(journalled, START)
        ledger.take_state(view(journalled.state) | {"warnings": []})
        do(journalled, POINT)  # It is killed before it shows this.
    audit_so_far(files.folder, read_rows(files.journal), ledger)
    assert ledger.setbacks == []


def test_a_match_that_lost_steps_is_not_exported_with_those_of_another(files):
    earlier = ids(files)
    lose(files, "steps", "inputs")
    with opened(files) as journalled:
        do(journalled, START, *[POINT] * 9)
    for match in earlier:
        with pytest.raises(DuelTableError, match="lost steps"):
            history.export_match(files.folder, match, force=True)


def test_a_match_that_lost_only_its_inputs_keeps_the_new_ones(files):
    match = ids(files)[-1]
    lose(files, "inputs")
    with opened(files) as journalled:
        do(journalled, POINT, POINT)
    assert steps_heard(files, match) == 2


def test_a_match_whose_row_is_lost_goes_on(files):
    match = ids(files)[-1]
    sql(files.journal, f"DELETE FROM matches WHERE id = '{match}'")
    files.progress.write_bytes(b"?")
    with opened(files) as journalled:
        assert journalled.state.match.id == match
        do(journalled, POINT)
    assert (ids(files)[-1], steps_heard(files, match)) == (match, 3)


@pytest.mark.parametrize("backed_up", [False, True])
def test_without_its_state_and_its_latest_row_a_match_goes_on_from_its_last_step(files, backed_up):
    match = ids(files)[-1]
    with opened(files) as journalled:
        journalled._checker.submit(lambda: None).result()
        do(journalled, POINT, POINT)
    if not backed_up:
        files.backup.unlink()
    sql(files.journal, f"DELETE FROM matches WHERE id = '{match}'")
    sql(files.journal, "DELETE FROM parts")
    with opened(files) as journalled:
        assert (journalled.state.match.id, journalled.state.head.number) == (match, 9)


def test_without_its_state_a_match_keeps_its_undo(files):
    with opened(files) as journalled:
        do(journalled, {"do": "undo"})
    files.backup.unlink()
    sql(files.journal, "DELETE FROM parts")
    with opened(files) as journalled:
        assert journalled.state.head.number == 6


@pytest.mark.parametrize("wrong", [None, "players saw", "history shows"])
def test_the_audit_checks_a_match_whose_last_state_was_never_published(files, wrong):
    ledger = Ledger()
    with opened(files) as journalled:
        ledger.take_state(view(journalled.state) | ({"turn": 9} if wrong == "players saw" else {}))
        do(journalled, POINT, ABANDON, START)
    if wrong == "history shows":
        sql(files.journal, "UPDATE matches SET standing = json_replace(standing, '$.over', 0)")
    audit_so_far(files.folder, read_rows(files.journal), ledger)
    assert {text.partition(" than ")[2][4:-1] for text in ledger.setbacks} == {wrong} - {None}
