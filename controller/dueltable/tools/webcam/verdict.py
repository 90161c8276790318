"""Whether the camera will do, and what would make it better."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.quality import FEWEST_FRAMES, tracking_quality
from dueltable.hardware.tracker.edges import within
from dueltable.hardware.tracker.outline import disc_px_of
from dueltable.messages.observations import TrackedFlick
from dueltable.phrases import counted
from dueltable.referee.motion.contacts import is_clear
from dueltable.tools.webcam.draft import Draft

FLICKS, _FEWEST_FLICKS = 5, 3
_DIM, _DAZZLING = 55, 250
_MOST_GLARE, _MOST_UNEVEN, _MOST_LEAN = 0.01, 2.5, 1.15

Grade = Literal["good", "fair", "poor", "untried"]
_SUMMARIES: dict[Grade, str] = {
    "good": "The camera is ready: the table can rule by itself.",
    "fair": "The camera will do, but the table will ask more often than it need.",
    "poor": "The camera is not good enough yet.",
    "untried": "The camera sees the table, but too few flicks were tried to judge it.",
}


@dataclass
class Tally:
    flicks: list[TrackedFlick] = field(default_factory=list)
    times: list[float] = field(default_factory=list)
    """Of the frames that the tracker got."""
    wrong: set[int] = field(default_factory=set)
    """By the owner's word, counting from 1."""
    missed: int = 0


class Verdict(NamedTuple):
    grade: Grade
    counts: str
    advice: list[str]
    disc_px: float
    frames_a_second: float

    @property
    def summary(self) -> str:
        return _SUMMARIES[self.grade]


def is_sure(flick: TrackedFlick) -> bool:
    return is_clear(flick.trust, ((contact.pair, contact.chance) for contact in flick.contacts))


def verdict_on(
    tally: Tally, draft: Draft, frame: Array | None, trouble: str, wrong_size: str | None
) -> Verdict:
    times, tried = tally.times, len(tally.flicks) + tally.missed
    rate = round((len(times) - 1) / (times[-1] - times[0]), 1) if len(times) > 1 else 0
    disc_px = disc_px_of(draft.corners, draft.size_mm, draft.disc_mm)
    advice = [*filter(None, (trouble, wrong_size))]
    if frame is not None:
        advice += [*_on_light(frame, draft), *_on_aim(frame, draft)]
        advice += tracking_quality(disc_px, rate).advice
    sure = sum(is_sure(f) and n not in tally.wrong for n, f in enumerate(tally.flicks, 1))
    faults = len(tally.wrong) + tally.missed
    grade: Grade = "good" if sure >= 0.8 * tried and not faults else "fair"
    if trouble or wrong_size or rate < FEWEST_FRAMES or faults > 1:
        grade = "poor"
    elif tried < _FEWEST_FLICKS:
        grade = "untried"
    elif sure < 0.4 * tried:
        grade = "poor"
    if not advice:
        advice.append("The light, the height and the frame rate are good.")
        if grade in ("fair", "poor"):
            advice.append(
                "Check that the camera does not shake and that the discs stand out from the "
                "table, and take your hand away after each flick."
            )
    counts = f"A disc is {disc_px:.0f} pixels wide, at {rate:.0f} frames a second."
    if tried:
        counts = (
            f"Of {counted(tried, 'flick')}, it was sure of {sure}, unsure of "
            f"{tried - sure - faults}, wrong on {len(tally.wrong)} and missed {tally.missed}. "
            f"{counts}"
        )
    return Verdict(grade, counts, advice, disc_px, rate)


def _on_light(frame: Array, draft: Draft) -> Iterator[str]:
    shares = (np.indices((48, 48)).reshape(2, -1).T + 0.5) / 48
    pixels = draft.in_picture(shares)
    seen = within(frame, pixels, 0) & (np.hypot(*(shares - 0.5).T) < (0.5 if draft.is_round else 1))
    if not seen.any():
        return
    x, y = pixels[seen].astype(int).T
    brightest = frame[y, x].max(axis=1)
    if np.median(brightest) < _DIM:
        yield "The table looks dark, so fast discs will blur: add a lamp."
    elif (frame[y, x].min(axis=1) >= _DAZZLING).mean() > _MOST_GLARE:
        yield "Part of the table is pure white, which hides discs: move the lamp to one side."
    elif np.percentile(brightest, 85) > _MOST_UNEVEN * np.percentile(brightest, 15):
        yield "Part of the table is in deep shade: light it from two sides."


def _on_aim(frame: Array, draft: Draft) -> Iterator[str]:
    edge = draft.in_picture(np.array([(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)]))
    if not within(frame, np.vstack([edge, draft.edge.points]), 2).all():
        yield "The table's edge is not all in the picture, so falls are unsure: raise the camera."
    sides = np.hypot(*(draft.corners - np.roll(draft.corners, 1, axis=0)).T)
    ratios = sides[:2] / (sides[1:3] if draft.is_round else sides[2:])
    if np.abs(np.log(ratios)).max() > np.log(_MOST_LEAN) / (2 if draft.is_round else 1):
        yield "The camera looks from one side, so things hide discs: hang it over the middle."
