"""What the tracker would make out in one frame, without rendering it.

Places are complex, in discs, as the referee's motion code has them. It gives out no piece's name.
"""

import math
from base64 import b64encode
from cmath import rect
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from random import Random
from typing import Literal, NamedTuple

from pymunk import Vec2d

from dueltable.games.flicking import SHOT
from dueltable.messages.looks import SPOTS
from dueltable.referee.motion.tracks import STILL, Blob, Colour, Resting
from dueltable.referee.vision.geometry import distance_to_leg, dot, unit
from dueltable.sim.arena import RADIUS, size_of
from dueltable.sim.noise import Noise
from dueltable.sim.webcam import faces
from dueltable.sim.webcam.clips import Lying, Moment

DISC_MM = 2 * RADIUS
_BESIDE_A_HAND, _MERGES_WITHIN = 0.3, 0.1
_BLUR_ERROR, _HALF_HIDDEN_ERROR = 0.04, 0.08
"""The first is a share of the blur's length."""
_FALSE_BLOBS = 0.1
"""The share of frames in which a part of the hand passes for a piece."""
_RINGS, _GREY, _COLOUR_ERROR, _SPOT_ERROR = (0.24, 0.52, 0.78), 128, 2.5, 4
_PER_E, _BLACK, _WHITE = 104, 24, 210
_SKIN: faces.Colour = (0.5, 0.3, 0.2)


class Setting(NamedTuple):
    """What stays the same from frame to frame."""

    middle: complex
    above: float
    tabletop: faces.Colour
    box: int
    noise: Noise
    rng: Random


def in_discs(at: Vec2d) -> complex:
    return complex(at.x, at.y) / DISC_MM


class Sighting:
    def __init__(self, setting: Setting, moment: Moment, later: Moment) -> None:
        """`later` is when the shutter closes."""
        self._setting, self._moment, self._later = setting, moment, later
        self._places = {name: in_discs(piece.at) for name, piece in moment.pieces.items()}

    @cached_property
    def _bones(self) -> list[tuple[complex, complex, float]]:
        """As the camera sees them: what is high seems further out."""
        middle, above, hand = self._setting.middle, self._setting.above, self._moment.hand

        def seen(end: complex, height: float) -> complex:
            return middle + (end / DISC_MM - middle) * above / (above - height)

        return [
            (seen(ends[0], heights[0]), seen(ends[1], heights[1]), sum(radii) / 2 / DISC_MM)
            for ends, heights, radii in (hand.bones() if hand else ())
        ]

    def from_the_hand(self, at: complex) -> float:
        """It is below 0 under the hand."""
        gaps = (distance_to_leg(at, near, far) - radius for near, far, radius in self._bones)
        return min(gaps, default=math.inf)

    def _is_far_from_the_hand(self, at: complex) -> bool:
        if not self._bones:
            return True
        return distance_to_leg(at, self._bones[0][0], self._bones[-1][1]) > 7

    def _gap(self, at: complex) -> float:
        return math.inf if self._is_far_from_the_hand(at) else self.from_the_hand(at)

    def hand_outline(self) -> list[complex]:
        if not self._bones:
            return []
        tip, elbow = self._bones[0][0], self._bones[-1][0]
        aside = unit(elbow - tip) * 2.2j
        return [tip - aside / 2, tip + aside, elbow + aside, elbow - aside]

    def _nearest(self, at: complex) -> tuple[float, str]:
        gaps = ((abs(place - at), name) for name, place in self._places.items())
        return min(gaps, default=(math.inf, ""))

    def presence(self, piece: Resting) -> Literal["present", "vacant", "covered"]:
        if self._gap(piece.at) < piece.size / 4:
            return "covered"
        gap = self._nearest(piece.at)[0]
        return "present" if gap < STILL else "vacant"

    def locate(self, near: complex, within: float) -> complex | None:
        """From a close-up, which is more exact than a blob."""
        gap, name = self._nearest(near)
        if gap > within or self._gap(self._places[name]) < _size(name) / 4:
            return None
        return self._places[name] + self._error(self._setting.noise.jitter / DISC_MM)

    def blobs(self, present: Sequence[complex]) -> list[Blob]:
        """Of all that is not lying at one of those places."""
        setting, found = self._setting, list[tuple[Blob, complex]]()
        for name, at in self._places.items():
            if any(abs(at - place) < STILL for place in present):
                continue
            piece, size, gap = self._moment.pieces[name], _size(name), self._gap(at)
            if gap < 0 or setting.rng.random() < setting.noise.blobs_missed:
                continue
            smear = in_discs(self._later.pieces.get(name, piece).at) - at
            error = setting.noise.blob_error / DISC_MM + _HALF_HIDDEN_ERROR * (gap < size / 2)
            seen = at + self._error(error) + smear * setting.rng.gauss(0, _BLUR_ERROR)
            colour = self._noisy(self._colour(piece), size / (size + abs(smear) / 2))
            width, free = size * setting.rng.gauss(1, 0.05), gap > size / 2 + _BESIDE_A_HAND
            found.append((Blob(seen, colour, width, width + abs(smear), free), smear))
        blobs = list(_merged(found))
        if self._bones and setting.rng.random() < _FALSE_BLOBS:
            at = setting.rng.choice(self._bones[:5])[1] + self._error(0.3)
            blobs.append(Blob(at, self._noisy(_against(_SKIN, setting.tabletop)), 0.8, 1.2, False))
        return blobs

    def colour_at(self, at: complex) -> Colour:
        return self._noisy(self._colour(self._moment.pieces[self._nearest(at)[1]]))

    def shape_at(self, at: complex) -> Literal["", "shot", "cube"]:
        name = self._nearest(at)[1]
        return "" if _size(name) == 1 else "shot" if name == SHOT else "cube"

    def look_at(self, at: complex) -> str:
        setting, piece = self._setting, self._moment.pieces[self._nearest(at)[1]]
        face, off = faces.face_of(piece.picture, piece.flipped, setting.box), self._error(0.03)
        light = setting.rng.gauss(0, _SPOT_ERROR)
        levels = (
            part + _GREY + light + setting.rng.gauss(0, _SPOT_ERROR)
            for spot in range(SPOTS)
            for ring in _RINGS
            for place in [rect(ring, math.tau * spot / SPOTS - piece.angle) + off]
            for part in _against(faces.mean_colour(face, place, 0.25), setting.tabletop)
        )
        return b64encode(bytes(min(max(round(level), 0), 255) for level in levels)).decode()

    def _colour(self, piece: Lying) -> Colour:
        return _colour_of(piece.picture, piece.flipped, self._setting.box, self._setting.tabletop)

    def _noisy(self, colour: Colour, share: float = 1) -> Colour:
        blue, green, red = (self._setting.rng.gauss(c * share, _COLOUR_ERROR) for c in colour)
        return blue, green, red

    def _error(self, spread: float) -> complex:
        return complex(self._setting.rng.gauss(0, spread), self._setting.rng.gauss(0, spread))


@cache
def _size(name: str) -> float:
    return size_of(name)[0] / RADIUS


@cache
def _colour_of(picture: str, flipped: bool, box: int, tabletop: faces.Colour) -> Colour:
    return _against(faces.mean_colour(faces.face_of(picture, flipped, box), 0, 0.8), tabletop)


def _against(colour: faces.Colour, tabletop: faces.Colour) -> Colour:
    """In the logarithmic levels that the tracker compares."""
    red, green, blue = (
        _PER_E * math.log((_BLACK + _WHITE * own**0.5) / (_BLACK + _WHITE * ground**0.5))
        for own, ground in zip(colour, tabletop, strict=True)
    )
    return blue, green, red


def _merged(found: list[tuple[Blob, complex]]) -> Iterator[Blob]:
    """Two that touch while the shutter is open make one blob."""
    while found:
        blob, smear = found.pop()
        for index, (other, other_smear) in enumerate(found):
            way, closing = other.at - blob.at, smear - other_smear
            gap = abs(way) - abs(dot(closing, unit(way))) / 2 - (blob.size + other.size) / 2
            if (smear or other_smear) and gap < _MERGES_WITHIN:
                del found[index]
                share = other.size**2 / (blob.size**2 + other.size**2)
                pairs = zip(blob.colour, other.colour, strict=True)
                blue, green, red = (own + (theirs - own) * share for own, theirs in pairs)
                blob = Blob(
                    blob.at + way * share,
                    (blue, green, red),
                    max(blob.size, other.size),
                    abs(way) + (blob.length + other.length) / 2,
                    blob.free and other.free,
                )
                break
        yield blob
