"""The event's file, damaged or missing."""

import contextlib
import os
import shutil
import stat
from random import Random

import pytest

from dueltable.bus.address import BrokerAddress
from dueltable.services.hub.event_state import Player
from dueltable.services.hub.notices import notices
from dueltable.services.hub.service import Hub
from dueltable.services.hub.store import Logged, Store
from dueltable.tools.bench.faults.damage import HARMS
from dueltable.tools.bench.faults.stored_rows import copy_files
from storage.journalled import sql


def opened(folder):
    return contextlib.closing(Store(folder))


def sign_up(store, name, *, logged=True):
    before = store.load()
    event = before.copy()
    number = event.new_id()
    event.players[number] = Player(number, name)
    store.commit(event, before, [Logged(number, "Organiser", name)] * logged)


def names(store):
    return [player.name for player in store.load().players.values()]


def shown(store):
    return [notice["text"] for notice in notices(Hub(store, BrokerAddress()), 0, 0)]


@pytest.fixture
def killed(tmp_path):
    """Ana is in the backup, Bo in the file too, and Cy only in its log."""
    with opened(tmp_path / "live") as store:
        sign_up(store, "Ana")
        store.back_up()
        sign_up(store, "Bo")
        sign_up(store, "Cy", logged=False)
        return copy_files(tmp_path / "live", tmp_path / "hub")


def test_a_kill_and_a_clean_stop_raise_no_alarm(killed):
    for _ in range(2):
        with opened(killed) as store:
            assert (names(store), shown(store), len(store.log())) == (["Ana", "Bo", "Cy"], [], 2)


@pytest.mark.parametrize("harm", HARMS, ids=lambda harm: harm.__name__)
@pytest.mark.parametrize(
    ("file", "least"), [("event.db-wal", 2), ("event.db", 1), ("event.backup", 3)]
)
def test_the_copy_that_holds_most_is_taken_and_a_loss_is_shown(killed, tmp_path, harm, file, least):
    for seed in range(3):
        folder = copy_files(killed, tmp_path / "harmed")
        harm(folder / file, Random(seed))
        for _ in range(2):
            with opened(folder) as store:
                found, told = names(store), shown(store)
                assert found[:least] == ["Ana", "Bo", "Cy"][:least]
                assert len(found) == 3 or ("missing" in told[0] and store.load().new_id() > 3)


def test_a_changed_name_is_not_taken_for_the_right_one(killed):
    with opened(killed) as store:
        store.back_up()
    file = killed / "event.db"
    file.write_bytes(file.read_bytes().replace(b'"Ana"', b'"Anc"'))
    with opened(killed) as store:
        assert (names(store), shown(store)) == (["Ana", "Bo", "Cy"], [])


def test_with_no_sound_copy_both_files_are_kept_and_the_loss_is_shown(killed):
    (killed / "event.db-wal").unlink()
    for name in ("event.db", "event.backup"):
        (killed / name).write_bytes(b"rot" * 999)
    with opened(killed) as store:
        assert "Everything entered so far is missing" in shown(store)[0]
        store.back_up()
    for name in ("event.db.damaged-1", "event.backup.kept-1"):
        assert (killed / name).read_bytes() == b"rot" * 999


def test_a_backup_is_replaced_only_by_a_later_state_of_its_event(killed, tmp_path):
    with opened(killed) as store:
        store.back_up()
        assert not list(killed.glob("*kept*"))
    with opened(tmp_path / "other") as store:
        shutil.copy(killed / "event.backup", store.backup)
        store.back_up()
    kept = tmp_path / "other" / "event.backup.kept-1"
    assert kept.read_bytes() == (killed / "event.backup").read_bytes()


@pytest.mark.parametrize("counted", [True, False], ids=["this version", "the release"])
def test_a_longer_backup_of_another_event_is_kept_aside(killed, tmp_path, counted):
    with opened(killed) as store:
        store.back_up()
    with opened(folder := tmp_path / "other") as store:
        sign_up(store, "Di")
    shutil.copy(killed / "event.backup", folder)
    if not counted:
        (folder / "event.progress").unlink()
        for name in ("event.db", "event.backup"):
            sql(folder / name, "DELETE FROM records WHERE kind IN ('commits', 'checksum')")
    theirs = (folder / "event.backup").read_bytes()
    with opened(folder) as store:
        assert (names(store), shown(store), len(store.log())) == (["Di"], [], 1)
    assert (folder / "event.backup.kept-1").read_bytes() == theirs
    assert sql(folder / "event.backup", "SELECT text FROM log") == [("Di",)]


def test_another_events_backup_is_not_called_complete_when_the_file_is_gone(killed, tmp_path):
    with opened(killed) as store:
        store.back_up()
    with opened(folder := tmp_path / "other") as store:
        sign_up(store, "Di")
    shutil.copy(killed / "event.backup", folder)
    (folder / "event.db").unlink()
    with opened(folder) as store:
        assert "may be missing" in shown(store)[0]


def test_a_log_without_its_file_is_read_over_the_backup(killed):
    (killed / "event.db").unlink()
    with opened(killed) as store:
        assert names(store) == ["Ana", "Bo", "Cy"]
        assert "may be missing" in shown(store)[0]


def test_a_backup_that_goes_while_the_hub_runs_is_written_again(killed):
    with opened(killed) as store:
        for _ in range(2):
            store.backup.unlink()
            store.keep_on_disk()
            assert sql(store.backup, "SELECT text FROM log") == [("Ana",), ("Bo",)]


def test_a_folder_that_goes_while_the_hub_runs_is_written_out_again(killed, tmp_path):
    with opened(killed) as store:
        shutil.rmtree(killed)
        sign_up(store, "Di")
        again = copy_files(killed, tmp_path / "again")
    with opened(again) as store:
        assert (names(store), shown(store)) == (["Ana", "Bo", "Cy", "Di"], [])


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_old_and_new_files_are_private(killed):
    for path in (killed, *killed.iterdir()):
        path.chmod(0o755 if path.is_dir() else 0o644)
    with opened(killed) as store:
        store.back_up()
        modes = {stat.S_IMODE(path.stat().st_mode) for path in (killed, *killed.iterdir())}
    assert modes == {0o700, 0o600}
