"""What a release stored must open in every later one. Add files to `stored/`; never change them."""

import gzip
import json
from random import Random

import pytest

from daemon.desk import do, opened
from daemon.stored_matches import STORED, facts, next_move
from dueltable.daemon.data_folder import TableFiles
from dueltable.messages.shipped import shipped
from live import dueltable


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
    with opened(files) as keeper:
        assert (keeper.state.unfinished, facts(keeper.state)) == (True, known)
        do(keeper, {"do": "undo"}, {"do": "redo"})
        assert facts(keeper.state) == known
        for _ in range(3000):
            if keeper.state.unfinished:
                do(keeper, next_move(keeper.state, rng))
        assert not keeper.state.unfinished
