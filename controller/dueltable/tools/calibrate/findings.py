"""From the shots to thresholds, rates at those thresholds, and plain words on each sensor."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from dueltable.messages.serial_lines import MAX_PEAK
from dueltable.referee.calibration.drills import SOUND_OF, Trial, calibration_from, loudest
from dueltable.referee.calibration.rates import Calibration, Tally
from dueltable.table_file.model import Sensor, TableFile
from dueltable.tools.calibrate.measurements import Measurements

Condition = Literal["good", "noisy", "weak", "deaf", "unmeasured"]

_DEAF_BELOW, _WEAK_BELOW, _NOISY_ABOVE = 0.5, 0.8, 0.2
_OF_SOFTEST_HIT = 0.5
"""A threshold stays under this share of the softest hit, since play has grazes too."""
_REMEDIES = {
    "surface": "Glue it flat under the playing surface, away from the frame, and take off any "
    "cloth. Until then, declare every flick: the referee will ask more.",
    "terrain": "Check its lead, and glue it rigidly to the block.",
    "edge": "Check its lead, and that a falling disc lands on its tray or crosses its beam.",
}


@dataclass(frozen=True)
class Finding:
    id: str
    role: str
    condition: Condition
    advice: str
    threshold: int | None
    hits: Tally
    false_alarms: Tally
    hit_peaks: list[float]
    noise_peaks: list[float]


def conclude(table: TableFile, measurements: Measurements) -> tuple[Calibration, list[Finding]]:
    peaks = {sensor.id: _peaks(measurements, sensor.id) for sensor in table.sensors}
    thresholds = {
        sensor: _threshold(floor, *peaks[sensor])
        for sensor, floor in measurements.floors.items()
        if any(t.drill.shot in SOUND_OF and sensor in t.drill.sensors for t in measurements.trials)
    }
    rates = calibration_from(
        [
            Trial(t.drill, tuple(k for k in t.knocks if k.peak >= thresholds.get(k.sensor, 0)))
            for t in measurements.trials
        ]
    )
    findings = []
    for sensor in table.sensors:
        hits, alarms = (each.get(sensor.id, Tally()) for each in (rates.hits, rates.false_alarms))
        judged = (*_condition(sensor, hits, alarms), thresholds.get(sensor.id), hits, alarms)
        findings.append(Finding(sensor.id, sensor.role, *judged, *peaks[sensor.id]))
    return rates, findings


def _peaks(measurements: Measurements, sensor: str) -> tuple[list[float], list[float]]:
    """Of the hits that it should hear, and of fingers and bumps."""
    hits, noises = list[float](), list[float]()
    for trial in measurements.trials:
        if sensor in trial.drill.sensors and (knock := loudest(trial.knocks, sensor)):
            (hits if trial.drill.shot in SOUND_OF else noises).append(knock.peak)
    return hits, noises


def _threshold(floor: int, hits: list[float], noises: list[float]) -> int:
    """No higher than it takes to shut out noise: the referee can weigh a peak, but not a miss."""
    ceiling = min(hits, default=0) * _OF_SOFTEST_HIT
    return min(max([floor, *(int(peak) + 1 for peak in noises if peak < ceiling)]), MAX_PEAK)


def _condition(sensor: Sensor, hits: Tally, alarms: Tally) -> tuple[Condition, str]:
    if sensor.role not in _REMEDIES:
        return "unmeasured", f"was not measured: the referee does not judge by a {sensor.role}."
    if not hits.trials:
        why = "give --broker to hear it" if sensor.mqtt else "its drill was skipped"
        return "unmeasured", f"was not measured: {why}."
    false_share = alarms.times / alarms.trials if alarms.trials else 0
    # Some of what a surface sensor hears in a clack drill is the finger.
    hears = 1 - (1 - hits.times / hits.trials) / max(1 - false_share, 0.01)
    heard = f"it rang for {hits.times:.0f} of {hits.trials:.0f} hits. {_REMEDIES[sensor.role]}"
    if hears < _DEAF_BELOW:
        return "deaf", f"cannot hear well enough: {heard}"
    # One miss in a short drill is only bad luck.
    if hears < _WEAK_BELOW and hits.trials - hits.times > 1:
        return "weak", f"misses too much: {heard}"
    if false_share > _NOISY_ABOVE:
        return "noisy", (
            f"rang for {alarms.times:.0f} of {alarms.trials:.0f} flicks that touched nothing. "
            "Steady the table's legs, and keep its lead still and away from mains cables."
        )
    return "good", ""


def in_lines(rates: Calibration, findings: list[Finding]) -> Iterator[str]:
    width = max(len("sensor"), *(len(finding.id) for finding in findings))
    yield f"{'sensor':<{width}}  condition   threshold   heard  false alarms  also rings"
    for each in findings:
        leaks = rates.crosstalk.get(each.id, {}).items()
        rings = ", ".join(f"{other} {leak.times}/{leak.trials}" for other, leak in leaks)
        yield (
            f"{each.id:<{width}}  {each.condition:<10}  {each.threshold or '-':>9}  "
            f"{share(each.hits):>6}  {share(each.false_alarms):>12}  {rings}"
        ).rstrip()
    yield ""
    troubles = [f"{each.id} {each.advice}" for each in findings if each.advice]
    yield from troubles or ["Every sensor hears well enough."]


def share(tally: Tally) -> str:
    return f"{tally.times:.0f}/{tally.trials:.0f}" if tally.trials else "-"
