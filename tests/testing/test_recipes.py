"""The very text of docs/recipes.md, against a real daemon on Mosquitto."""

import json
import os
import signal
import sys
import threading
from pathlib import Path

import pytest

from live import START, wait_until
from system import needs_program
from testing.manual import blocks

ATTACK = {"do": "flick", "kind": "attack", "contacts": [["A1", "B1"]]}
ACTIVATE = {"do": "activate", "disc": "A1"}
ONE_BLOW = START | {
    "players": [
        {"name": 'Ana "Ace"', "discs": 1},
        {"name": "Bo", "discs": [{"name": "Glass", "moves": 1, "attacks": 1, "life": 1}]},
    ]
}
SHOWING_THE_PINS = """
from gpiozero.pins.mock import MockPWMPin
change = MockPWMPin._change_state
def shown(pin, value):
    if change(pin, value):
        print(pin.info.name, value, flush=True)
MockPWMPin._change_state = shown
"""


def recipe(heading, language):
    return blocks("recipes.md", language, heading)[0]


class Kitchen:
    def __init__(self, lab):
        self.lab = lab
        self.mosquitto = lab.mosquitto(settings="allow_anonymous true\nlog_type subscribe")
        file = lab.table_file(recipe("A Wi-Fi sensor", "toml"))
        lab.service("daemon", file, "--broker", self.mosquitto.url)
        self.bus = lab.watch(self.mosquitto.url)

    def run(self, *command, subscribes=None, **environment):
        """Gives the lines that it prints, as they come."""
        environment = os.environ | environment | {"DUELTABLE_BROKER": self.mosquitto.url}
        process = self.lab.spawn(*command, env=environment, start_new_session=True)
        self.lab.callback(lambda: process.poll() is None and os.killpg(process.pid, signal.SIGKILL))
        lines = []

        def read():
            for line in process.stdout:
                lines.append(line.rstrip("\n"))

        threading.Thread(target=read, daemon=True).start()
        if subscribes:
            wait_until(lambda: f"dueltable/main/{subscribes}" in self.mosquitto.errors())
        return lines

    def shell(self, heading, subscribes=None):
        needs_program("mosquitto_sub", "mosquitto-clients")
        needs_program("jq", "jq")
        return self.run("sh", "-c", recipe(heading, "sh"), subscribes=subscribes)


@pytest.fixture
def kitchen(lab):
    return Kitchen(lab)


def test_the_shell_follows_a_match_reads_it_lists_its_result_and_undoes(kitchen):
    commentary = kitchen.shell("Follow the match", subscribes="event")
    state = kitchen.bus.do(ONE_BLOW, ACTIVATE, ATTACK)
    wait_until(lambda: commentary[-1:] == state["log"][-1:], "the commentary")

    standing = kitchen.shell("Read the standing")
    wait_until(lambda: len(standing) == 2, "the standing")
    assert standing == ['Ana "Ace": 0 points, 5 life', "Bo: 0 points, 0 life"]

    results = kitchen.shell("List the results")
    assert wait_until(lambda: results) == [f'"{state["match"]}",1,"disc-duelers","Ana ""Ace"""']

    answers = kitchen.shell("Send a command")
    assert json.loads(wait_until(lambda: answers, "the answer")[0])["ok"]
    assert wait_until(lambda: results[1:]) == [f'"{state["match"]}",2,"disc-duelers"']


def test_the_wifi_sensor_is_heard_and_loses_nothing_while_the_broker_is_away(kitchen, lab):
    (program := lab.folder / "main.py").write_text(recipe("A Wi-Fi sensor", "python"))
    bus, port = kitchen.bus, kitchen.mosquitto.port
    bus.do(START, ACTIVATE, {"do": "declare", "kind": "attack"})
    pulls, pin = os.pipe()
    lab.callback(lambda: (os.close(pin), os.close(pulls)))
    lab.spawn(sys.executable, Path(__file__).with_name("board.py"), program, port, stdin=pulls)

    os.write(pin, b"\n")
    bus.wait("state", lambda state: "dge-north rang" in json.dumps(state))
    assert bus.wait("ack/edge-north")["seq"] == 1

    kitchen.mosquitto.kill()
    kitchen.mosquitto.wait()
    os.write(pin, b"\n\n")
    states = len(bus.all("state"))
    lab.mosquitto(port)
    wait_until(lambda: len(bus.all("state")) > states, "the daemon and the watcher to return")
    before = len(bus.all("reading/edge-north"))
    os.write(pin, b"\n")
    # An acknowledgement covers only an unbroken run.
    bus.wait("ack/edge-north", lambda ack: ack["seq"] == 4)
    assert 1 not in [each["seq"] for each in bus.all("reading/edge-north")[before:]]


def test_the_lamp_flashes_red_for_damage_and_then_holds_the_winners_colour(kitchen):
    mocks = {"GPIOZERO_PIN_FACTORY": "mock", "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin"}
    program = SHOWING_THE_PINS + recipe("Lights", "python")
    changes = kitchen.run(sys.executable, "-c", program, subscribes="event", **mocks)

    def lamp():
        levels = dict(change.split() for change in changes)
        return tuple(float(levels.get(f"GPIO{pin}", 0)) for pin in (22, 23, 24))

    kitchen.bus.do(START, ACTIVATE, ATTACK)
    wait_until(lambda: len(changes) == 4, "two flashes")
    assert changes == ["GPIO22 1.0", "GPIO22 0.0"] * 2
    kitchen.bus.do("abandon", ONE_BLOW, ACTIVATE, ATTACK)
    wait_until(lambda: lamp() == (1, 0.3, 0), "the winner's colour")
