"""A shelved match outlasts other matches, restarts and damage."""

import pytest

from dueltable.storage import history
from dueltable.storage.data_folder import TableFiles
from dueltable.table.view import view
from live import START
from storage.journalled import do, opened, sql

POINT = {"do": "adjust", "player": "A", "score": 1}


@pytest.fixture
def shelved(tmp_path):
    files = TableFiles(tmp_path / "data", "main")
    with opened(files) as journalled:
        do(journalled, START, POINT, POINT | {"score": 2})
        match = journalled.state.match.id
        do(journalled, {"do": "shelve"}, START, POINT, {"do": "abandon"})
    return files, match


def lose_the_journal(files):
    files.journal.unlink()


def lose_the_last_state(files):
    files.backup.unlink()
    sql(files.journal, "DELETE FROM parts WHERE name = 'timeline'")


@pytest.mark.parametrize("mishap", [lambda files: None, lose_the_journal, lose_the_last_state])
def test_it_plays_on_where_it_stopped(shelved, mishap):
    files, match = shelved
    mishap(files)
    with opened(files) as journalled:
        assert [each["match"] for each in view(journalled.state)["shelved"]] == [match]
        do(journalled, {"do": "unshelve", "shelved": match})
    with opened(files) as journalled:
        assert view(journalled.state)["players"][0]["score"] == 2
        do(journalled, {"do": "undo"}, {"do": "concede", "player": "B"})
    verbs = [command["do"] for command in history.export_match(files.folder, match, force=False)]
    assert verbs == ["start", "adjust", "concede"]


def test_a_table_with_only_a_shelved_match_opens_at_the_lobby(tmp_path):
    files = TableFiles(tmp_path / "data", "main")
    with opened(files) as journalled:
        do(journalled, START, POINT, {"do": "shelve"})
    with opened(files) as journalled:
        assert (journalled.state.match, len(journalled.state.shelved)) == (None, 1)
