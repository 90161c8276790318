"""Plays a recording into piezo 0 of a new node, as fast as the emulator goes."""

from typing import NamedTuple

from dueltable.hardware.firmware.emulator import BOOT_SECONDS, Emulator
from dueltable.hardware.firmware.wav import Recording
from dueltable.messages.serial_lines import MICROS_WRAP

_AFTER_SECONDS = 0.02


class Hit(NamedTuple):
    t: float
    """Its onset by the node's clock, in seconds from the recording's start."""
    peak: int
    sent: float
    """When the last byte of its line had left."""


def hits_in(recording: Recording) -> list[Hit]:
    with Emulator() as chip:
        chip.play(0, recording.millivolts, recording.rate, at=BOOT_SECONDS)
        hits = []
        for sent in chip.run(BOOT_SECONDS + recording.seconds + _AFTER_SECONDS):
            if (line := sent.line).kind == "HIT":
                age = (round(sent.t * 1e6) - line.micros) % MICROS_WRAP / 1e6
                left = sent.t - BOOT_SECONDS
                hits.append(Hit(round(max(left - age, 0), 6), int(line.fields[1]), round(left, 6)))
        return hits
