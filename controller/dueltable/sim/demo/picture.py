"""What the demo's pane shows. The playing thread writes it and the window's thread reads it."""

import time
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pymunk import Vec2d

from dueltable.sim.arena import Arena
from dueltable.sim.motion import Line, Motion

GLOW_SECONDS = 0.9


@dataclass
class TablePicture:
    size: Vec2d
    surface_sensors: Sequence[str]
    block_sensors: Sequence[str]
    trays: Sequence[Sequence[str]]
    is_round: bool = False
    blocks: Sequence[Sequence[Vec2d]] = ()
    lines: Sequence[Line] = ()
    beams: Mapping[int, str] = field(default_factory=dict)
    at_rest: Mapping[str, Vec2d] = field(default_factory=dict)
    acting: str | None = None
    teams: tuple[tuple[str, int], ...] = ()
    flickable: frozenset[str] = frozenset()
    caption: str = ""
    hint: str = ""
    rang_at: dict[str, float] = field(default_factory=dict)
    changed_at: float = 0
    _film: tuple[float, Motion] | None = None

    def show(self, arena: Arena) -> None:
        self.blocks, self.lines, self.at_rest = arena.blocks, arena.lines, arena.positions
        self.touch()

    def touch(self) -> None:
        self.changed_at = time.monotonic()

    def roll(self, motion: Motion) -> None:
        self._film = (time.monotonic(), motion)
        self.touch()

    def stop(self) -> None:
        self._film, self.rang_at = None, {}

    def light(self, sensor: str) -> None:
        self.rang_at = self.rang_at | {sensor: time.monotonic()}
        self.touch()

    def glow(self, sensor: str) -> float:
        since = time.monotonic() - self.rang_at.get(sensor, float("-inf"))
        return max(1 - since / GLOW_SECONDS, 0)

    @property
    def moving(self) -> bool:
        film = self._film
        return film is not None and time.monotonic() - film[0] < film[1].duration

    def positions(self) -> Mapping[str, Vec2d]:
        film = self._film
        if film is None or not self.moving or not film[1].frames:
            return self.at_rest
        frames = film[1].frames
        return frames[
            max(bisect_right(frames, time.monotonic() - film[0], key=lambda f: f[0]) - 1, 0)
        ][1]
