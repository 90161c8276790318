"""The person at the table: what they are told, and their Enter key."""

import asyncio
import contextlib
import os
import sys
import threading

from dueltable.referee.calibration.drills import Drill
from dueltable.tools.calibrate.hardware_reader import HardwareReader, Press

STOP = "stop"
HOW = (
    "Set up each shot, wait a moment, flick, and press OK (or Enter) at once, before you touch a "
    "disc.\nPress it even if nothing was heard. If the shot went astray, press BACK (or b, Enter)."
    "\nMOVE (or s, Enter) skips the rest of a drill. Ctrl+C stops, and keeps the shots so far."
)
_KEYS = {b"": "ok", b"b": "back", b"s": "move"}
_STRENGTHS = {"soft": "gently, as the softest hit that should count", "hard": "hard, as in anger"}


def instruction(drill: Drill) -> str:
    strength, sensor = _STRENGTHS.get(str(drill.strength)), drill.sensors[0]
    return {
        "clack": f"Flick one disc into another {strength}. Vary the place; hit nothing else.",
        "block": f"Flick a disc into {sensor} {strength}.",
        "tray": f"Flick a disc off the edge into {sensor}.",
        "empty": "Flick a disc so that it touches nothing and stays on the table.",
        "bump": "Bump the table as players do: lean on it, nudge it, put down a cup.",
    }[drill.shot]


class Operator:
    def say(self, words: str) -> None:
        print(words, file=sys.stderr, flush=True)

    def arrive(self, reader: HardwareReader) -> None:
        loop = asyncio.get_running_loop()

        def read_keys() -> None:
            # Unbuffered, since a thread that holds stdin's lock would stall the exit.
            with contextlib.suppress(RuntimeError):
                with contextlib.suppress(OSError):
                    while typed := os.read(0, 1024):
                        if button := _KEYS.get(typed.strip().lower()[:1]):
                            loop.call_soon_threadsafe(reader.push, button, True, reader.clock())
                loop.call_soon_threadsafe(reader.presses.put_nowait, Press(STOP, reader.clock()))

        threading.Thread(target=read_keys, name="keys", daemon=True).start()

    async def keep_still(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def shoot(self, drill: Drill) -> None:
        """A person needs no more than the instruction."""
