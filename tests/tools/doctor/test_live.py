"""The test screen: its counts, its pictures, and the command from end to end."""

import itertools
import json
import sys
import threading

import pygame
import pytest
from rich.console import Console

from dueltable.package_data import shipped
from dueltable.table_file.loader import load_table
from dueltable.tools.doctor.terminal import render
from dueltable_display.checkup.drawing import draw_status
from dueltable_display.checkup.monitor import Monitor
from dueltable_display.checkup.window import open_window
from live import dueltable, wait_until
from tools.doctor.threaded_node import ThreadedNode, wired_table


@pytest.fixture
def board():
    return Monitor(load_table(shipped("config/simulated.toml")))


def tell(board, topic, now=0, **said):
    board.receive(topic, json.dumps(said).encode(), now)


def shown(board, name, now=0):
    return next(one for one in board.status(now).inputs if one.name == name)


def test_a_hit_lights_briefly_and_a_resent_one_counts_once(board):
    for seq, peak in ((1, 90), (2, 388), (2, 388)):
        tell(board, "reading/block-1", source="bridge", boot="a", seq=seq, value=peak)
    hit = shown(board, "block-1")
    assert (hit.count, hit.peak, hit.lit) == (2, 388, True)
    assert not shown(board, "block-1", now=1).lit


def test_a_button_is_lit_while_it_is_held(board):
    tell(board, "reading/shared", button="ok", value=1)
    assert shown(board, "ok", now=3).lit
    tell(board, "reading/shared", now=3, button="ok", value=0)
    assert (shown(board, "ok", now=3).lit, shown(board, "ok").count) == (False, 1)


def test_nonsense_changes_nothing(board):
    before = board.status(0)
    for topic, payload in itertools.product(
        ("reading/block-1", "reading/nobody", "health/bridge"), (b"", b"[", b'{"value":-1}')
    ):
        board.receive(topic, payload, 0)
    assert board.status(0) == before


@pytest.fixture
def troubled(board):
    tell(board, "reading/block-1", value=388)
    tell(
        board,
        "health/bridge",
        online=True,
        nodes={"north": {"online": True, "port": "/dev/ttyUSB0"}, "south": {"online": False}},
        sensors={"block-2": {"condition": "chattering"}},
        warnings=["GPIO inputs are offline: GPIO 26 cannot be opened (busy)."],
    )
    return board


def test_conditions_come_from_the_bridge_and_the_daemon(troubled):
    tell(troubled, "state", seq=1, warnings=['Sensor "block-3" seems dead, and is set aside.'])
    names = ("block-1", "block-2", "block-3", "block-4", "ok", "back")
    conditions = [shown(troubled, name).condition for name in names]
    assert conditions == ["ok", "chattering", "dead", "offline", "offline", "ok"]


@pytest.mark.parametrize("size", [(1920, 1080), (800, 480), (720, 1280)])
def test_every_input_is_drawn_whole_and_apart(troubled, size):
    status = troubled.status(0)
    written = draw_status(pygame.Surface(size), status).written
    wanted = {"388", "chattering", "/dev/ttyUSB0", "ATTACK", "GPIO 26", "north A1"}
    assert {w.text for w in written if w.whole} >= wanted | {s.name for s in status.sensors}
    assert not any(a.box.colliderect(b.box) for a, b in itertools.combinations(written, 2))


def test_the_terminal_shows_the_same_in_80_by_24(troubled):
    console = Console(width=80)
    with console.capture() as capture:
        console.print(render(troubled.status(0)))
    text = capture.get()
    assert text.count("\n") <= 24
    for phrase in ("1 of 22", "388", "chattering", "south: offline", "[ok offline]", "edge-west"):
        assert phrase in text


def test_the_window_follows_the_status_until_escape(board, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    picture = lambda: pygame.image.tobytes(pygame.display.get_surface(), "RGB")  # noqa: E731
    with open_window(fullscreen=False) as window:
        assert window.show(board.status(0))
        before = picture()
        tell(board, "reading/block-1", value=388)
        assert window.show(board.status(0))
        assert picture() != before
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE))
        assert not window.show(board.status(0))


class LiveTest:
    def __init__(self, lab, table, *arguments):
        command = ("doctor", table, "--live", "--headless", "--data", lab.data, *arguments)
        self.process = lab.spawn(sys.executable, "-m", "dueltable", *command)
        self.lines = []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line)

    def shows(self, words):
        wait_until(lambda: any(words in line for line in self.lines), words)

    def end(self):
        self.process.terminate()
        self._reader.join()
        assert (self.process.wait(), self.process.errors()) == (0, "")
        return self.lines[-1].strip()


def test_alone_it_reads_the_hardware_and_keeps_no_match(lab):
    node = lab.enter_context(ThreadedNode(lab.folder))
    screen = LiveTest(lab, lab.table_file(wired_table(node.port)))
    screen.shows("No match is affected")
    screen.shows(f'node "north": {node.port}')
    node.say("HIT", 0, 388)
    screen.shows('sensor "block 1": ok, count 1, peak 388')
    for _ in range(70):
        node.press(8)
    screen.shows('button "ok": ok, count 70')
    assert screen.end() == 'Never fired: panel "shared", button "back".'
    assert not lab.data.exists()


def test_beside_a_running_table_it_follows_the_bus(lab):
    node, url = lab.enter_context(ThreadedNode(lab.folder)), lab.mosquitto().url
    table = lab.table_file(wired_table(node.port))
    lab.service("bridge", table, "--broker", url)
    screen = LiveTest(lab, table, "--broker", url)
    screen.shows("count in its match")
    screen.shows(f'node "north": {node.port}')
    node.say("HIT", 0, 77)
    node.press(8)
    node.press(9)
    screen.shows('button "back": ok, count 1')
    assert screen.end() == "Every sensor and button fired."


def test_a_table_with_nothing_to_test_is_a_usage_error(lab):
    done = dueltable("doctor", lab.table_file('[table]\nid = "bare"'), "--live")
    assert done.returncode == 2
    assert "no sensors or buttons" in done.stderr
