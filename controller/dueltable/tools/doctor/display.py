"""Whether the overlay has a screen, and if not, the first thing that it lacks."""

import os
from ctypes.util import find_library

from dueltable.tools.doctor.broker import service_remedy
from dueltable.tools.doctor.broker_probe import BrokerReport
from dueltable.tools.doctor.findings import Check, Finding
from dueltable.tools.doctor.permissions import refusal
from dueltable.tools.doctor.subprocess_probe import run_probe
from dueltable.tools.doctor.target import Target, text_of
from dueltable.tools.install import paths, prerequisites

DISPLAY = Check("display")

_WHICH_DRIVER = """
import pygame
if not getattr(pygame, "IS_CE", False):
    raise SystemExit("not pygame-ce")
pygame.display.init()
print(pygame.display.get_driver())
"""
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_CONSOLE_LIBRARIES = ("gbm", "EGL", "GLESv2")


def check_display(target: Target, found: BrokerReport | None) -> Finding:
    if found and found.is_running("display"):
        return DISPLAY.ok("The overlay is running.")
    if target.installed:
        return _installed_display(target, asked=bool(found and not found.problem))
    started, said = run_probe(_WHICH_DRIVER)
    if started and said not in _UNSEEN_DRIVERS:
        return DISPLAY.ok(f"SDL draws with its {said} driver.")
    if said == "not pygame-ce":
        return DISPLAY.failure(
            "pygame has taken the place of pygame-ce, and cannot draw on a Pi's console.",
            "Run: pip uninstall pygame && pip install --force-reinstall pygame-ce",
        )
    # A table can be played without a screen, so these are only warnings.
    trouble = f"SDL's {said} driver shows nothing." if started else f"SDL cannot start: {said}."
    if os.environ.get("SDL_VIDEODRIVER"):
        return DISPLAY.warning(trouble, "SDL_VIDEODRIVER chose the driver. Unset it.")
    remedy = _missing_piece(target) or "Start it on the machine's own console or desktop."
    return DISPLAY.warning(trouble, f"{remedy} To play without a screen, pass --headless.")


def _installed_display(target: Target, *, asked: bool) -> Finding:
    if not target.machine.path(paths.unit("display")).exists():
        return DISPLAY.skipped("The table was installed without a screen.")
    if not asked:
        return DISPLAY.skipped("The broker cannot be asked.")
    remedy = _missing_piece(target) or service_remedy("display")
    return DISPLAY.failure("The overlay is not running.", remedy)


def _missing_piece(target: Target) -> str | None:
    machine = target.machine
    cards = machine.find("dev/dri/card*")
    if not cards:
        return (
            "There is no graphics device. On a Pi, put dtoverlay=vc4-kms-v3d in "
            "/boot/firmware/config.txt and reboot."
        )
    if "connected" not in map(text_of, machine.find("sys/class/drm/card*/status")):
        return "No monitor is seen. Plug one in and switch it on."
    if prerequisites.desktop_holds_screen(machine.root):
        if target.installed:
            return f"The desktop holds the screen. {prerequisites.CONSOLE_REMEDY}"
        return "The desktop holds the screen. Start it from a terminal on that desktop."
    if not target.installed and (refused := refusal(machine, cards, "video")):
        return f"{refused.summary} {refused.remedy}"
    if not all(map(find_library, _CONSOLE_LIBRARIES)):
        return "Run `sudo apt install libgbm1 libegl1 libgles2 libgl1-mesa-dri`."
    return None
