"""Results going out, and the event's own file."""

import contextlib
import csv
import gzip
import io
import json
import sqlite3
from pathlib import Path

import pytest

from dueltable.errors import DuelTableError
from dueltable.services.hub import exports, store
from dueltable.services.hub.event_state import EventState
from dueltable.services.hub.roster import read_names
from dueltable.services.hub.store import Logged, Store
from services.hub.offline_event import OfflineEvent

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("what", ["standings", "results"])
def test_a_name_that_starts_like_a_formula_stays_text(what):
    offline, names = OfflineEvent(2), ["=1+1", '@Bo, "the Bold"']
    for old, new in zip(offline.names, names, strict=True):
        offline.do("rename", player=offline.id(old), name=new)
    offline.do("begin", format="swiss", seeded=True)
    offline.wins("=1+1")
    rows = exports.rows_of(offline.event, what)
    saved = exports.as_csv(what, rows)
    cells = [row["name"] for row in csv.DictReader(io.StringIO(saved.decode("utf-8-sig")))]
    assert [row["name"] for row in rows] == names
    assert cells == [f"'{name}" for name in names]
    assert read_names(saved, "export.csv").names == names


@pytest.fixture
def stored(tmp_path):
    (tmp_path / "event.db").write_bytes(gzip.decompress((STORED / "event-1.db.gz").read_bytes()))
    return tmp_path


def opened(folder):
    return contextlib.closing(Store(folder))


def test_what_is_committed_comes_back_the_same(tmp_path):
    offline = OfflineEvent(5, "double", minutes=20.0)
    before = offline.event.copy()
    with opened(tmp_path) as file:
        file.commit(before, EventState(before.header))
        offline.wins("Dev")
        file.commit(offline.event, before, [Logged(1, "Table 0", "Dev won.")])
    with opened(tmp_path) as file:
        assert file.load() == offline.event
        assert file.log() == [Logged(1, "Table 0", "Dev won.")]


def test_an_event_of_format_1_opens_whole_and_plays_on(stored):
    offline = OfflineEvent()
    with opened(stored) as file:
        offline.event = file.load()
        assert file.log()[0].text == "Gus dropped out."
        assert file.moments("match-1") == [
            {"seq": 4, "at": 9.5, "kind": "over", "text": "Ana wins"}
        ]
    standings = exports.rows_of(offline.event, "standings")
    swiss = [(row["name"], row["points"]) for row in standings if row["tournament"] == "Heats"]
    assert (len(standings), swiss[0], swiss[-1]) == (14, ("Ana", 9), ("Edie", 3))
    assert "reports a win for Edie" in offline.flags[0].text
    offline.play_out()
    assert offline.ranks["Ana"] == 1


def test_an_evening_of_format_1_keeps_its_exports_and_who_left_which_tournament(tmp_path):
    """Gus left the Heats, the list was cleared, Cleo left the Cup, and a result was let stand."""
    (tmp_path / "event.db").write_bytes(gzip.decompress((STORED / "evening-1.db.gz").read_bytes()))
    then = json.loads(gzip.decompress((STORED / "evening-1.json.gz").read_bytes()))
    offline = OfflineEvent()
    for _ in range(2):
        with opened(tmp_path) as file:
            offline.event = file.load()
    standings = exports.rows_of(offline.event, "standings")
    assert exports.rows_of(offline.event, "results") == then["results"]
    left = [(row["tournament"], row["name"]) for row in standings if row["dropped"]]
    assert left == [("Heats", "Gus"), ("Cup", "Cleo")]
    assert [row | {"dropped": 0} for row in standings[:7]] == [
        row | {"dropped": 0} for row in then["standings"][:7]
    ]
    offline.remedy("Let it stand")
    offline.play_out()
    assert list(offline.ranks.items())[:2] == [("Ana", 1), ("Bo", 2)]


def test_an_older_format_is_backed_up_before_it_is_migrated(stored, monkeypatch):
    monkeypatch.setattr(store, "MIGRATIONS", [*store.MIGRATIONS, "DELETE FROM log;"])
    with opened(stored) as file:
        assert (len(file.load().players), file.log()) == (9, [])
    with contextlib.closing(sqlite3.connect(stored / "event.format-1.backup")) as backup:
        assert backup.execute("PRAGMA user_version").fetchone() == (1,)
        assert backup.execute("SELECT count(*) FROM log").fetchone() == (1,)


def test_a_migration_that_fails_changes_nothing(stored, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(store, "MIGRATIONS", [*store.MIGRATIONS, "DELETE FROM log; NONSENSE;"])
        with pytest.raises(DuelTableError):
            Store(stored)
    with opened(stored) as file:
        assert len(file.log()) == 1


def test_a_newer_format_is_refused_in_words_and_left_alone(stored):
    with contextlib.closing(sqlite3.connect(stored / "event.db")) as db:
        db.execute("PRAGMA user_version = 99")
    before = (stored / "event.db").read_bytes()
    with pytest.raises(DuelTableError, match=r"written by a newer Duel Table \(event format 99"):
        Store(stored)
    assert (stored / "event.db").read_bytes() == before


def test_a_folder_has_one_hub(stored):
    with opened(stored), pytest.raises(DuelTableError, match="Another hub"):
        Store(stored)
