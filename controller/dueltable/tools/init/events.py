"""What `init` hears while it learns: the hardware, and the keyboard."""

from typing import NamedTuple

from dueltable.table_file.wiring import Terminal


class Signal(NamedTuple):
    terminal: Terminal
    t: float
    peak: int = 0
    """Only a piezo has one."""
    low: bool | None = None
    """Whether the input fell. None from a piezo, or from a node that only says "active"."""


class Typed(NamedTuple):
    line: str | None
    """None once there is no keyboard."""


class Notice(NamedTuple):
    text: str


Event = Signal | Typed | Notice
