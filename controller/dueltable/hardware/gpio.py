"""Beams, knock modules and buttons on the Pi's own pins."""

import asyncio
import contextlib
import importlib
import os
import tempfile
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from dueltable.table_file.wiring import Wire

BUTTON_BOUNCE_SECONDS = 0.02
SENSOR_BOUNCE_SECONDS = 0.005

OnEdge = Callable[[Wire, int, float], None]


class Debouncer:
    """Passes the first edge at once, so a 10 ms pulse is never lost, and ignores the bounce."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._told = self._level = 0
        self._told_at = self._level_at = float("-inf")

    def edge(self, level: int, t: float) -> list[tuple[int, float]]:
        changes = self.settle(t)
        self._level, self._level_at = level, t
        return changes + self.settle(t)

    def settle(self, now: float) -> list[tuple[int, float]]:
        if self._level == self._told or now - self._told_at < self.seconds:
            return []
        self._told, self._told_at = self._level, max(self._level_at, self._told_at + self.seconds)
        return [(self._told, self._told_at)]


class _Input:
    def __init__(
        self, wire: Wire, factory: Any, clock: Callable[[], float], on_edge: OnEdge
    ) -> None:
        self._wire = wire
        self._factory = factory
        self._clock = clock
        self._on_edge = on_edge
        self._loop = asyncio.get_running_loop()
        self._debouncer = Debouncer(BUTTON_BOUNCE_SECONDS if wire.button else SENSOR_BOUNCE_SECONDS)
        self.pin = factory.pin(wire.terminal.number)
        self.pin.function = "input"
        # GPIO 2 and 3 have fixed pull-ups.
        self.pin.pull = self.pin.info.pull or ("down" if wire.invert else "up")
        # The libraries' own debouncing swallows short pulses.
        self.pin.bounce = None
        self.pin.edges = "both"
        self.pin.when_changed = self._changed
        if bool(self.pin.state) == wire.invert and not wire.button:
            self._edge(1, clock())

    def _changed(self, ticks: float, state: int) -> None:
        """All pins share the calling thread, and an exception here would end it."""
        age = self._factory.ticks_diff(self._factory.ticks(), ticks)
        t = self._clock() - (age if 0 <= age < 1 else 0)
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._edge, int(bool(state) == self._wire.invert), t)

    def _edge(self, level: int, t: float) -> None:
        for change in self._debouncer.edge(level, t):
            self._on_edge(self._wire, *change)
        self._loop.call_later(self._debouncer.seconds * 1.5, self.settle)

    def settle(self) -> None:
        for change in self._debouncer.settle(self._clock()):
            self._on_edge(self._wire, *change)


class Gpio:
    def __init__(
        self, wires: Sequence[Wire], clock: Callable[[], float], on_edge: OnEdge, factory: Any
    ) -> None:
        """`factory` is a gpiozero pin factory, or None for this machine's."""
        self.failures: dict[Wire, str] = {}
        self._inputs: list[_Input] = []
        try:
            factory = factory or (_pin_factory() if wires else None)
        except Exception:
            why = "no GPIO was found; on a Pi, install python3-lgpio and join the gpio group"
            self.failures = dict.fromkeys(wires, why)
            return
        for wire in wires:
            try:
                self._inputs.append(_Input(wire, factory, clock, on_edge))
            # Each pin library raises its own kind of error.
            except Exception as error:
                self.failures[wire] = f"{wire.terminal} cannot be opened ({error})"

    def poll(self) -> None:
        for pin in self._inputs:
            pin.settle()

    def close(self) -> None:
        for pin in self._inputs:
            pin.pin.when_changed = None


def _pin_factory() -> Any:
    # As it is imported, lgpio makes a pipe with a fixed name in the working directory. It opens
    # both ends at once, so the folder can go, and no other process or user ever meets the pipe.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        return _open_pins()


def _open_pins() -> Any:
    from gpiozero import Device

    if "GPIOZERO_PIN_FACTORY" not in os.environ and (chip := _header_chip()) is not None:
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=chip)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        Device.ensure_pin_factory()
    return Device.pin_factory


def _header_chip() -> int | None:
    """A Pi 5's header changes its chip number between kernels, but not its label."""
    try:
        lgpio = importlib.import_module("lgpio")
    except ImportError:
        return None
    for device in Path("/dev").glob("gpiochip*"):
        with contextlib.suppress(Exception):
            number = int(device.name.removeprefix("gpiochip"))
            handle = lgpio.gpiochip_open(number)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label == "pinctrl-rp1":
                return number
    return None
