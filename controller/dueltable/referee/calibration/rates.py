"""What each sensor has proved about itself, from practice flicks and from play."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from dueltable.referee.sounds import Crosstalk, Sound, SoundKind

MEMORY = 300
"""Trials beyond this many fade, so that the rates follow a table as it ages."""

Count = Annotated[float, Field(ge=0, le=1e6)]


@dataclass(frozen=True, slots=True)
class Tally:
    times: Count = 0
    trials: Count = 0

    def add(self, happened: bool, weight: float = 1) -> "Tally":
        fade = min(MEMORY / (self.trials + weight), 1)
        return Tally((self.times + happened * weight) * fade, (self.trials + weight) * fade)

    def rate(self, expected: float, doubt: float) -> float:
        """The measured share, drawn toward `expected` as if by `doubt` more trials."""
        return min((self.times + expected * doubt) / (self.trials + doubt), 1)


@dataclass(frozen=True, slots=True)
class Loudness:
    """The spread of the logarithm of a sound's peak."""

    count: Count = 0
    mean: Annotated[float, Field(ge=0, le=20)] = 0
    variance: Annotated[float, Field(ge=0, le=400)] = 0

    def add(self, peak: float) -> "Loudness":
        count = min(self.count + 1, MEMORY)
        shift = math.log1p(peak) - self.mean
        variance = (self.variance + shift * shift / count) * (1 - 1 / count)
        return Loudness(count, self.mean + shift / count, variance)

    def log_density(self, peak: float) -> float:
        variance = self.variance + 0.1
        return -((math.log1p(peak) - self.mean) ** 2 / variance + math.log(variance)) / 2


@dataclass(frozen=True, slots=True)
class Calibration:
    hits: Mapping[str, Tally] = field(default_factory=dict)
    """By sensor: of the impacts that it should have heard, those that it did."""
    false_alarms: Mapping[str, Tally] = field(default_factory=dict)
    """By sensor: of the flicks that touched nothing, those in which it rang."""
    clacks: Loudness = Loudness()
    noises: Loudness = Loudness()
    undeclared: Tally = Tally()
    """Of the flicks heard, those that nobody had declared."""
    crosstalk: Crosstalk = field(default_factory=dict)

    def over(self, earlier: "Calibration") -> "Calibration":
        """With the earlier figures for whatever this has not measured."""

        def merged(new: Mapping[str, Tally], old: Mapping[str, Tally]) -> dict[str, Tally]:
            return {**old, **{sensor: tally for sensor, tally in new.items() if tally.trials}}

        return Calibration(
            merged(self.hits, earlier.hits),
            merged(self.false_alarms, earlier.false_alarms),
            self.clacks if self.clacks.count else earlier.clacks,
            self.noises if self.noises.count else earlier.noises,
            self.undeclared if self.undeclared.trials else earlier.undeclared,
            {s: rang for s, rang in earlier.crosstalk.items() if s not in self.hits}
            | dict(self.crosstalk),
        )

    def after_impact(
        self, kind: SoundKind, sensors: Collection[str], sounds: Sequence[Sound]
    ) -> "Calibration":
        """One impact of that kind happened, for these sensors to hear."""
        heard = [sound for sound in sounds if sound.kind == kind]
        hits, clacks = dict(self.hits), self.clacks
        if kind == "C":
            for sensor in sensors:
                rang = any(sensor in sound.rang for sound in heard)
                hits[sensor] = hits.get(sensor, Tally()).add(rang)
            clacks = clacks.add(heard[-1].peak) if heard else clacks
        elif rang_here := {sound.sensor for sound in heard}.intersection(sensors):
            for sensor in rang_here:
                hits[sensor] = hits.get(sensor, Tally()).add(True)
        else:
            # Nobody knows which block or tray it was, so they share the miss.
            for sensor in sensors:
                hits[sensor] = hits.get(sensor, Tally()).add(False, 1 / len(sensors))
        return replace(self, hits=hits, clacks=clacks)

    def after_nothing(self, sensors: Collection[str], sounds: Sequence[Sound]) -> "Calibration":
        """A flick touched nothing, so whatever rang was a false alarm."""
        blamed = {sound.sensor for sound in sounds}
        alarms = {
            sensor: self.false_alarms.get(sensor, Tally()).add(sensor in blamed)
            for sensor in sensors
        }
        return replace(self.after_noise(sounds), false_alarms={**self.false_alarms, **alarms})

    def after_noise(self, sounds: Sequence[Sound]) -> "Calibration":
        """These sounds came from a bump or a finger."""
        noises = self.noises
        for sound in sounds:
            noises = noises.add(sound.peak) if sound.kind == "C" else noises
        return replace(self, noises=noises)
