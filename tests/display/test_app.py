"""The real loop, on SDL's dummy driver, against the embedded broker."""

import asyncio
import contextlib
import os
import signal
import threading
import time

import pygame
import pytest

from display.screens import state
from dueltable.bus.broker import embedded_broker
from dueltable.bus.client import Bus
from dueltable.errors import DuelTableError
from dueltable.messages.wire import decode
from dueltable_display import screen
from dueltable_display.app import run
from dueltable_display.paint.theme import ALARM
from dueltable_display.snapshot import draw_state

SIZE = (800, 480)
PATIENCE_SECONDS = 15


class Table:
    """A broker, and a client on it that stands where the daemon would."""

    def __init__(self):
        self.heard = []
        self.frames = []
        self._ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()))
        self._thread.start()
        assert self._ready.wait(PATIENCE_SECONDS)

    async def _serve(self):
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        async with embedded_broker() as self.broker:
            topics = ["reading/+", "health/display"]
            self._bus = Bus(self.broker, "main", topics, self.heard.append, self._ready.set)
            client = asyncio.create_task(self._bus.run())
            await self._closing.wait()
            client.cancel()
            await asyncio.wait([client])

    def close(self):
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def publish(self, topic, payload):
        self._loop.call_soon_threadsafe(lambda: self._bus.publish(topic, payload, retain=True))

    def said(self, topic):
        return [decode(message.payload) for message in self.heard if message.topic == topic]

    def presses(self):
        readings = {
            r["seq"]: (r.get("button") or r["disc"], r["value"])
            for r in self.said("reading/keyboard")
        }
        return list(readings.values())

    def play(self, script, **options):
        """Runs the overlay. The script yields each condition that it waits for."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        self.publish("state", state())
        condition = self.showing(4)

        def finished():
            nonlocal condition
            assert time.monotonic() < deadline, "the overlay never got there"
            if condition():
                condition = next(script, None)
            return condition is None

        run(self.broker, "main", size=SIZE, until=finished, on_frame=self.frames.append, **options)

    def showing(self, seq):
        return lambda: self.frames[-1:] == [seq]


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    with contextlib.closing(Table()) as table:
        yield table


def post(kind, **details):
    pygame.event.post(pygame.event.Event(kind, **details))


def test_r_replays_the_last_flick(table):
    flick = {"paths": [{"id": "A1", "ms": [0, 900], "points": [[100, 100], [800, 800]]}]}

    def script():
        table.publish("state", state(seq=5, map={"width": 900, "depth": 900, "flick": flick}))
        yield table.showing(5)
        post(pygame.KEYDOWN, key=pygame.K_r, scancode=pygame.KSCAN_R, mod=0)
        yield lambda: table.frames.count(5) > 5

    table.play(script())
    assert table.presses() == []


def test_keys_and_clicks_reach_the_bus_and_are_resent_until_acknowledged(table):
    picture = draw_state(pygame.Surface(SIZE), state())
    end_turn = next(box.center for box, button in picture.buttons if button == "ok")

    def script():
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            post(kind, key=pygame.K_3, scancode=pygame.KSCAN_3, mod=0)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            post(kind, button=1, pos=end_turn)
        yield lambda: len(table.said("reading/keyboard")) >= 8

    table.play(script())
    assert table.presses() == [("3", 1), ("3", 0), ("ok", 1), ("ok", 0)]
    assert table.said("health/display")[0]["online"]


def test_a_finger_on_a_tile_is_one_reading_and_lights_the_tile_before_any_answer(table):
    picture = draw_state(pygame.Surface(SIZE), state())
    tile = next(box for box, button in picture.buttons if button == "tile:B3")

    def edge():
        return pygame.display.get_surface().get_at(tile.move(3, 0).midleft)

    def script():
        unlit, finger = edge(), {"x": tile.centerx / SIZE[0], "y": tile.centery / SIZE[1]}
        post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_WHEELUP, pos=tile.center)
        post(pygame.MOUSEBUTTONDOWN, button=1, pos=tile.center, touch=True)
        post(pygame.FINGERDOWN, touch_id=1, finger_id=1, **finger)
        post(pygame.MOUSEBUTTONUP, button=1, pos=tile.center, touch=True)
        post(pygame.FINGERUP, touch_id=1, finger_id=1, **finger)
        post(pygame.KEYDOWN, key=pygame.K_3, scancode=pygame.KSCAN_3, mod=0)
        yield lambda: edge() != unlit
        yield lambda: ("3", 1) in table.presses()

    table.play(script())
    assert table.presses()[:2] == [("B3", 1), ("3", 1)]
    assert set(table.said("reading/keyboard")[0]) == {
        "source", "boot", "seq", "t", "sent", "value", "disc",
    }  # fmt: skip


def test_junk_does_not_stop_the_next_state_being_drawn(table):
    def script():
        for topic in ("state", "event", "health/daemon", "health/bridge"):
            table.publish(topic, b"\xff{")
        table.publish("state", state(seq=5))
        yield table.showing(5)

    table.play(script())
    assert table.frames[-1] == 5


def test_nothing_is_drawn_while_nothing_changes(table):
    def script():
        table.frames.clear()
        for _ in range(5):
            table.publish("health/daemon", {"online": True})
            yield lambda: True

    table.play(script())
    assert table.frames == []


def test_losing_the_broker_shows_the_red_banner(table):
    def banner():
        return pygame.display.get_surface().get_at((780, 30))[:3] == ALARM

    def script():
        assert not banner()
        table.close()
        yield banner

    table.play(script())


def test_a_side_pane_gets_events_and_is_drawn_while_it_moves(table):
    class Pane:
        animating, drawn, area = True, 0, None

        def draw(self, surface):
            self.drawn += 1

        def handle(self, event, area):
            self.area = area

    def script():
        pane.drawn = 0
        post(pygame.USEREVENT)
        yield lambda: pane.drawn > 3

    pane = Pane()
    table.play(script(), side=pane)
    assert pane.area == pygame.Rect(0, 0, 360, 480)


def test_sigterm_ends_the_run_and_restores_the_handler(table):
    def script():
        os.kill(os.getpid(), signal.SIGTERM)
        yield lambda: False

    handler = signal.getsignal(signal.SIGTERM)
    table.play(script())
    assert signal.getsignal(signal.SIGTERM) == handler


def test_an_invisible_driver_counts_only_when_it_was_asked_for(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    assert screen.why_no_screen() is None
    pygame.display.init()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    with pytest.raises(DuelTableError, match=r"found no screen.*--headless"):
        run(None, "main")
    pygame.display.quit()


def test_the_tables_volume_applies_to_the_next_sound(table, monkeypatch):
    played = []

    class Sound(pygame.mixer.Sound):
        def play(self):
            played.append(self.get_volume())

    monkeypatch.setattr(pygame.mixer, "Sound", Sound)

    def script():
        for seq, volume in enumerate((100, 50, 0), 5):
            table.publish("state", state() | {"seq": seq, "volume": volume})
            table.publish("event", {"kind": "notice", "seq": seq, "text": "Volume"})
            yield lambda seq=seq: len(played) == seq - 4

    table.play(script())
    assert played == [1, 0.25, 0]
