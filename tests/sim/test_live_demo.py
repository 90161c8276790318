"""The demo's window, on SDL's dummy driver."""

import os
import sys
import threading

import pytest
from pymunk import Vec2d

from dueltable.sim.demo import live
from dueltable.sim.simulate import Plan
from dueltable_display import app
from live import wait_until


def test_a_drag_of_the_mouse_flicks_a_disc_and_the_sensors_report_it(lab, monkeypatch):
    import pygame

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    run_overlay, drawn, finished = app.run, threading.Event(), threading.Event()

    def mouse(pane, kind, point):
        position = pane.on_screen(point).int_tuple
        pygame.event.post(pygame.event.Event(kind, pos=position, button=pygame.BUTTON_LEFT))

    def pull_a_disc_off_the_table(broker, pane):
        bus = lab.watch(str(broker), "demo")
        wait_until(lambda: drawn.is_set() and "A1" in pane.picture.flickable, "the person's turn")
        disc = pane.picture.at_rest["A1"]
        mouse(pane, pygame.MOUSEBUTTONDOWN, disc)
        mouse(pane, pygame.MOUSEBUTTONUP, disc + Vec2d(0, -250))
        asking = bus.wait("state", lambda state: state["prompts"][0]["kind"] == "ruling")
        assert (asking["turn"]["disc"], bool(pane.picture.rang_at)) == ("A1", True)
        wait_until(lambda: "Enter twice" in pane.picture.hint, "the hint for a question")

    def run_beside_the_test(broker, table_id, *, side, **options):
        options["on_frame"] = lambda seq: drawn.set()
        window = threading.Thread(
            target=run_overlay,
            args=(broker, table_id),
            kwargs={"side": side, "until": finished.is_set, **options},
        )
        window.start()
        try:
            pull_a_disc_off_the_table(broker, side)
        finally:
            finished.set()
            window.join()

    monkeypatch.setattr(app, "run", run_beside_the_test)
    plan = Plan(5, noise="clean", options={"setup_round": False})
    live.play(plan, None, None, watch=False, size=(1280, 720), sound=False)
    assert finished.is_set()


@pytest.mark.skipif(sys.platform == "win32", reason="stops the demo with a signal")
def test_watched_bots_play_in_real_time_and_the_demo_stops_cleanly(lab):
    broker = lab.mosquitto().url
    bus = lab.watch(broker, "demo")
    command = [
        "demo",
        "--watch",
        "--mute",
        "--seed",
        1,
        "--option",
        "setup_round=false",
        "--broker",
        broker,
    ]
    demo = lab.spawn(
        sys.executable, "-m", "dueltable", *command, env=os.environ | {"SDL_VIDEODRIVER": "dummy"}
    )
    bus.wait("state", lambda state: state["ruling"])
    demo.terminate()
    assert (demo.wait(), demo.errors()) == (0, "")
