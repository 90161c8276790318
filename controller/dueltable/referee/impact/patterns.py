"""The ways in which a flick tends to go, and how well each explains what was heard.

`patterns.txt` holds one pattern a line: the kind of flick, its impacts in order (C a clack,
T terrain, F a fall, - none), how often it came up, and the fate of the acting disc and then of each
disc that moved (t touched terrain, f fell, - neither). It is fitted on simulated flicks.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from dueltable.referee.impact.sensor_model import SensorModel
from dueltable.referee.sounds import Sound

Fates = tuple[str, ...]

LATER_IMPACTS = 2.5
"""Later impacts are softer and may be masked, so a hit rate is raised to this power for them."""
LATER_NOISE = 0.15
"""Most false alarms are the finger's tap, which comes first."""
LONGEST = 12


@cache
def patterns() -> dict[str, dict[str, list[tuple[Fates, float]]]]:
    """By kind and then by impacts: each set of fates with its share of that kind's flicks."""
    text = files(__package__).joinpath("patterns.txt").read_text(encoding="ascii")
    rows = [line.split() for line in text.splitlines()]
    totals: dict[str, int] = defaultdict(int)
    for kind, _, count, *_ in rows:
        totals[kind] += int(count)
    table: dict[str, dict[str, list[tuple[Fates, float]]]] = {kind: {} for kind in totals}
    for kind, impacts, count, *fates in rows:
        share = int(count) / totals[kind]
        table[kind].setdefault(impacts.strip("-"), []).append((tuple(fates), share))
    return table


class Likelihood:
    """The chance of hearing exactly these sounds, given a sequence of true impacts."""

    def __init__(self, sounds: Sequence[Sound], sensor_model: SensorModel, *, gentle: bool) -> None:
        """`gentle`: the flick was meant to touch nothing, so its clacks may be as soft as noise."""
        self._sounds = sounds[:LONGEST]
        self._rates = sensor_model.rates
        self._noise = [
            self._rates[sound.kind].false_alarms
            * sensor_model.noisiness(sound)
            * (LATER_NOISE if position and sound.kind != "F" else 1)
            for position, sound in enumerate(self._sounds)
        ]
        self._fit = [
            (1 + sensor_model.noisiness(sound)) / 2 if gentle and sound.kind == "C" else 1
            for sound in self._sounds
        ]
        all_noise = [1.0]
        for chance in self._noise:
            all_noise.append(all_noise[-1] * chance)
        self._rows = {"": all_noise}

    def chance(self, impacts: str) -> float:
        return self._row(impacts)[-1]

    def _row(self, impacts: str) -> list[float]:
        """Entry n is the chance that these impacts gave the first n sounds."""
        if impacts in self._rows:
            return self._rows[impacts]
        before, impact = self._row(impacts[:-1]), impacts[-1]
        rate = self._rates[impact]  # type: ignore[index]
        power = LATER_IMPACTS if len(impacts) > 1 and impact != "F" else 1
        hears, missed = rate.hears**power, 1 - rate.proved**power
        row = [before[0] * missed]
        for position, sound in enumerate(self._sounds):
            if sound.kind == impact:
                made_it = hears * self._fit[position]
            elif (impact, sound.kind) == ("T", "C"):
                # The block stayed silent, and only the surface heard it.
                made_it = missed / 2
            else:
                made_it = 0
            row.append(
                before[position + 1] * missed
                + before[position] * made_it
                + row[position] * self._noise[position]
            )
        self._rows[impacts] = row
        return row


def weigh_fates(kind: str, evidence: Likelihood) -> dict[Fates, float]:
    weights: dict[Fates, float] = defaultdict(float)
    for impacts, endings in patterns().get(kind, {}).items():
        if chance := evidence.chance(impacts):
            for fates, share in endings:
                weights[fates] += chance * share
    return weights
