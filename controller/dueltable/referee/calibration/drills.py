"""The practice shots of a calibration, and the rates that they prove."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from dueltable.referee.calibration.rates import Calibration
from dueltable.referee.sounds import (
    KIND_BY_ROLE,
    SAME_IMPACT_SECONDS,
    Crosstalk,
    Knock,
    Leak,
    SoundKind,
    sounds_of,
)
from dueltable.table_file.model import Sensor

Shot = Literal["clack", "block", "tray", "empty", "bump"]

SOUND_OF: dict[Shot, SoundKind] = {"clack": "C", "block": "T", "tray": "F"}
_COUNTS: dict[Shot, int] = {"clack": 30, "block": 5, "tray": 8, "empty": 40, "bump": 12}
_QUICK_COUNTS: dict[Shot, int] = {"clack": 10, "block": 2, "tray": 4, "empty": 12, "bump": 5}


@dataclass(frozen=True, slots=True)
class Drill:
    shot: Shot
    sensors: tuple[str, ...]
    """Those that should hear an impact, or that should not hear an empty flick or a bump."""
    strength: Literal["soft", "hard"] | None = None


@dataclass(frozen=True, slots=True)
class Trial:
    drill: Drill
    knocks: tuple[Knock, ...]


def drills_for(sensors: Sequence[Sensor], *, quick: bool = False) -> dict[Drill, int]:
    """In order, each with its number of shots."""
    surface, blocks, trays = (
        tuple(sensor.id for sensor in sensors if sensor.role == role) for role in KIND_BY_ROLE
    )
    strengths: tuple[Literal["soft", "hard"], ...] = ("soft", "hard")
    drills = [
        *(Drill("clack", surface, strength) for strength in strengths),
        *(Drill("block", (block,), strength) for block in blocks for strength in strengths),
        *(Drill("tray", (tray,)) for tray in trays),
        Drill("empty", surface + blocks + trays),
        Drill("bump", surface + blocks + trays),
    ]
    counts = _QUICK_COUNTS if quick else _COUNTS
    return {drill: counts[drill.shot] for drill in drills if drill.sensors}


def calibration_from(trials: Sequence[Trial]) -> Calibration:
    rates = Calibration(crosstalk=_crosstalk(trials))
    for trial in trials:
        drill, sounds = trial.drill, sounds_of(trial.knocks, rates.crosstalk)
        if drill.shot == "empty":
            rates = rates.after_nothing(drill.sensors, sounds)
        elif drill.shot == "bump":
            rates = rates.after_noise(sounds)
        else:
            if drill.shot == "block":
                # Digital blocks that ring together are equally loud, but the drill names the one.
                block = drill.sensors[0]
                sounds = [s._replace(sensor=block) if block in s.rang else s for s in sounds]
            rates = rates.after_impact(SOUND_OF[drill.shot], drill.sensors, sounds)
    return rates


def loudest(knocks: Iterable[Knock], sensor: str) -> Knock | None:
    own = (knock for knock in knocks if knock.sensor == sensor)
    return max(own, key=lambda knock: knock.peak, default=None)


def _crosstalk(trials: Sequence[Trial]) -> Crosstalk:
    heard = Counter[str]()
    shares: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for trial in trials:
        for sensor in trial.drill.sensors if trial.drill.shot in SOUND_OF else ():
            if (hit := loudest(trial.knocks, sensor)) is None:
                continue
            heard[sensor] += 1
            others = {
                knock.sensor: knock.peak / hit.peak
                for knock in trial.knocks
                if knock.sensor not in trial.drill.sensors
                and abs(knock.t - hit.t) <= SAME_IMPACT_SECONDS
            }
            for other, share in others.items():
                shares[sensor][other].append(round(share, 3))
    return {
        sensor: {other: Leak(len(seen), heard[sensor], max(seen)) for other, seen in leaks.items()}
        for sensor, leaks in shares.items()
    }
