"""Whatever stands on the ground and was not part of the bare table."""

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.tracker import changes
from dueltable.hardware.tracker.view import View

_USUAL_WITHIN = 10
"""In discs. The tabletop is the commonest colour in a square so wide."""
_ROUGH_PX = 3


def _disc(width: float) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(width) | 1,) * 2)


class Terrain:
    def __init__(self, view: View, ground: Array, least: float) -> None:
        self._view, self._bare = view, ground.copy()
        self.outlines: list[Array] = []
        # Things that were there from the first frame stand out from what surrounds them.
        top, shrink = ground.copy(), _ROUGH_PX / view.disc_px
        if view.table is not None:
            top[view.table == 0] = np.median(ground[view.table > 0][::50], axis=0)
        rough = cv2.resize(top, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        usual = cv2.resize(cv2.medianBlur(rough, _USUAL_WITHIN * _ROUGH_PX | 1), view.size)
        for contour in self._things(top, usual, 1.4 * least):
            if changes.edge_strength(ground, contour) > 2 * least:
                mask = cv2.fillPoly(np.zeros(top.shape[:2], np.uint8), [contour], 1)
                cv2.copyTo(usual, cv2.dilate(mask, _disc(5)), self._bare)
        self.update(ground, least)

    def update(self, ground: Array, least: float) -> bool:
        """Whether anything has come, gone or moved."""
        before, found = self.outlines, self._things(ground, self._bare, least)
        # Where a thing that was there at first has gone, it is the old picture that has the edge.
        self.outlines = [c for c in found if changes.stands_out(ground, self._bare, c)]
        clear = cv2.fillPoly(np.full(ground.shape[:2], 255, np.uint8), self.outlines, 0)
        masks = clear, cv2.bitwise_not(clear)
        outside, inside = (cv2.distanceTransform(each, cv2.DIST_L2, 5) for each in masks)
        self._distance = cv2.subtract(outside, inside)
        was, now = (np.array([*map(cv2.boundingRect, each)]) for each in (before, self.outlines))
        return bool(was.shape != now.shape or (np.abs(was - now) > 2).any())

    def _things(self, picture: Array, bare: Array, least: float) -> list[Array]:
        px = self._view.disc_px
        plain = changes.tidied(changes.not_shadow(picture, bare, 1.7 * least), px**2)
        # A dull thing passes for a shadow, but a shadow beside a thing is narrower than a disc.
        darker = changes.changed(picture, bare, 2 * least)
        dull = cv2.subtract(darker, cv2.morphologyEx(plain, cv2.MORPH_OPEN, _disc(px)))
        mask = cv2.bitwise_or(plain, cv2.morphologyEx(dull, cv2.MORPH_OPEN, _disc(1.2 * px)))
        if self._view.table is not None:
            mask = cv2.bitwise_and(mask, self._view.table)
        mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, _disc(0.5 * px))
        contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return [c for c in contours if 0.5 * px**2 < cv2.contourArea(c) < mask.size / 8]

    def clearance(self, at: complex) -> float:
        px = self._view.disc_px
        distance = cv2.getRectSubPix(self._distance, (1, 1), (at.real * px, at.imag * px))
        return float(min(distance[0, 0], 1e4)) / px
