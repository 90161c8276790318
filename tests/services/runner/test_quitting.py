"""Ctrl+Q, pressed in the real overlay's process."""

import os
import sys

import pytest

from dueltable.package_data import shipped
from dueltable.services.runner.display_process import QUIT
from live import START, TIMEOUT, wait_until

PRESS = """
import sys
if "display" in sys.orig_argv:
    import pygame
    pygame.event.get = lambda: [pygame.event.Event({})]
"""
CTRL_Q = "pygame.KEYDOWN, key=pygame.K_q, mod=pygame.KMOD_LCTRL"


def with_event(lab, event):
    (lab.folder / "sitecustomize.py").write_text(PRESS.format(event))
    drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    return os.environ | drivers | {"PYTHONPATH": str(lab.folder)}


def test_ctrl_q_quits_run(lab):
    run = lab.service("run", "--broker", lab.mosquitto().url, env=with_event(lab, CTRL_Q))
    assert run.wait(TIMEOUT) == 0
    assert "Traceback" not in run.errors()


def test_scoring_goes_on_when_only_the_window_is_closed(lab):
    url = lab.mosquitto().url
    run = lab.service("run", "--broker", url, env=with_event(lab, "pygame.QUIT"))
    wait_until(lambda: "The display was closed" in run.errors(), "the window to close")
    assert lab.watch(url).do(START)["match"]


@pytest.mark.parametrize(("flags", "code"), [([], 0), (["--installed"], QUIT)])
def test_only_the_installed_overlay_exits_with_the_code_for_a_login(lab, flags, code):
    command = (sys.executable, "-m", "dueltable", "display", "--broker", lab.mosquitto().url)
    assert lab.spawn(*command, *flags, env=with_event(lab, CTRL_Q)).wait(TIMEOUT) == code
    unit = shipped("config/systemd/dueltable-display.service").read_text()
    assert " --installed " in unit and f"RestartPreventExitStatus={QUIT}\n" in unit
