"""What a release stored must open in every later one. Add files to `stored/`; never change them."""

import contextlib
import gzip
import json
from random import Random

import pytest

from camera_table import camera_file
from dueltable.errors import DuelTableError
from dueltable.package_data import shipped
from dueltable.sim.simulate import Plan
from dueltable.storage.compression import unpack
from dueltable.storage.data_folder import TableFiles
from dueltable.storage.journal import load_state, read_parts
from dueltable.storage.rows import connect
from dueltable.storage.serialization import changed_parts
from dueltable.table.view import view
from live import dueltable
from storage.journalled import do, opened, sql
from storage.stored_matches import STORED, facts, next_move
from tools.rejudge.journalled_rig import JournalledRig


def unpacked(packed, path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.decompress(packed.read_bytes()))
    return path


def lives(state):
    return [disc["life"] for disc in state["players"][1]["discs"]]


@pytest.mark.parametrize("journal", sorted(STORED.glob("journal-*")), ids=lambda path: path.name)
def test_a_stored_journal_opens_whole_and_plays_on(lab, journal):
    unpacked(journal, lab.data / "demo.sqlite3")
    finished, _ = json.loads(dueltable("history", "--json", "--data", lab.data).stdout)
    assert (finished["winners"], finished["players"][0]["name"]) == (["A"], "Zoë")
    script = lab.folder / "script.jsonl"
    script.write_text(dueltable("export", finished["match"], "--data", lab.data).stdout)
    assert json.loads(dueltable("replay", script, "--json").stdout)["winners"] == ["A"]

    bus = lab.watch(lab.service("daemon", shipped("config/simulated.toml")).broker, "demo")
    assert (bus.state["prompts"][0]["kind"], lives(bus.state)) == ("ruling", [5, 4])
    assert not any("may not hear" in warning for warning in bus.state["warnings"])
    assert [lives(bus.do(verb)) for verb in ("redo", "undo", "undo")] == [[4, 4], [5, 4], [4, 5]]


def shown(state):
    return {
        "tier": state["tier"],
        "turn": state["turn"],
        "lives": [[disc["life"] for disc in player["discs"]] for player in state["players"]],
        "asked": [[prompt["kind"], prompt["text"]] for prompt in state["prompts"]],
        "pieces": state.get("map", {}).get("pieces"),
    }


@pytest.mark.parametrize("moment", ["heard", "asked", "tallied", "camera-seen", "camera-asked"])
def test_a_flick_or_question_that_was_open_goes_on_as_it_would_have(tmp_path, moment):
    journal = unpacked(STORED / f"flick-{moment}.sqlite3.gz", tmp_path / "demo.sqlite3")
    known = json.loads((STORED / f"flick-{moment}.json").read_text(encoding="utf-8"))
    with contextlib.closing(connect(journal)) as db:
        stored, parts = load_state(db), read_parts(db)[0]
    assert shown(view(stored)) == known["stored"]
    written = dict(changed_parts(stored, None))
    for name in ("window", "waiting", "question", "watch", "chart"):
        assert is_within(json.loads(unpack(parts[name])), json.loads(unpack(written[name])))

    file = camera_file() if "camera" in moment else Plan(0).table_file()
    with contextlib.closing(JournalledRig(file, tmp_path, stored.cursors[0].acked)) as rig:
        rig.advance(10)
        if moment == "tallied":  # The prompt now names the declared kind on every table.
            known["later"]["asked"] = [["play", "Ana: attack with A1"]]
        assert shown(rig.state) == known["later"]


def is_within(old, new):
    """Later releases may add keys."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


@pytest.mark.parametrize(
    ("name", "data", "unknown"),
    [("tracks", "[]", "tracks"), ("window", '{"echoes":1}', "window.echoes")],
)
def test_a_stored_part_that_is_not_known_is_an_error(tmp_path, name, data, unknown):
    files = TableFiles(tmp_path, "main")
    unpacked(STORED / "flick-asked.sqlite3.gz", files.journal)
    sql(files.journal, f"REPLACE INTO parts VALUES ('{name}', CAST('{data}' AS BLOB))")
    before = sql(files.journal, "SELECT name, data FROM parts")
    with pytest.raises(DuelTableError, match=f'holds "{unknown}"'), opened(files):
        pass
    assert sql(files.journal, "SELECT name, data FROM parts") == before


@pytest.mark.parametrize(
    "recording", sorted(STORED.glob("recording-*")), ids=lambda path: path.name
)
def test_a_stored_recording_is_judged_again(tmp_path, recording):
    run = dueltable("rejudge", unpacked(recording, tmp_path / "match.jsonl"), "--json")
    assert json.loads(run.stdout)["judged"] == 2


@pytest.mark.parametrize(
    "game",
    ["disc-duelers", "battlecon", "gladiator", "duel", "duelists-club", "club-peek", "team-turn"],
)
def test_a_stored_match_opens_with_its_secrets_and_plays_to_its_end(tmp_path, game):
    files, rng = TableFiles(tmp_path, "main"), Random(2)
    unpacked(STORED / f"match-{game}.sqlite3.gz", files.journal)
    known = json.loads((STORED / f"match-{game}.json").read_text(encoding="utf-8"))
    with opened(files) as journalled:
        assert (journalled.state.unfinished, facts(journalled.state)) == (True, known)
        do(journalled, {"do": "undo"}, {"do": "redo"})
        assert facts(journalled.state) == known
        for _ in range(3000):
            if journalled.state.unfinished:
                do(journalled, next_move(journalled.state, rng))
        assert not journalled.state.unfinished
