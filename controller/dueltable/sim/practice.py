"""Calibration as an owner does it: set shots, whose outcome is plain to see."""

from pydantic import TypeAdapter
from pymunk import Vec2d

from dueltable.messages.wire import Json
from dueltable.referee.calibration.drills import Drill, Trial, calibration_from, drills_for
from dueltable.referee.calibration.rates import Calibration
from dueltable.referee.sounds import KIND_BY_ROLE, Knock
from dueltable.sim.aim import Aim
from dueltable.sim.motion import Motion
from dueltable.sim.sensors import Ring
from dueltable.sim.table import SimTable

AIMING_SECONDS = 3
_ATTEMPTS_PER_FLICK = 30
_SLIDE_BEYOND_MM = {
    ("clack", "soft"): (60, 280),
    ("clack", "hard"): (280, 500),
    ("block", "soft"): (20, 160),
    ("block", "hard"): (160, 300),
}


def calibrate(table: SimTable) -> None:
    table.send("calibrate", rates=measured_rates(table))


def measured_rates(table: SimTable) -> Json:
    """The referee learns only what rang, and which set shot it was."""
    practice, trials = Practice(table), []
    kinds = {s.id: KIND_BY_ROLE[s.role] for s in table.file.sensors if s.role in KIND_BY_ROLE}
    for drill, count in drills_for(table.file.sensors).items():
        for _ in range(count):
            if (rings := practice.take(drill)) is not None:
                knocks = (Knock(sensor, kinds[sensor], t, peak) for t, sensor, peak in rings)
                trials.append(Trial(drill, tuple(knocks)))
    rates: Json = TypeAdapter(Calibration).dump_python(calibration_from(trials), mode="json")
    return rates


class Practice:
    def __init__(self, table: SimTable) -> None:
        self._sensors, self._rng = table.sensors, table.rng
        self._arena, self._aim = table.new_arena(), Aim(table.rng)

    def take(self, drill: Drill) -> list[Ring] | None:
        """What one good shot rang, timed from the finger's tap. None if all attempts go astray."""
        if drill.shot == "bump":
            return self._sensors.of_bump(0)
        for _ in range(_ATTEMPTS_PER_FLICK):
            if motion := self._attempt(drill):
                return self._sensors.of_flick(motion, AIMING_SECONDS)
        return None

    def _attempt(self, drill: Drill) -> Motion | None:
        if drill.shot == "empty":
            return self._at_nothing()
        if drill.shot == "tray":
            return self._into_tray(drill.sensors[0])
        beyond = self._rng.uniform(*_SLIDE_BEYOND_MM[drill.shot, str(drill.strength)])
        if drill.shot == "block":
            return self._at_block(self._sensors.blocks.index(drill.sensors[0]), beyond)
        return self._at_a_disc(beyond)

    def _at_a_disc(self, beyond: float) -> Motion | None:
        self._arena.place("target", self._anywhere())
        motion = self._shoot(self._arena.positions["target"], beyond)
        self._arena.remove("target")
        struck = [impact.other for impact in motion.impacts]
        return motion if struck in (["target"], ["disc"]) and not motion.falls else None

    def _at_block(self, index: int, beyond: float) -> Motion | None:
        corners = self._arena.blocks[index]
        motion = self._shoot((corners[0] + corners[len(corners) // 2]) / 2, beyond)
        struck = [impact.other for impact in motion.impacts]
        return motion if struck == [index] and not motion.falls else None

    def _into_tray(self, tray: str) -> Motion | None:
        side = next(side for side, trays in enumerate(self._sensors.trays) if tray in trays)
        trays, arena = self._sensors.trays[side], self._arena
        along = (trays.index(tray) + 0.5) / len(trays)
        x, y = ((along, 0), (1, along), (along, 1), (0, along))[side]
        edge, middle = Vec2d(x * arena.width, y * arena.depth), Vec2d(arena.width, arena.depth) / 2
        arena.place("disc", edge.interpolate_to(middle, 0.1))
        motion = arena.flick("disc", self._aim.slide(arena, edge - arena.positions["disc"], 200))
        fell_in = [self._sensors.tray_for(fall) for fall in motion.falls] == [tray]
        return motion if fell_in and not motion.impacts else None

    def _at_nothing(self) -> Motion | None:
        motion = self._shoot(self._anywhere(), 0)
        return None if motion.impacts or motion.falls else motion

    def _anywhere(self) -> Vec2d:
        x, y = self._rng.uniform(0.2, 0.8), self._rng.uniform(0.2, 0.8)
        return Vec2d(x * self._arena.width, y * self._arena.depth)

    def _shoot(self, goal: Vec2d, beyond: float) -> Motion:
        arena = self._arena
        arena.place(
            "disc", goal + Vec2d(self._rng.uniform(100, 250), 0).rotated(self._rng.uniform(0, 6.28))
        )
        motion = arena.flick("disc", self._aim.slide(arena, goal - arena.positions["disc"], beyond))
        arena.remove("disc")
        return motion
