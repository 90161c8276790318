"""How well the table hears now: its calibration, less the sensors that are down."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dueltable.referee.calibration.rates import Calibration, Tally
from dueltable.referee.sounds import Sound, SoundKind

PROOF = 3
"""Impacts that a sensor must have heard before its silence means anything."""
_HEARS_ENOUGH = 0.5
BEST_RATE = 0.997
UNSENSED_SHARE = 0.4
"""Taken as the share of terrain without a sensor, when the players say that there is some."""
EDGES = 4
_EXPECTED_FALSE_ALARMS = {"C": 0.12, "T": 0.02, "F": 0.01}
_LOUDNESS_SAMPLES = 5
_WEAK_UNTIL_MEASURED = 80
_LOUD_ON_A_BLOCK = 0.2
"""A bump seldom rings a block harder than it rings the surface."""
_LOUDNESS_SAYS_AT_MOST = 2.5


class SensorRates(NamedTuple):
    """All the sensors for one kind of sound, together."""

    hears: float
    proved: float
    """As `hears`, but counting an unproved sensor as deaf. Only this makes silence evidence."""
    false_alarms: float
    """For each flick."""


@dataclass(frozen=True)
class SensorModel:
    rates: Mapping[SoundKind, SensorRates]
    calibration: Calibration

    @property
    def hears_clacks(self) -> bool:
        """Without this, a ruling that no disc was hit would rest on the odds alone."""
        return self.rates["C"].proved >= _HEARS_ENOUGH

    @property
    def unproved(self) -> bool:
        return any(rate.hears - rate.proved > 0.2 for rate in self.rates.values())

    def as_expected(self) -> "SensorModel":
        """Trusting unproved sensors, which may order a question but never makes a ruling."""
        rates = {
            kind: rate._replace(proved=min(rate.hears, BEST_RATE))
            for kind, rate in self.rates.items()
        }
        return SensorModel(rates, self.calibration)

    def is_weak(self, sound: Sound) -> bool:
        """Whether a bump or a finger could have made it."""
        noises = self.calibration.noises
        if noises.count < _LOUDNESS_SAMPLES:
            return sound.kind != "F" and sound.peak < _WEAK_UNTIL_MEASURED
        loudest = math.expm1(noises.mean + 2.5 * math.sqrt(noises.variance))
        return sound.kind != "F" and sound.peak <= loudest + 1

    def noisiness(self, sound: Sound) -> float:
        """How much likelier that peak is from a bump or a finger than from two discs."""
        clacks, noises = self.calibration.clacks, self.calibration.noises
        if sound.kind != "C":
            return _LOUD_ON_A_BLOCK if sound.kind == "T" and not self.is_weak(sound) else 1
        if min(clacks.count, noises.count) < _LOUDNESS_SAMPLES:
            # An on-or-off sensor reports 1, however loud the sound.
            return (
                math.exp(_LOUDNESS_SAYS_AT_MOST) if 1 < sound.peak < _WEAK_UNTIL_MEASURED / 2 else 1
            )
        # Held between the two means, so that neither tail can turn the comparison round.
        low, high = sorted((math.expm1(noises.mean) * 0.7, math.expm1(clacks.mean) * 2))
        peak = min(max(sound.peak, low), high)
        odds = noises.log_density(peak) - clacks.log_density(peak)
        return math.exp(min(max(odds, -_LOUDNESS_SAYS_AT_MOST), _LOUDNESS_SAYS_AT_MOST))


def sensor_model_of(
    calibration: Calibration,
    in_play: Mapping[SoundKind, Sequence[str]],
    down: frozenset[str],
    unsensed_terrain: bool,
) -> SensorModel:
    rates: dict[SoundKind, SensorRates] = {}
    for kind, sensors in in_play.items():
        alarms = [calibration.false_alarms.get(sensor, Tally()) for sensor in sensors]
        trials = max((tally.trials for tally in alarms), default=0)
        rang = Tally(sum(tally.times for tally in alarms), trials)
        false_alarms = min(rang.rate(_EXPECTED_FALSE_ALARMS[kind], 10), 0.9)
        tallies = [
            calibration.hits.get(sensor, Tally()) for sensor in sensors if sensor not in down
        ]
        if kind == "C":
            hears, proved = _best_of(tallies, false_alarms)
        elif kind == "T":
            share = 1 - UNSENSED_SHARE * unsensed_terrain
            hears, proved = _each_for_itself(tallies, len(sensors) / share)
        else:
            hears, proved = _each_for_itself(tallies, max(len(sensors), EDGES))
        rates[kind] = SensorRates(max(hears, 0.01), min(proved, BEST_RATE), false_alarms)
    return SensorModel(rates, calibration)


def _best_of(tallies: Sequence[Tally], false_alarms: float) -> tuple[float, float]:
    """Surface sensors miss the same soft clacks, so several are trusted as far as the best."""
    hears = max((tally.rate(0.7, 2) for tally in tallies), default=0)
    rang = max((tally.rate(0, 1) for tally in tallies if tally.times >= PROOF), default=0)
    # Some of that ringing was the finger's tap.
    return hears, max(1 - (1 - rang) / (1 - false_alarms), 0)


def _each_for_itself(tallies: Sequence[Tally], places: float) -> tuple[float, float]:
    """A block or a tray hears only what hits it, so the rates are averaged over all places."""
    if not tallies:
        return 0, 0
    proved = [tally for tally in tallies if tally.times >= PROOF]
    pooled = Tally(sum(t.times for t in proved), sum(t.trials for t in proved)).rate(0, 1)
    hears = sum(tally.rate(pooled or 0.8, 5) for tally in tallies)
    return hears / places, sum(tally.rate(pooled, 5) for tally in proved) / places
