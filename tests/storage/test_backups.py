"""Backups that grow with the journal, and migrations."""

import asyncio
import gzip
import threading
from pathlib import Path

import pytest

from dueltable.cards.lists import SheetError
from dueltable.errors import DuelTableError
from dueltable.storage import backup, history, schema
from dueltable.storage.data_folder import TableFiles
from live import START, TIMEOUT
from storage.journalled import as_arrival, do, opened, sql

ABANDON = {"do": "abandon"}


@pytest.fixture
def files(tmp_path):
    return TableFiles(tmp_path, "main")


@pytest.fixture
def old(files):
    stored = Path(__file__).with_name("stored") / "journal-2.sqlite3.gz"
    files.journal.write_bytes(gzip.decompress(stored.read_bytes()))
    return files


def contents(path):
    tables = ("inputs", "commands", "parts", "matches", "steps", "results")
    return {table: set(sql(path, f"SELECT * FROM {table}")) for table in tables}


def play(files, *commands):
    with opened(files) as journalled:
        do(journalled, *commands)


def test_a_backup_is_added_to_in_place_and_equals_the_journal(files):
    play(files, START, ABANDON)
    first = files.backup.stat().st_ino
    for commands in ([{"do": "undo"}], [ABANDON, START, ABANDON], [START, ABANDON, START]):
        play(files, *commands)
        assert (contents(files.backup), files.backup.stat().st_ino) == (
            contents(files.journal),
            first,
        )


@pytest.mark.parametrize("mishap", ["another journal", "a damaged backup"])
def test_a_backup_that_cannot_be_added_to_is_made_afresh(files, mishap):
    play(files, START, ABANDON)
    files.journal.unlink() if mishap == "another journal" else files.backup.write_bytes(
        b"rot" * 999
    )
    play(files, START, {"do": "activate", "disc": "A1"}, ABANDON)
    assert contents(files.backup) == contents(files.journal)


def test_a_large_journal_is_sampled_and_damage_does_not_reach_its_backup(files, monkeypatch):
    monkeypatch.setattr(backup, "CHECKED_WHOLE_BYTES", 0)
    play(files, START, ABANDON)
    assert backup.seems_sound(files.journal)
    kept = contents(files.backup)
    ((page,),) = sql(files.journal, "SELECT rootpage FROM sqlite_schema WHERE name = 'steps'")
    with files.journal.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert (backup.back_up(files), contents(files.backup)) == (False, kept)


def test_an_older_journal_is_backed_up_migrated_and_read_as_before(old):
    def inputs():
        matches = history.list_matches(old.folder)
        return [history.whole_match(old.folder, m["match"], force=True).inputs for m in matches]

    before, read_before = contents(old.journal), inputs()
    play(old, ABANDON, START, ABANDON, START)
    saved = old.folder / "main.format-2.backup"
    assert (sql(saved, "PRAGMA user_version"), contents(saved)) == ([(2,)], before)
    assert sql(old.journal, "PRAGMA user_version") == [(schema.FORMAT,)]
    finished, resumed, *later = inputs()
    assert (finished, resumed[: len(read_before[1])]) == tuple(read_before)
    assert [len(given) for given in later] == [2, 1]


def test_a_new_journal_has_the_tables_of_a_migrated_one(old, tmp_path):
    new = TableFiles(tmp_path / "new", "main")
    play(old)
    play(new)
    query = "SELECT t.name, c.* FROM sqlite_schema t, pragma_table_xinfo(t.name) c ORDER BY 1, 2"
    assert sql(new.journal, query) == sql(old.journal, query) != []


def test_format_1_is_refused_in_words_and_left_alone(old):
    sql(old.journal, "ALTER TABLE inputs DROP COLUMN command")
    sql(old.journal, "ALTER TABLE matches DROP COLUMN first_input")
    sql(old.journal, "PRAGMA user_version = 1")
    before = old.journal.read_bytes()
    for attempt in (lambda: play(old), lambda: history.list_matches(old.folder)):
        with pytest.raises(DuelTableError, match="is in journal format 1"):
            attempt()
    assert old.journal.read_bytes() == before


def test_a_flipped_bit_does_not_pass_for_format_1(files):
    play(files, START)
    sql(files.journal, "PRAGMA user_version = 1")
    with opened(files) as journalled:
        assert journalled.state.unfinished and "nothing is lost" in journalled.state.warnings[0]


def test_a_migration_that_fails_changes_nothing(old, monkeypatch):
    before = contents(old.journal)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "DELETE FROM steps; NONSENSE;"])
    with pytest.raises(DuelTableError):
        play(old)
    assert (sql(old.journal, "PRAGMA user_version"), contents(old.journal)) == ([(2,)], before)


def test_with_no_room_for_its_backup_a_journal_is_not_migrated(old):
    (old.folder / "main.format-2.backup.partial").mkdir()
    with pytest.raises(DuelTableError, match="cannot be written"):
        play(old)
    assert sql(old.journal, "PRAGMA user_version") == [(2,)]


def test_the_event_loop_runs_while_a_card_file_is_read(files):
    loop_ran = threading.Event()

    class SlowLibrary:
        def names(self, game_id):
            return []

        def __call__(self, game_id, name):
            raise SheetError(f"The loop ran: {loop_ran.wait(TIMEOUT)}.")

    async def start(journalled):
        asyncio.get_running_loop().call_soon(loop_ran.set)
        wanted = START | {"game": "duel", "players": [{"name": "Ana"}, {"name": "Bo"}]}
        return await journalled.take([as_arrival(wanted | {"options": {"cards": "slow.csv"}})])

    with opened(files, SlowLibrary()) as journalled:
        assert "ran: True" in asyncio.run(start(journalled)).replies[0]["error"]["message"]
