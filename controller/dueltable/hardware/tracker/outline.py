"""Where the table is in the picture.

An outline is its NW, NE, SE and SW corners in pixels, or those of the square round a circle.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.tracker.edges import SQUARE, rim, snapped, square_round, within
from dueltable.table_file.model import Camera, TableFile, is_convex

_EDGES_PX, _REGIONS_PX = 960, 320
"""The longer side of the pictures that are worked on."""
_REACH, _BUMP = 24, 40
"""How far an edge is looked for, in pixels of the larger of them."""
_LEAST_SHARE = 0.12
"""Of the picture. Anything smaller lies on the table."""
_MOST_STRETCH, _MOST_MISFIT = 1.35, 0.04


def corners_in(frame: Array, table: TableFile) -> Array | None:
    """None if the file has no corners, and the picture shows no table of the file's shape."""
    saved, is_round = (table.camera or Camera()).corners, table.table.shape == "round"
    if saved is not None:
        return _followed(frame, np.multiply(saved, frame.shape[1::-1]) - 0.5, is_round=is_round)
    corners = find_outline(frame, is_round=is_round)
    if corners is None or is_round:
        return corners
    seen = np.log(aspect_of(corners, frame.shape[1::-1]))
    given = np.log(table.table.width_mm / table.table.depth_mm)
    # The width may run up the picture.
    turned = abs(seen + given) + 0.1 < abs(seen - given)
    if abs(seen + given if turned else seen - given) > np.log(_MOST_STRETCH):
        return None
    return np.roll(corners, 1, axis=0) if turned else corners


def as_shares(corners: Array, size: tuple[int, ...]) -> list[list[float]]:
    """As the table file keeps them."""
    return [[round(share, 4) for share in each] for each in ((corners + 0.5) / size).tolist()]


def disc_px_of(corners: Array, size_mm: tuple[float, float], disc_mm: float) -> float:
    """A disc's mean width in the picture."""
    return round(float(np.sqrt(_area(corners) / np.prod(size_mm))) * disc_mm, 1)


def whole_picture(frame: Array) -> Array:
    return np.asarray((SQUARE + 1) / 2 * frame.shape[1::-1] - 0.5)


def find_outline(frame: Array, *, is_round: bool) -> Array | None:
    """The innermost that has an edge all round, since a rug under the table has one too."""
    lab, scale = _in_lab(frame)
    hulls, found = list(_regions(lab)), []
    smaller = [hull for hull in hulls if _area(hull) < 0.95 * lab[..., 0].size]
    for hull in _distinct(smaller):
        corners = _rough(lab, hull, is_round=is_round)
        for reach in (_REACH, _REACH // 3):
            corners = None if corners is None else snapped(lab, corners, reach, is_round=is_round)
        if corners is not None and _may_be_a_table(lab, corners):
            found.append(corners)
    if not found:
        fills_it = not is_round and len(hulls) - len(smaller) > 2
        if fills_it and find_outline(frame, is_round=True) is None:
            return whole_picture(frame)
        return None
    corners = min(found, key=_area)
    if not is_round:
        top = (np.roll(corners, -1, axis=0) - corners) @ (1, 1j)
        corners = np.roll(corners, -int(np.abs(np.angle(top)).argmin()), axis=0)
    return np.asarray((corners + 0.5) / scale - 0.5)


def aspect_of(corners: Array, size: tuple[int, ...]) -> float:
    """Width over depth. The lens is the one nearest to a usual webcam's that makes it square."""
    centred = (corners - np.divide(size, 2)) / max(size)
    sides = cv2.getPerspectiveTransform(SQUARE, centred.astype(np.float32))[:, :2]
    zooms = np.linspace(-1, 1.5, 100)
    scales = np.stack([zooms * 0 + 1, zooms * 0 + 1, 0.75 * np.exp(zooms)], axis=1)
    east, south = (scales * side for side in sides.T)
    width, depth = np.linalg.norm(east, axis=1), np.linalg.norm(south, axis=1)
    skew = (east * south).sum(axis=1) / (width * depth)
    return float((width / depth)[((skew / 0.005) ** 2 + (zooms / 0.3) ** 2).argmin()])


def _followed(frame: Array, saved: Array, *, is_round: bool) -> Array:
    """A bump moves the whole outline. Edges of another size are not what the owner marked."""
    lab, scale = _in_lab(frame)
    near = snapped(lab, (saved + 0.5) * scale - 0.5, _BUMP, is_round=is_round)
    if (
        near is not None
        and (near := snapped(lab, near, _REACH // 3, is_round=is_round)) is not None
    ):
        near = (near + 0.5) / scale - 0.5
    elif (far := find_outline(frame, is_round=is_round)) is not None:
        turns = (np.roll(far, turn, axis=0) for turn in range(1 if is_round else 4))
        near = min(turns, key=lambda each: float(np.abs(each - saved).sum()))
    else:
        return saved
    if is_round:
        # A circle does not show how it is turned, so the owner's north is kept.
        from_edges = square_round(rim(saved, 24))
        shift = (near - from_edges).mean(axis=0)
        misfit, near = np.hypot(*(near - from_edges - shift).T).max(), saved + shift
    else:
        was, now = ((each - each.mean(axis=0)) @ (1, 1j) for each in (saved, near))
        misfit = np.abs(now - was * np.exp(1j * np.angle(np.vdot(was, now)))).max()
    travel = np.hypot(*(near - saved).T).max()
    is_the_same = misfit < _MOST_MISFIT * _area(saved) ** 0.5 and is_convex(near.tolist())
    return near if is_the_same and travel > max(2.5 * misfit, 2 / scale) else saved


def _in_lab(frame: Array) -> tuple[Array, float]:
    scale = _EDGES_PX / max(frame.shape[:2])
    small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    lab = cv2.cvtColor(cv2.medianBlur(small, 5), cv2.COLOR_BGR2Lab)
    return cv2.GaussianBlur(lab.astype(np.float32), (0, 0), 0.8), scale


def _regions(lab: Array) -> Iterator[Array]:
    """Hulls of what is smooth, or of one colour, round the middle of the picture."""
    scale = _REGIONS_PX / _EDGES_PX
    small = cv2.resize(lab, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    small = cv2.medianBlur(np.rint(small).astype(np.uint8), 7).astype(np.float32)
    height, width = small.shape[:2]
    middle = np.s_[height // 3 : -height // 3, width // 3 : -width // 3]
    square = np.ones((3, 3), np.uint8)
    slope = np.linalg.norm(cv2.morphologyEx(small, cv2.MORPH_GRADIENT, square), axis=2)
    # Light falls unevenly, so brightness counts for less than hue.
    unlike = np.linalg.norm((small - np.median(small[middle], axis=(0, 1))) * (0.4, 1, 1), axis=2)
    masks = [slope < most for most in (3, 5, 8, 14, 24)] + [unlike < m for m in (4, 7, 12, 20)]
    for mask in masks:
        opened = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, square, iterations=2)
        labels = cv2.connectedComponents(opened, connectivity=4)[1]
        counts = np.bincount(labels[middle].ravel())
        counts[0] = 0
        # A line or an arm may cut the table in two.
        parts = np.flatnonzero(counts > counts.max() / 4)
        if not len(parts):
            continue
        region = cv2.dilate(np.isin(labels, parts).astype(np.uint8), square)
        hull = (cv2.convexHull(cv2.findNonZero(region))[:, 0] + 0.5) / scale - 0.5
        if _area(hull) > _LEAST_SHARE * lab[..., 0].size:
            yield hull.astype(np.float32)


def _distinct(hulls: list[Array]) -> Iterator[Array]:
    boxes: list[Array] = []
    for hull in hulls:
        box = np.array([*hull.min(axis=0), *hull.max(axis=0), _area(hull) ** 0.5])
        if not any(np.abs(box - other).max() < 5 for other in boxes):
            boxes.append(box)
            yield hull


def _rough(lab: Array, hull: Array, *, is_round: bool) -> Array | None:
    if is_round:
        inside = hull[within(lab, hull, 4)]
        return square_round(inside) if len(inside) > 8 else None
    tolerance = 4.0
    while len(corners := cv2.approxPolyDP(hull, tolerance, True)[:, 0]) > 8:
        tolerance *= 1.3
    # Corners may be rounded, hidden or outside the picture, so the four longest sides count.
    ends = np.roll(corners, -1, axis=0)
    longest = np.sort(np.hypot(*(ends - corners).T).argsort()[-4:])
    if len(longest) < 4:
        return None
    lines = np.array([np.cross([*corners[i], 1.0], [*ends[i], 1.0]) for i in longest], float)
    meetings = np.cross(np.roll(lines, 1, axis=0), lines)
    if not np.all(meetings[:, 2]):
        return None
    rough = meetings[:, :2] / meetings[:, 2:]
    return rough if _may_be_a_table(lab, rough) else None


def _may_be_a_table(lab: Array, corners: Array) -> bool:
    height, width = lab.shape[:2]
    if not (is_convex(corners.tolist()) and within(lab, corners, -min(height, width) / 2).all()):
        return False
    depth = cv2.pointPolygonTest(corners.astype(np.float32), (width / 2, height / 2), True)
    is_central = bool(depth > 0.08 * min(height, width))
    return is_central and bool(_area(corners) > _LEAST_SHARE * width * height)


def _area(corners: Array) -> float:
    return cv2.contourArea(corners.astype(np.float32))
