"""What a table's sensors make of what truly happens on it."""

from collections.abc import Collection, Iterator, Mapping
from random import Random
from typing import NamedTuple

from dueltable.games.setup import SEATS
from dueltable.messages.serial_lines import MAX_PEAK
from dueltable.sim.arena import SIDES
from dueltable.sim.motion import Fall, Impact, Motion
from dueltable.sim.noise import Noise
from dueltable.table_file.model import TableFile

_STRENGTH_SPREAD = 0.4
_HARD_HIT = 0.8
_PEAK_PER_METRE_A_SECOND = 150
_TAP, _BUMP, _THUMP, _DROP, _RUMMAGE = 0.3, 0.25, 0.3, 1.2, 0.5
"""Typical strengths, as the speed in metres a second of an impact that is as loud."""
_DROP_SECONDS = 0.1
_BUMPS_THAT_RING_A_BLOCK = 0.2
_PRESSES_THAT_THUMP = 0.7


class Ring(NamedTuple):
    t: float
    sensor: str
    peak: int


class SimSensors:
    def __init__(self, table: TableFile, noise: Noise, rng: Random) -> None:
        self.noise = noise
        self._rng = rng
        self._sensors = table.sensors
        self.surface, self.blocks, edges = (
            [sensor.id for sensor in table.sensors if sensor.role == role]
            for role in ("surface", "terrain", "edge")
        )
        self.trays = _trays_by_side(edges)
        self.beams: Mapping[int, str] = {}
        """The sensor across each of the arena's lines that has one."""

    def set_lines(self, crossed: Collection[str]) -> None:
        """Lay the beams across the goals or the gates, as the table file numbers them."""
        role = "goal" if "goal" in crossed else "gate" if "gates" in crossed else None
        self.beams = {
            SEATS.index(s.seat) if s.seat else place if s.gate is None else s.gate: s.id
            for place, s in enumerate(s for s in self._sensors if s.role == role)
        }

    def tray_for(self, fall: Fall) -> str | None:
        trays = self.trays[fall.side]
        return trays[int(fall.along * len(trays))] if trays else None

    def of_flick(self, motion: Motion, aiming: float = 0) -> list[Ring]:
        """Times count from the finger's tap; a bump may come up to `aiming` seconds before it."""
        rings = [ring for impact in motion.impacts for ring in self._of_impact(impact)]
        for fall in motion.falls:
            if (tray := self.tray_for(fall)) and not self._happens(self.noise.falls_missed):
                rings.append(self._ring(fall.t + _DROP_SECONDS, tray, self._vary(_DROP)))
        for crossing in motion.crossings:
            if crossing.line in self.beams and not self._happens(self.noise.falls_missed):
                rings.append(Ring(crossing.t, self.beams[crossing.line], 1))
        if self._happens(self.noise.finger_taps):
            rings += self._on_surface(0, self._vary(_TAP))
        if self._happens(self.noise.stray_bumps):
            rings += self.of_bump(self._rng.uniform(-aiming, motion.duration))
        return self._after_deafness(rings)

    def of_bump(self, t: float) -> list[Ring]:
        strength = self._vary(_BUMP)
        rings = self._on_surface(t, strength)
        if self.blocks and self._happens(_BUMPS_THAT_RING_A_BLOCK):
            rings.append(self._ring(t, self._rng.choice(self.blocks), strength / 2))
        return sorted(rings)

    def of_press(self) -> list[Ring]:
        thumps = self._happens(_PRESSES_THAT_THUMP)
        return sorted(self._on_surface(0, self._vary(_THUMP))) if thumps else []

    def of_fetching(self, fall: Fall) -> list[Ring]:
        if not (tray := self.tray_for(fall)):
            return []
        times = [self._rng.uniform(0, 0.6) for _ in range(self._rng.randint(1, 3))]
        return self._after_deafness([self._ring(t, tray, self._vary(_RUMMAGE)) for t in times])

    def _of_impact(self, impact: Impact) -> Iterator[Ring]:
        """A missed impact is missed by every sensor at once, so more sensors do not help."""
        strength = self._vary(impact.speed / 1000)
        if strength < self.noise.softest or self._happens(self.noise.impacts_missed):
            return
        if isinstance(impact.other, int) or self.noise.hears_clacks:
            yield from self._on_surface(impact.t, strength)
        if isinstance(impact.other, int) and impact.other < len(self.blocks):
            block = self.blocks[impact.other]
            yield self._ring(impact.t, block, strength)
            others = [other for other in self.blocks if other != block]
            if others and strength > _HARD_HIT and self._happens(self.noise.crosstalk):
                t = impact.t + self._rng.uniform(-0.002, 0.002)
                yield self._ring(
                    t, self._rng.choice(others), strength * self._rng.uniform(0.2, 0.7)
                )

    def _on_surface(self, t: float, strength: float) -> list[Ring]:
        return [
            self._ring(t, sensor, strength * self._rng.uniform(0.5, 1)) for sensor in self.surface
        ]

    def _ring(self, t: float, sensor: str, strength: float) -> Ring:
        peak = min(max(round(strength * _PEAK_PER_METRE_A_SECOND), 1), MAX_PEAK)
        return Ring(t + self._rng.uniform(0, 0.001), sensor, peak)

    def _after_deafness(self, rings: list[Ring]) -> list[Ring]:
        heard, last = [], dict[str, float]()
        for ring in sorted(rings):
            if ring.t - last.get(ring.sensor, float("-inf")) >= self.noise.deaf_after_hit:
                heard.append(ring)
                last[ring.sensor] = ring.t
        return heard

    def _vary(self, strength: float) -> float:
        return strength * self._rng.lognormvariate(0, _STRENGTH_SPREAD)

    def _happens(self, chance: float) -> bool:
        return self._rng.random() < chance


def _trays_by_side(edges: list[str]) -> list[list[str]]:
    """A sensor named for a side lies there; the others go to the sides that have the fewest."""
    trays: list[list[str]] = [[] for _ in SIDES]
    unnamed: list[str] = []
    for edge in edges:
        side = next((index for index, name in enumerate(SIDES) if name in edge), None)
        (unnamed if side is None else trays[side]).append(edge)
    for edge in unnamed:
        min(trays, key=len).append(edge)
    return trays
