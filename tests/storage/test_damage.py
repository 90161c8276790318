"""Damaged, cut and missing files: what any file holds comes back, and the rest is announced."""

import asyncio
import gzip
import os
import shutil
import stat
from pathlib import Path
from random import Random

import pytest

from dueltable.errors import DuelTableError
from dueltable.services.daemon.inbox import Arrival
from dueltable.storage import history, private_files, progress
from dueltable.storage.data_folder import TableFiles
from dueltable.table.step import Tick
from dueltable.table.view import view
from dueltable.tools.bench.faults.damage import HARMS
from dueltable.tools.bench.faults.stored_rows import copy_files, read_rows
from live import START
from storage.journalled import as_arrival, do, opened, sql

ABANDON = {"do": "abandon"}
POINT = {"do": "adjust", "player": "A", "score": 1, "id": "point"}
SEEDS = range(2)
STORED = Path(__file__).with_name("stored")


def reply(journalled, command):
    return asyncio.run(journalled.take([as_arrival(command)])).replies[0]


def tick(journalled):
    return view(asyncio.run(journalled.take([Arrival("tick", Tick())])).state)


def log_of(files):
    return Path(f"{files.journal}-wal")


def matches(files):
    return len(history.list_matches(files.folder))


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Five matches and the start of a sixth, as a kill leaves them, and the last state."""
    files = TableFiles(tmp_path_factory.mktemp("played") / "data", "main")
    with opened(files) as journalled:
        do(journalled, START, ABANDON, START, ABANDON)
    with opened(files) as journalled:
        for command in (START, ABANDON) * 3:
            do(journalled, command)
        journalled._checker.submit(lambda: None).result()
        do(journalled, START)
        do(journalled, POINT)
        return copy_files(files.folder, files.folder.with_name("killed")), view(journalled.state)


@pytest.fixture
def killed(played, tmp_path):
    return TableFiles(copy_files(played[0], tmp_path / "data"), "main")


@pytest.fixture
def files(tmp_path):
    return TableFiles(tmp_path / "data", "main")


def test_a_kill_and_a_clean_stop_raise_no_alarm(killed, played):
    for _ in range(2):
        with opened(killed) as journalled:
            assert view(journalled.state) == played[1]
    assert not [*killed.folder.glob("*damaged*"), *killed.folder.glob("*kept*")]


def test_after_a_power_cut_the_epoch_is_new_and_there_is_no_alarm(killed, played, monkeypatch):
    monkeypatch.setattr(progress, "_this_boot", lambda: b"another".ljust(36))
    with opened(killed) as journalled:
        state = view(journalled.state)
    assert state["epoch"] != played[1]["epoch"]
    assert state | {"epoch": ""} == played[1] | {"epoch": ""}


@pytest.mark.parametrize("target", ["log", "journal", "backup", "progress", "all"])
@pytest.mark.parametrize("harm", HARMS, ids=lambda harm: harm.__name__)
def test_what_a_file_held_is_restored_and_the_rest_announced(played, tmp_path, target, harm):
    for seed in SEEDS:
        files = TableFiles(copy_files(played[0], tmp_path / "data"), "main")
        before = read_rows(copy_files(files.folder, tmp_path / "copy") / files.journal.name)
        paths = {"log": log_of(files), "journal": files.journal, "backup": files.backup}
        rng = Random(seed)
        for path in paths.values() if target == "all" else [paths.get(target, files.progress)]:
            harm(path, rng)
        copy = TableFiles(copy_files(files.folder, tmp_path / "copy"), "main")
        held = read_rows(copy.journal, "immutable=1") | read_rows(copy.journal)
        held |= read_rows(copy.backup)

        with opened(files) as journalled:
            reply(journalled, {"do": "redo"})
            state, now = tick(journalled), read_rows(files.journal)
        assert held & before <= now, seed
        if before - now:
            assert any("missing" in warning for warning in state["warnings"]), seed
        if state["epoch"] == played[1]["epoch"]:
            assert state["seq"] >= played[1]["seq"], seed
            assert state["players"] == played[1]["players"], seed
        if any(row[0] == "results" for row in now):
            assert {row for row in now if row[0] == "results"} <= read_rows(files.backup), seed


def test_a_loss_is_shown_through_a_whole_match_and_a_restart(killed, caplog):
    log_of(killed).unlink()
    backed_up = read_rows(killed.backup)
    with opened(killed) as journalled:
        (warning,) = journalled.state.warnings
        assert "Play since 20" in warning and warning in caplog.text
        do(journalled, START, POINT)
    with opened(killed) as journalled:
        do(journalled, ABANDON)
        assert journalled.state.warnings == (warning,)
        do(journalled, START)
        assert journalled.state.warnings == ()
    assert matches(killed) == 7 and backed_up <= read_rows(killed.backup)


def test_a_result_whose_pointer_leads_to_nulls_is_announced_as_missing(files):
    with opened(files) as journalled:
        do(journalled, START, ABANDON)
    files.backup.unlink()
    ((page,),) = sql(files.journal, "SELECT rootpage FROM sqlite_master WHERE name = 'results'")
    first_pointer, empty_space = (page - 1) * 4096 + 8, 2048
    with files.journal.open("r+b") as file:
        file.seek(first_pointer)
        file.write(empty_space.to_bytes(2))
    with opened(files) as journalled:
        reply(journalled, {"do": "redo"})
        assert any("missing" in warning for warning in tick(journalled)["warnings"])


def test_a_changed_value_is_not_played_on(files):
    with opened(files) as journalled:
        do(journalled, START, ABANDON)
    sql(files.journal, "UPDATE steps SET command = replace(command, 'Ana', 'Anc')")
    with opened(files) as journalled:
        assert view(journalled.state)["players"][0]["name"] == "Ana"
        assert "nothing is lost" in journalled.state.warnings[0]


@pytest.mark.parametrize("table", ["commands", "inputs", "parts"])
def test_a_command_resent_after_a_repair_is_not_applied_again(files, table):
    with opened(files) as journalled:
        do(journalled, START)
        first = reply(journalled, POINT)
    ((page,),) = sql(files.journal, f"SELECT rootpage FROM sqlite_schema WHERE name = '{table}'")
    with files.journal.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with opened(files) as journalled:
        assert reply(journalled, POINT) == first
        assert (journalled.state.steps_made, view(journalled.state)["players"][0]["score"]) == (
            2,
            1,
        )
        assert "damaged" in tick(journalled)["warnings"][0]


def replace_with_older(files):
    older = shutil.copy(files.backup, files.folder.with_name("older"))
    shutil.rmtree(files.folder)
    files.folder.mkdir()
    shutil.move(older, files.journal)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda files: shutil.rmtree(files.folder),
        lambda files: files.journal.unlink(),
        lambda files: log_of(files).unlink(),
        lambda files: os.truncate(log_of(files), 0),
        lambda files: os.truncate(files.journal, 4096),
        replace_with_older,
    ],
    ids=["folder", "journal", "log", "log cut", "journal cut", "older"],
)
def test_files_that_go_while_the_table_runs_are_written_out_again(killed, tmp_path, mishap):
    with opened(killed):
        pass
    with opened(killed) as journalled:
        first = reply(journalled, POINT | {"id": "more", "score": 2})
        journalled._checker.submit(lambda: None).result()
        before = read_rows(killed.journal)
        mishap(killed)
        do(journalled, {"do": "activate", "disc": "A1"})
        journalled._checker.submit(lambda: None).result()
        state = view(journalled.state)
        again = TableFiles(copy_files(killed.folder, tmp_path / "again"), "main")
    with opened(again) as journalled:
        assert view(journalled.state) == state
        assert reply(journalled, POINT | {"id": "more", "score": 2}) == first
    assert before <= read_rows(again.journal) and matches(again) == 6


def test_a_repair_is_announced_though_nobody_plays(files):
    with opened(files) as journalled:
        do(journalled, START)
        tick(journalled)
        files.journal.unlink()
        assert "nothing is lost" in tick(journalled)["warnings"][0]


def test_a_folder_that_goes_just_before_a_clean_stop_is_written_out_again(files):
    with opened(files) as journalled:
        do(journalled, START)
        shutil.rmtree(files.folder)
    assert matches(files) == 1


def test_commands_are_refused_until_the_folder_can_be_made_again(files):
    with opened(files) as journalled:
        do(journalled, START)
        shutil.rmtree(files.folder)
        files.folder.touch()
        with pytest.raises(DuelTableError, match="cannot be written"):
            reply(journalled, POINT)
        files.folder.unlink()
        assert reply(journalled, POINT)["ok"]
    assert matches(files) == 1


def test_a_backup_of_another_journal_is_kept(killed, files, tmp_path):
    other = TableFiles(tmp_path / "other", "main")
    with opened(other) as journalled:
        do(journalled, START, ABANDON)
    theirs = read_rows(Path(shutil.copy(other.backup, killed.backup)))
    with opened(killed) as journalled:
        assert journalled.state.warnings == ()
    assert read_rows(killed.folder / "main.backup.kept-1") == theirs


@pytest.mark.parametrize("damaged", [False, True])
def test_a_longer_backup_of_another_journal_does_not_replace_the_match(killed, tmp_path, damaged):
    files = TableFiles(tmp_path / "other", "main")
    with opened(files) as journalled:
        do(journalled, START, POINT)
        before = view(journalled.state)
    theirs = read_rows(Path(shutil.copy(killed.backup, files.backup)))
    if damaged:
        files.progress.write_bytes(b"?")
    with opened(files) as journalled:
        state = view(journalled.state)
    assert (state["match"], state["players"]) == (before["match"], before["players"])
    assert (bool(state["warnings"]), matches(files)) == (damaged, 1)
    assert read_rows(files.folder / "main.backup.kept-1") == theirs
    assert set() < read_rows(files.backup) <= read_rows(files.journal)


def test_two_journals_of_the_release_are_told_apart_by_their_rows(files):
    files.folder.mkdir()
    stored = [files.folder / name for name in ("match-duel", "match-gladiator")]
    for path in stored:
        path.write_bytes(gzip.decompress((STORED / f"{path.name}.sqlite3.gz").read_bytes()))
    short, long = sorted(stored, key=lambda path: sql(path, "SELECT max(n) FROM inputs"))
    assert sql(short, "SELECT max(n) FROM inputs") < sql(long, "SELECT max(n) FROM inputs")
    ((match,),) = sql(short.rename(files.journal), "SELECT id FROM matches")
    long.rename(files.backup)
    with opened(files) as journalled:
        assert (journalled.state.match.id, journalled.state.warnings) == (match, ())
    assert (files.folder / "main.backup.kept-1").exists()


@pytest.mark.parametrize("earlier", [1, 4])
def test_a_log_without_its_journal_is_read_over_the_backup(files, tmp_path, earlier):
    with opened(files) as journalled:
        for _ in range(earlier):
            do(journalled, START, ABANDON)
    with opened(files) as journalled:
        journalled._checker.submit(lambda: None).result()
        do(journalled, START)
        first = reply(journalled, POINT)
        before, held = view(journalled.state), read_rows(files.journal)
        killed = TableFiles(copy_files(files.folder, tmp_path / "killed"), "main")
    killed.journal.unlink()
    with opened(killed) as journalled:
        state = view(journalled.state)
        assert (state["match"], state["players"]) == (before["match"], before["players"])
        assert "nothing is lost" in state["warnings"][0]
        assert reply(journalled, POINT) == first
    assert held <= read_rows(killed.journal)


def test_a_log_is_not_mixed_with_the_backup_of_another_journal(killed, tmp_path):
    files = TableFiles(tmp_path / "other", "main")
    with opened(files) as journalled:
        do(journalled, START, ABANDON)
    shutil.copy(files.backup, killed.backup)
    killed.journal.unlink()
    with opened(killed):
        pass
    theirs = set(sql(files.journal, "SELECT match FROM steps"))
    found = set(sql(killed.journal, "SELECT match FROM steps"))
    assert (len(found), found & theirs) == (6, set())


@pytest.mark.parametrize("mishap", [Path.unlink, lambda path: os.truncate(path, 4096)])
def test_a_backup_that_goes_while_the_table_runs_is_written_again(killed, mishap):
    with opened(killed) as journalled:
        for _ in range(2):
            journalled._checker.submit(lambda: None).result()
            held = read_rows(killed.backup)
            mishap(killed.backup)
            assert not tick(journalled)["warnings"]
            journalled._checker.submit(lambda: None).result()
            assert held and held <= read_rows(killed.backup)


def test_an_id_is_refused_for_another_command_but_not_for_another_spelling(files):
    with opened(files) as journalled:
        do(journalled, START)
        first = reply(journalled, POINT)
    with opened(files) as journalled:
        assert reply(journalled, POINT | {"score": 2})["error"]["code"] == "id-reused"
        assert reply(journalled, dict(reversed(POINT.items())) | {"if_seq": 99}) == first


@pytest.fixture
def released(files):
    files.folder.mkdir()
    files.journal.write_bytes(gzip.decompress((STORED / "match-duel.sqlite3.gz").read_bytes()))
    return files


def test_an_id_from_an_older_journal_is_refused_for_another_command(released):
    key = sql(released.journal, "SELECT id FROM commands")[0][0].strip('"')
    with opened(released) as journalled:
        assert reply(journalled, POINT | {"id": key})["error"]["code"] == "id-reused"


def test_an_older_releases_backup_is_restored_and_then_added_to(released):
    before = {row[:3] for row in read_rows(released.journal, "immutable=1")}
    released.journal.rename(released.backup)
    with opened(released) as journalled:
        assert "may be missing" in journalled.state.warnings[0]
        do(journalled, ABANDON)
    assert read_rows(released.backup) == read_rows(released.journal)
    assert before < {row[:3] for row in read_rows(released.backup)}


def test_history_says_when_it_reads_a_journal_that_is_behind(killed):
    assert history.warnings(killed.folder) == []
    log_of(killed).unlink()
    assert "Start the table" in history.warnings(killed.folder)[0]
    killed.journal.unlink()
    assert "Start the table" in history.warnings(killed.folder)[0]


def test_a_changed_step_is_not_exported(killed):
    sql(killed.journal, "UPDATE steps SET command = replace(command, 'Ana', 'Anc')")
    with pytest.raises(DuelTableError, match="checksum"):
        history.export_match(killed.folder, "last", force=True)


def modes(folder):
    return {stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())}


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
@pytest.mark.parametrize(("installed", "wanted"), [(False, {0o700, 0o600}), (True, {0o750, 0o640})])
def test_old_and_new_files_are_private(released, monkeypatch, installed, wanted):
    if installed:
        monkeypatch.setattr(private_files, "OPERATORS", released.folder.group())
    shutil.copy(released.journal, released.folder / "main.sqlite3.damaged-1")
    for path in (released.folder, *released.folder.iterdir()):
        path.chmod(0o755 if path.is_dir() else 0o644)
    released.journal.chmod(0o600 if installed else 0o644)
    with released.locked(), opened(released) as journalled:
        do(journalled, ABANDON)
        released.journal.unlink()
        do(journalled, START)
        journalled._checker.submit(lambda: None).result()
        assert modes(released.folder) == wanted


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_a_folder_that_holds_other_things_keeps_its_mode(tmp_path):
    (other := tmp_path / "notes.backup").touch(0o644)
    tmp_path.chmod(0o755)
    before = modes(tmp_path)
    with opened(TableFiles(tmp_path, "main")):
        assert modes(tmp_path) == before | {0o600} and other.stat().st_mode & 0o777 in before
