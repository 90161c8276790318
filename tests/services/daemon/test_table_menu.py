"""The Table menu, on a running daemon. Nothing here watches the file that asks for a power-off."""

import asyncio
import contextlib
import socket
import sqlite3
import time

import pytest

from dueltable.services import appliance
from dueltable.services.runner.serving import serve_table
from dueltable.storage.data_folder import TableFiles
from dueltable.table_file.loader import load_table
from live import START, TIMEOUT, wait_until


def page(bus, condition=lambda prompt: True):
    return bus.wait("state", lambda state: condition(state["prompts"][0]))["prompts"][0]


def press(bus, *buttons):
    for button in buttons:
        seq = bus.state["seq"]
        for value in (1, 0):
            bus.publish("reading/keyboard", {"button": str(button), "value": value})
        bus.wait("state", lambda state, seq=seq: state["seq"] > seq)


def confirm(bus):
    """Again and again, as the first presses come too soon."""

    def pressed():
        bus.publish("reading/keyboard", {"button": "1", "value": 1})
        time.sleep(0.1)
        return not page(bus)["choices"]

    wait_until(pressed, "the last page")


def inputs_in(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT count(*) FROM inputs").fetchone()[0]


def test_run_stops_with_a_backup_and_goes_on_next_time_at_the_same_volume(lab):
    process = lab.service("run", "--headless")
    bus = lab.watch(process.broker)
    before = bus.do(START, {"do": "activate", "disc": "A1"})
    press(bus, "back", 6, "move", 1, 1, 6)
    assert page(bus)["text"] == "Stop Duel Table?"
    played = inputs_in(lab.data / "main.sqlite3")
    confirm(bus)
    assert process.wait(TIMEOUT) == 0
    assert inputs_in(lab.data / "main.backup") > played
    assert "Traceback" not in process.errors()
    bus.close()

    bus = lab.watch(lab.service("run", "--headless").broker)
    assert (bus.state["volume"], bus.state["turn"]) == (60, before["turn"])
    assert page(bus)["text"] == before["prompts"][0]["text"]
    bus.do("end-turn")


def test_an_installed_daemon_asks_once_and_a_restart_does_not_ask_again(lab):
    request = lab.folder / "shut-down"
    process = lab.service("daemon", "--shutdown-file", request)
    bus = lab.watch(process.broker)
    press(bus, "move", 6)
    confirm(bus)
    assert "Unplug" in page(bus)["text"]
    wait_until(request.exists, "the request")
    assert inputs_in(lab.data / "main.backup")
    process.kill()
    process.wait()
    request.unlink()
    bus.close()

    bus = lab.watch(lab.service("daemon", "--shutdown-file", request).broker)
    assert page(bus)["text"] == "Which game?"
    bus.do(START)
    assert not request.exists()


@pytest.mark.parametrize("place", ["shut-down", "no-folder/shut-down"])
def test_a_computer_that_stays_on_says_so_and_plays_on(lab, monkeypatch, place):
    monkeypatch.setattr(appliance, "POWER_OFF_SECONDS", 0)
    monkeypatch.setitem(appliance.READING_SECONDS, "power-off", 0.5)
    monkeypatch.setattr("dueltable.services.runner.serving.DEFAULT_PORT", 0)
    monkeypatch.setattr("gc.freeze", lambda: None)

    def play(broker):
        bus = lab.watch(str(broker))
        press(bus, "move", 6)
        confirm(bus)
        page(bus, lambda prompt: prompt["text"] == "The computer did not shut down")
        bus.do(START)

    async def main():
        ready = asyncio.Future()
        table, files = load_table(None), TableFiles(lab.data, "main")
        options = {"with_bridge": False, "shutdown_file": lab.folder / place}
        serving = asyncio.create_task(serve_table(table, files, None, ready.set_result, **options))
        await asyncio.to_thread(play, await asyncio.wait_for(ready, TIMEOUT))
        serving.cancel()
        await asyncio.wait([serving])

    asyncio.run(main())
    assert not (lab.folder / place).exists()


def test_the_address_and_the_check_are_shown_and_the_hub_cannot_shut_down(lab):
    bus = lab.watch(lab.service("run", "--headless").broker)
    press(bus, "move", 3)
    page(bus, lambda prompt: socket.gethostname() in prompt["detail"])
    press(bus, "ok", 4)
    found = page(bus, lambda prompt: prompt["text"] != "Checking…")
    assert found["text"].startswith(("0 failures", "No fault")), found
    press(bus, "ok", 6)
    command = page(bus)["choices"][0]["command"]
    bus.publish("hub/command", command | {"id": 1, "if_seq": bus.state["seq"]})
    assert bus.wait("hub/result")["error"]["code"] == "not-allowed"


def test_the_summary_names_a_failure_before_a_warning():
    checks = [
        {"check": "disk", "status": "warning", "summary": "Little room."},
        {"check": "ports", "status": "failure", "summary": "North is offline."},
    ]
    text, detail = appliance.summary(checks)
    assert text == "1 failure, 1 warning" and detail.startswith("North is offline.")
