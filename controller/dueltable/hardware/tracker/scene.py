"""The table as it looks when nothing moves: the ground, and the pieces that rest on it."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.tracker.view import View
from dueltable.referee.motion.tracks import Colour, Resting

Presence = Literal["present", "vacant", "covered"]
Box = tuple[slice, slice]

_WITH_SHADOW = 0.85
"""A piece's picture reaches so many discs from its centre."""
_ALIKE = 0.45
_COARSE = 8


class Scene:
    def __init__(self, view: View, first: Array) -> None:
        self._view = view
        self.ground = first.copy()
        """With the terrain, and without the pieces."""
        self.at_rest = first.copy()
        self.expected = first.copy()
        """With only those pieces that are seen to be in their places."""
        self.pieces: dict[int, Resting] = {}
        self.altered_at = -math.inf
        """When a place was last seen to be empty for the first time."""
        self.presence: dict[int, Presence] = {}

    @property
    def missing(self) -> dict[int, Resting]:
        return {n: piece for n, piece in self.pieces.items() if self.presence[n] != "present"}

    def zone(self, at: complex, radius: float) -> tuple[Box, Array]:
        """A box of the picture, and which of its pixels are within so many discs of that place."""
        px, (x, y) = self._view.disc_px, self._view.pixel(at)
        reach, (width, height) = int(radius * px) + 2, self._view.size
        box = np.s_[
            max(y - reach, 0) : min(y + reach + 1, height),
            max(x - reach, 0) : min(x + reach + 1, width),
        ]
        return box, self._within(box, at, radius)

    def _within(self, box: Box, at: complex, radius: float) -> Array:
        rows, columns = (np.arange(side.start, side.stop) for side in box)
        rows, centre = rows[:, None], at * self._view.disc_px
        return np.asarray(
            np.hypot(columns - centre.real, rows - centre.imag) <= radius * self._view.disc_px
        )

    def _own_zone(self, piece: Resting, others: Iterable[Resting]) -> tuple[Box, Array]:
        box, inside = self.zone(piece.at, piece.size / 2 + _WITH_SHADOW - 0.5)
        for other in others:
            if other is not piece and abs(other.at - piece.at) < 2 * _WITH_SHADOW:
                inside &= ~self._within(box, other.at, other.size / 2 + 0.08) | self._within(
                    box, piece.at, piece.size / 2
                )
        return box, inside

    def colour_at(self, picture: Array, at: complex, size: float) -> Colour:
        box, inside = self.zone(at, max(size / 2 - 0.1, 0.1))
        difference = picture[box][inside].astype(float) - self.ground[box][inside]
        blue, green, red = difference.mean(axis=0).tolist() if len(difference) else (0, 0, 0)
        return blue, green, red

    def add(
        self, number: int, at: complex, size: float, now: Array, t: float, since: float = -math.inf
    ) -> None:
        self.pieces[number] = piece = Resting(
            at, self.colour_at(now, at, size), size, t, since=since
        )
        self.presence[number] = "present"
        box, inside = self._own_zone(piece, self.pieces.values())
        self.at_rest[box][inside] = self.expected[box][inside] = now[box][inside]

    def remove(self, number: int) -> None:
        piece = self.pieces.pop(number)
        del self.presence[number]
        box, inside = self._own_zone(piece, self.pieces.values())
        self.at_rest[box][inside] = self.expected[box][inside] = self.ground[box][inside]

    def uncover(self, number: int, at: complex, now: Array, t: float) -> None:
        """A piece was taken for part of the ground, and has just left."""
        box, inside = self.zone(at, _WITH_SHADOW)
        self.ground[box][inside] = self.expected[box][inside] = now[box][inside]
        self.pieces[number] = Resting(at, self.colour_at(self.at_rest, at, 1), 1, t)
        self.presence[number] = "vacant"

    def paint_out(self, places: Iterable[complex]) -> None:
        """Guess the ground under pieces that were there from the first frame."""
        mask = np.zeros(self.ground.shape[:2], np.uint8)
        for at in places:
            box, inside = self.zone(at, _WITH_SHADOW - 0.1)
            mask[box][inside] = 255
        self.ground = cv2.inpaint(self.ground, mask, 3, cv2.INPAINT_TELEA)

    def check_pieces(self, now: Array, changed: Array, hands: Sequence[Array], t: float) -> bool:
        """Whether any has left or returned, which changes what is expected."""
        altered = False
        for number, piece in self.pieces.items():
            (x, y), was = self._view.pixel(piece.at), self.presence[number]
            reach = int(self._view.disc_px / 2)
            near = changed[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
            calm = was == "present" and cv2.countNonZero(near) < 0.03 * near.size
            self.presence[number] = presence = "present" if calm else self._presence(piece, now)
            if presence == "present":
                self.pieces[number] = piece._replace(seen_at=t, emptied_at=math.inf)
            elif presence == "vacant" != was:
                self.altered_at = t
                self.pieces[number] = piece = piece._replace(emptied_at=min(piece.emptied_at, t))
            if presence != "present" == was:
                self.pieces[number] = piece._replace(
                    from_a_hand=self._view.distance(piece.at, hands)
                )
            if (presence == "present") != (was == "present"):
                present = (
                    p
                    for n, p in self.pieces.items()
                    if n != number and self.presence[n] == "present"
                )
                box, inside = self._own_zone(piece, present)
                source = self.at_rest if presence == "present" else self.ground
                self.expected[box][inside], altered = source[box][inside], True
        return altered

    def _presence(self, piece: Resting, now: Array) -> Presence:
        box, inside = self.zone(piece.at, piece.size / 2 + 0.1)
        if not inside.any():
            return "vacant"
        seen, lying, bare = (
            each[box][inside].ravel().astype(np.float32)
            for each in (now, self.at_rest, self.ground)
        )

        def apart(one: Array, other: Array) -> float:
            # A shadow that falls on all of it makes no difference.
            mean, spread = cv2.meanStdDev(one - other)
            return float(spread.item() + max(mean.item(), 0) / 2)

        contrast = max(min(apart(lying, bare), apart(bare, lying)), 6)
        from_lying, from_bare = apart(seen, lying), apart(seen, bare)
        if min(from_lying, from_bare) > _ALIKE * contrast + 1:
            return "covered"
        return "present" if from_lying < from_bare else "vacant"

    def absorb(self, contour: Array, now: Array) -> None:
        """It has stayed, so it is now part of the ground."""
        mask = np.zeros(now.shape[:2], np.uint8)
        cv2.drawContours(mask, [contour], 0, 1, cv2.FILLED)
        cv2.drawContours(mask, [contour], 0, 1, int(self._view.disc_px / 2))
        for piece in self.pieces.values():
            box, inside = self.zone(piece.at, piece.size / 2 + 0.12)
            mask[box][inside] = 0
        for picture in (self.ground, self.at_rest, self.expected):
            cv2.copyTo(now, mask, picture)

    def follow_the_light(self, now: Array, changed: Array) -> None:
        """Slow changes that are not the same everywhere, such as a cloud or someone's shade."""
        width, height = self._view.size
        sparse = np.s_[:: _COARSE // 2, :: _COARSE // 2]
        calm = (changed[sparse] == 0).astype(np.float32)
        drift = (now[sparse].astype(np.float32) - self.expected[sparse]) * calm[..., None]
        smooth = cv2.GaussianBlur(drift, (0, 0), 3) / (
            cv2.GaussianBlur(calm, (0, 0), 3)[..., None] + 0.4
        )
        if np.abs(smooth).max() < 2:
            return
        step = cv2.resize(np.rint(smooth).astype(np.int16), (width, height))
        for picture in (self.ground, self.at_rest, self.expected):
            cv2.add(picture, step, picture, dtype=cv2.CV_8U)
