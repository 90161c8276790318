"""How wide the discs on the table are, if the table is as long as was said."""

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.tracker import changes, circles
from dueltable.hardware.tracker.view import DETAIL_PX, View
from dueltable.tools.webcam.draft import Draft

_DISCS_ACROSS = (16, 22, 31, 43, 60, 84)
"""The table's width in discs. The search does not depend on the length, which may be far out."""
_FEWEST, _MOST = 3, 40
_ALIKE, _TOLERANCE = 0.25, 0.15
_FAINTEST_RIM = 8


def disc_share(frame: Array, draft: Draft) -> float | None:
    """Of the table's width. None unless several round things are of one size."""
    width, depth = draft.size_mm
    pixels = np.linalg.norm(draft.corners[1] - draft.corners[0])
    found: list[tuple[complex, float]] = []
    for across in (each for each in _DISCS_ACROSS if pixels / each > 8):
        view = View.of_table(draft.corners, (width, depth), width / across, is_round=draft.is_round)
        seen = circles.all_circles(changes.as_log(view.working(frame)), view.disc_px)
        for circle in sorted(seen, key=lambda circle: -circle.score)[:_MOST]:
            at = circle.centre / view.disc_px
            place = complex(*view.in_frame(at))
            # The larger were found first, so this is a ring in a disc's picture.
            within = any(abs(place - other) < size * pixels / 2 for other, size in found)
            if view.table is not None and view.table[view.pixel(at)[::-1]] and not within:
                size = _diameter(changes.as_log(view.close_up(frame, at, 1.8)))
                found += [(place, size / across)] if size else []
    sizes = np.log([size for _, size in found])
    alike = max((sizes[np.abs(sizes - size) < _ALIKE] for size in sizes), key=len, default=sizes)
    # A disc whose rim is faint measures only as wide as its picture.
    return float(np.exp(np.percentile(alike, 65))) if len(alike) >= _FEWEST else None


def _diameter(close_up: Array) -> float | None:
    """Of the outermost edge that goes nearly all round, in the close-up's discs."""
    middle, steps = len(close_up) // 2, 4
    size, centre = (steps * middle, 48), (middle, middle)
    polar = cv2.warpPolar(close_up.astype(np.float32), size, centre, middle, cv2.INTER_LINEAR)
    slopes = np.linalg.norm(polar[:, 2 * steps :] - polar[:, : -2 * steps], axis=2)
    faintest, edge = np.percentile(slopes, (20, 40), axis=0).astype(np.float32)
    highest = cv2.dilate(edge[None], np.ones((1, 2 * steps + 1), np.uint8))[0]
    if faintest.max() < _FAINTEST_RIM:
        return None
    rim = np.flatnonzero((edge >= highest) & (edge >= 0.3 * edge.max()))[-1]
    return float(2 * (rim / steps + 1) / DETAIL_PX)


def disagreement(share: float | None, draft: Draft) -> str | None:
    if share is None or abs(share * draft.width_mm / draft.disc_mm - 1) <= _TOLERANCE:
        return None
    return (
        f"At {draft.width_mm / 10:g} cm, the discs would be {share * draft.width_mm:.0f} mm wide "
        f"and not {draft.disc_mm:g}. Discs of {draft.disc_mm:g} mm would make that length about "
        f"{draft.disc_mm / share / 10:.0f} cm."
    )
