"""From readings to sounds: one impact rings several sensors, and is one sound."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Final, Literal, NamedTuple, cast

from pydantic import Field

from dueltable.table_file.model import Role

SAME_IMPACT_SECONDS = 0.005
SAME_FALL_SECONDS = 0.12
"""A disc bounces in a tray, and can cross one beam twice."""

_LEAK_PROOF = 2
"""Once may have been a finger or a bump at the same moment."""
_LEAK_MARGIN = 1.25

SoundKind = Literal["C", "T", "F"]
"""A clack of two discs, a hit on terrain, or a fall."""
KIND_BY_ROLE: dict[Role, SoundKind] = {"surface": "C", "terrain": "T", "edge": "F"}
BEAM: Final = "B"
"""The kind of a reading from a goal or a gate, which is no sound."""


@dataclass(frozen=True, slots=True)
class Knock:
    """One reading, on the table's clock."""

    sensor: str
    kind: SoundKind | Literal["B"]
    t: float
    peak: float


class Sound(NamedTuple):
    kind: SoundKind
    sensor: str
    """The loudest of those that rang."""
    t: float
    peak: float
    rang: frozenset[str]


@dataclass(frozen=True, slots=True)
class Leak:
    """How a hit on one sensor rings another."""

    times: Annotated[int, Field(ge=0)]
    trials: Annotated[int, Field(ge=1)]
    loudest: Annotated[float, Field(ge=0, le=1e6)]
    """The other's peak, as a share of the struck one's."""


Crosstalk = Mapping[str, Mapping[str, Leak]]
"""By the sensor that was struck, and then by the one that rang with it."""


def sounds_of(knocks: Iterable[Knock], crosstalk: Crosstalk | None = None) -> list[Sound]:
    knocks = [knock for knock in knocks if knock.kind != BEAM]
    echoes = _echoes(knocks, crosstalk) if crosstalk else {}
    sounds = []
    for group in _groups(knock for knock in knocks if knock not in echoes):
        echoed = [echo for echo, cause in echoes.items() if cause in group]
        sounds.append(_one_sound(group, echoed))
    return sounds


def _echoes(knocks: Sequence[Knock], crosstalk: Crosstalk) -> dict[Knock, Knock]:
    """Each knock that measured crosstalk explains, with its cause, which nothing explains."""

    def explains(cause: Knock, echo: Knock) -> bool:
        if abs(echo.t - cause.t) > SAME_IMPACT_SECONDS:
            return False
        leak = crosstalk.get(cause.sensor, {}).get(echo.sensor)
        if leak is None or leak.times < _LEAK_PROOF:
            return False
        return echo.peak <= cause.peak * leak.loudest * _LEAK_MARGIN

    causes = [knock for knock in knocks if not any(explains(other, knock) for other in knocks)]
    return {echo: cause for cause in causes for echo in knocks if explains(cause, echo)}


def _groups(knocks: Iterable[Knock]) -> list[list[Knock]]:
    groups: list[list[Knock]] = []
    impact: list[Knock] = []
    falls: dict[str, list[Knock]] = {}
    for knock in sorted(knocks, key=lambda knock: knock.t):
        if knock.kind == "F":
            group, span = falls.get(knock.sensor, []), SAME_FALL_SECONDS
        else:
            group, span = impact, SAME_IMPACT_SECONDS
        if not group or knock.t - group[0].t > span:
            groups.append(group := [])
        group.append(knock)
        if knock.kind == "F":
            falls[knock.sensor] = group
        else:
            impact = group
    return groups


def _one_sound(group: list[Knock], echoes: list[Knock]) -> Sound:
    # Crosstalk may come first, but it is quieter; and a block also rings the surface.
    source = max(group, key=lambda knock: (knock.kind == "T", knock.peak))
    rang = frozenset(knock.sensor for knock in group + echoes)
    return Sound(cast(SoundKind, source.kind), source.sensor, group[0].t, source.peak, rang)


def in_words(sounds: Sequence[Sound]) -> str:
    if not sounds:
        return "nothing heard"
    words = ["a clack" if sound.kind == "C" else f"{sound.sensor} rang" for sound in sounds]
    told = ", then ".join(words[:4]) + (", and more" if len(words) > 4 else "")
    return told if any(sound.kind == "C" for sound in sounds) else f"{told}, no clack"
