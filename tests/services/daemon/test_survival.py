"""It never loses a game: kills, full disks, lost brokers and damaged files."""

import contextlib
import json
import resource
import sqlite3
import time

import pytest

from dueltable.services.daemon.journalled_table import JournalledTable
from dueltable.storage.backup import back_up
from dueltable.storage.data_folder import TableFiles
from dueltable.table.config import TableConfig
from dueltable.table_file.model import TableFile
from live import START, dueltable, wait_until

ACTIVATE = {"do": "activate", "disc": "A1"}
HIT = {"do": "flick", "kind": "attack", "contacts": [["A1", "B1"]]}


def restart(lab, process=None):
    if process:
        process.kill()
        process.wait()
    process = lab.service("run", "--headless")
    return process, lab.watch(process.broker)


def life(state):
    return state["players"][1]["discs"][0]["life"]


def test_a_killed_table_resumes_as_it_was_with_its_undo_redo_ids_and_half_made_choice(lab):
    process, bus = restart(lab)
    bus.do(START, ACTIVATE)
    first = bus.send(HIT, id="once")
    before = bus.do(HIT, "undo", "back")
    before = bus.do(before["prompts"][0]["choices"][1]["command"])

    process, bus = restart(lab, process)
    assert bus.state == before
    assert bus.send(HIT, id="once") == first
    assert [life(bus.do(verb)) for verb in ("redo", "undo", "undo")] == [3, 4, 5]


def test_a_kill_amid_a_stream_of_commands_loses_no_acknowledged_one_and_doubles_none(lab):
    process, bus = restart(lab)
    seq = bus.do(START)["seq"]
    commands = [{"id": n, "do": "adjust", "player": "A", "score": n} for n in range(150)]
    for command in commands:
        bus.client.publish("dueltable/main/command", json.dumps(command), qos=1)
    wait_until(lambda: len(bus.all("result")) > 20)
    process.kill()
    bus.close()
    acknowledged = bus.all("result")[1:]

    process, bus = restart(lab, process)
    assert bus.state["seq"] >= acknowledged[-1]["seq"]
    results = [bus.send(command) for command in commands]
    assert results[: len(acknowledged)] == acknowledged
    assert results[-1]["seq"] == seq + len(commands)


def test_an_open_question_survives_a_kill(lab):
    file = lab.table_file('[[sensor]]\nid = "top"\nrole = "surface"\nmqtt = true')
    process = lab.service("daemon", file)
    bus = lab.watch(process.broker)
    bus.do(START, ACTIVATE, {"do": "declare", "kind": "attack"})
    bus.publish("reading/top", {"value": 300})
    question = bus.wait("state", lambda state: state["prompts"][0]["kind"] == "ruling")["prompts"][
        0
    ]
    process.kill()
    process.wait()
    bus = lab.watch(lab.service("daemon", file).broker)
    assert bus.state["prompts"] == [question]
    assert bus.do(question["choices"][0]["command"])["ruling"]["reason"] == "a clack"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits another process on Linux only")
def test_a_full_disk_is_refused_in_words_and_play_goes_on_once_there_is_room(lab):
    process, bus = restart(lab)
    before = bus.do(START, ACTIVATE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    error = bus.send(HIT, id="hit")["error"]
    assert (error["code"], "disk is full" in error["message"], bus.state) == (
        "storage",
        True,
        before,
    )
    assert bus.wait("health/daemon", lambda health: health["problem"])

    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert life(bus.do(HIT | {"id": "hit"})) == 4
    assert bus.wait("health/daemon", lambda health: not health["problem"])


def test_a_disk_that_is_full_at_start_is_refused_in_words(lab):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    run = dueltable("run", "--headless", "--data", lab.data, preexec_fn=no_room)
    assert (run.returncode, "disk is full" in run.stderr) == (1, True), run.stderr


def test_a_restarted_broker_is_told_the_state_and_the_results_again(lab):
    broker = lab.mosquitto()
    lab.service("run", "--headless", "--broker", broker.url)
    ended = lab.watch(broker.url).do(START, "abandon")
    broker.kill()
    broker.wait()
    bus = lab.watch(lab.mosquitto(broker.port).url)
    assert bus.state == ended
    assert bus.wait(f"match/{ended['match']}")["abandoned"]
    assert bus.wait("health/bridge")["online"]


def test_only_the_latest_hundred_results_stay_on_the_broker(lab):
    broker = lab.mosquitto().url
    lab.service("daemon", "--broker", broker)
    bus = lab.watch(broker)
    matches = [bus.do(START, "abandon")["match"] for _ in range(102)]
    wait_until(lambda: None in bus.all(f"match/{matches[1]}"))
    late = lab.watch(broker)
    late.do(START)
    assert {said["match"] for topic, said in late.messages if "match/" in topic} == set(matches[2:])


def test_a_damaged_journal_is_kept_its_backup_restored_and_the_loss_told(lab):
    process, bus = restart(lab)
    ended = bus.do(START, "abandon")
    files = TableFiles(lab.data, "main")
    wait_until(files.backup.exists, "the backup")
    bus.do(START)
    process.terminate()
    process.wait()
    files.journal.write_bytes(b"bit rot" * 1000)

    state = restart(lab)[1].state
    assert (state["match"], state["epoch"] != ended["epoch"]) == (ended["match"], True)
    assert "is missing" in state["warnings"][0]
    assert (lab.data / "main.sqlite3.damaged-1").read_bytes() == b"bit rot" * 1000


def test_damage_that_only_the_long_check_finds_costs_the_present_match_nothing(lab):
    process, bus = restart(lab)
    before = bus.do(START, ACTIVATE, HIT)
    process.terminate()
    process.wait()
    files = TableFiles(lab.data, "main")
    with contextlib.closing(sqlite3.connect(files.journal)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'inputs'").fetchone()
    with files.journal.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert not back_up(files)

    process, bus = restart(lab)
    state = bus.wait("state", lambda state: state["warnings"])
    assert (state["players"], "This match is safe" in state["warnings"][0]) == (
        before["players"],
        True,
    )
    assert life(restart(lab, process)[1].do("undo")) == 5


def test_a_journal_from_a_newer_release_is_refused_and_left_alone(lab):
    lab.data.mkdir()
    journal = TableFiles(lab.data, "main").journal
    with contextlib.closing(sqlite3.connect(journal)) as db:
        db.execute("PRAGMA user_version = 99")
    stored = journal.read_bytes()
    run = dueltable("daemon", "--data", lab.data)
    assert (run.returncode, "newer Duel Table" in run.stderr, journal.read_bytes()) == (
        1,
        True,
        stored,
    )


def test_the_tables_clock_does_not_go_back_when_the_machines_does(lab):
    process, bus = restart(lab)
    bus.do(START)
    process.kill()
    process.wait()
    just_booted = time.monotonic()
    files = TableFiles(lab.data, "main")
    journalled = JournalledTable(
        TableConfig.of(TableFile()), files, lambda: time.monotonic() - just_booted
    )
    with contextlib.closing(journalled):
        assert journalled.now() >= journalled.state.now > 0


def test_history_keeps_the_order_of_play_when_the_date_jumps_back(lab):
    bus = restart(lab)[1]
    matches = [bus.do(START, "abandon")["match"] for _ in range(2)]
    with contextlib.closing(sqlite3.connect(TableFiles(lab.data, "main").journal)) as db, db:
        db.execute(
            "UPDATE matches SET started_at = '2001-01-01T00:00:00+00:00' WHERE id = ?", matches[1:]
        )
    listed = json.loads(dueltable("history", "--json", "--data", lab.data).stdout)
    assert [match["match"] for match in listed] == matches
