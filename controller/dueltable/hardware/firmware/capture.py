"""Fetches one raw waveform from a sensor node."""

from typing import Literal

from dueltable.hardware.serial.connection import NodeConnection
from dueltable.messages.host_lines import capture_line
from dueltable.messages.waveforms import Waveform, WaveformReader


def capture(
    node: NodeConnection, piezo: int, seconds: float, trigger: Literal["hit", "now"] = "hit"
) -> Waveform | None:
    """None if no whole waveform came in that time."""
    node.tell(capture_line(piezo, trigger))
    return next(filter(None, map(WaveformReader().take, node.lines(seconds))), None)
