"""Remembers what the bare table looks like, so as to say what is in the way.

A patch that has changed, and is no piece that was read, hides whatever may be there if it has
brought sharp edges with it. One without them is a change of light, or something taken away.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from dueltable.hardware.camera.light import change_by_row
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.pose import Pose
from dueltable.hardware.camera.stickers import CORNER_MM
from dueltable.messages.observations import Cause, Hidden, Piece, Point
from dueltable.table_file.model import Camera

CELL_MM = 4.0
FURNITURE_SECONDS = 60
"""What has lain on the table this long, such as a card or a cup, is part of it, unless it lies
where a piece was last seen."""
_LEAST_CHANGE, _SHARP = 0.1, 0.11
"""In natural logarithms of brightness; an edge is measured over two cells."""
_LEAST_EDGES = 8
_MOST_IN_A_ROW, _ALIKE = 3.5, 0.8
_BLINDING, _BLACK = 248, 14
_MOST_REGIONS, _MOST_POINTS = 24, 40
_PEDESTAL, _BAND_CELLS = 16, 51
_LOG = np.log(np.arange(256, dtype=np.float32) + _PEDESTAL)
_SQUARE = np.ones((3, 3), np.uint8)


class Background:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._bare: Array | None = None
        self._bands: Array = np.zeros(0)
        """The part of `_bare` that is the light's."""
        self._covered_at: Array = np.zeros(0)
        self._last_seen: dict[str, Point] = {}
        self._mapped: Pose | None = None
        self._maps: tuple[Array, ...] = ()
        self._by_row: Array = np.zeros(0)
        """The plan's cells, regrouped so that each row holds those of one row of the sensor."""

    def hidden(
        self, frame: Array, pose: Pose, pieces: Sequence[Piece], blocks: Sequence[Array], now: float
    ) -> list[Hidden]:
        """`pieces` and `blocks` are what was read, the blocks as silhouettes."""
        read = {piece.id: (piece.x, piece.y) for piece in pieces}
        plan = self._plan(frame, pose)
        known = self._cover(plan.shape[:2], np.array([*read.values()]), blocks)
        if self._bare is None:
            self._bare = self._first_bare(plan, known, pose)
            self._covered_at = np.full(known.shape, np.inf)
        seen, free = cv2.LUT(plan, _LOG), known == 0
        missed = {name: place for name, place in self._last_seen.items() if name not in read}
        light = self._light(seen - self._bare, known)
        self._bare, self._bands = self._bare + light, self._bands + light
        for x, y in read.values():
            # The table's edge and its corner stickers are as marked as a disc.
            to_edge = min(x, y, pose.width - x, pose.depth - y)
            to_corner = np.abs(pose.centres - (x, y)).max(axis=1).min()
            if to_edge > self._camera.disc_mm and to_corner > CORNER_MM:
                self._forget_disc(self._bare, seen, (x, y))
        things = self._things(seen, self._bare, free)
        self._covered_at = np.where(things, np.minimum(self._covered_at, now), np.inf)
        if (settled := now - self._covered_at >= FURNITURE_SECONDS).any():
            things &= ~settled | self._over(things, np.array([*missed.values()]))
        shade = cv2.cvtColor(plan, cv2.COLOR_BGR2GRAY)
        glare = _solid(shade >= _BLINDING)
        dark = _solid((shade < _BLACK) & (_strongest(self._bare) > _LOG[3 * _BLACK]))
        clear = cv2.dilate((things | glare | dark).astype(np.uint8), _SQUARE) == 0
        np.copyto(self._bare, seen, where=(clear & free)[..., None])
        regions = [
            *self._regions(things & ~glare & ~dark, "hand"),
            *self._regions(glare, "glare"),
            *self._regions(dark, "dark"),
        ]
        if len(regions) > _MOST_REGIONS:
            points = np.array([p for region in regions for p in region.outline], np.float32)
            box = cv2.boxPoints(cv2.minAreaRect(points))
            regions = [Hidden(cause="hand", outline=box.tolist())]
        self._last_seen = read | {
            name: place for name, place in missed.items() if any(r.holds(*place) for r in regions)
        }
        return regions

    def _first_bare(self, plan: Array, known: Array, pose: Pose) -> Array:
        """Without the pieces, or anything like one. Bands would smear, so they are set aside."""
        logs = cv2.LUT(_painted_over(plan, known), _LOG)
        self._bands = bands = self._light(logs - cv2.blur(logs, (_BAND_CELLS, _BAND_CELLS)), known)
        even = np.clip(np.exp(logs - bands) - _PEDESTAL, 0, 255).round().astype(np.uint8)
        unclear, places = self._like_discs(_painted_over(even, known), known, pose)
        self._last_seen = {f"unclear {n}": place for n, place in enumerate(places)}
        return np.asarray(cv2.LUT(_painted_over(even, known | unclear), _LOG) + bands)

    def _light(self, change: Array, known: Array) -> Array:
        """How much of each cell's change is the light's, judged by the free cells of its row."""
        samples = self._by_row[:, ::3]
        taken = known.ravel()[samples]
        free_first = np.take_along_axis(samples, np.argsort(taken, axis=1, kind="stable"), axis=1)
        counts = np.maximum((taken == 0).sum(axis=1, keepdims=True), 1)
        samples = np.take_along_axis(free_first, np.arange(taken.shape[1]) % counts, axis=1)
        light = np.empty_like(cells := change.reshape(-1, 3))
        light[self._by_row] = change_by_row(cells[samples])[:, None]
        return light.reshape(change.shape)

    def _like_discs(self, plan: Array, known: Array, pose: Pose) -> tuple[Array, list[Point]]:
        """The cells and places of what may be unread discs, with no bare table to go by."""
        across = self._camera.disc_mm / CELL_MM
        around = cv2.medianBlur(plan, round(3 * across) | 1)
        odd = _strongest(np.abs(cv2.LUT(plan, _LOG) - cv2.LUT(around, _LOG))) > _LEAST_CHANGE
        cells = cv2.morphologyEx((odd & (known == 0)).astype(np.uint8), cv2.MORPH_CLOSE, _SQUARE)
        core = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(0.6 * across) | 1,) * 2)
        cells = cv2.morphologyEx(cells, cv2.MORPH_OPEN, core)
        _, patches, sizes, centres = cv2.connectedComponentsWithStats(cells)
        places = (centres + 0.5) * CELL_MM
        in_a_corner = np.abs(places[:, None] - pose.centres).max(axis=2).min(axis=1) < CORNER_MM / 2
        longest = sizes[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1)
        # At the very edge it is a sliver of the floor.
        inside = np.minimum(places, (pose.width, pose.depth) - places).min(axis=1) > 2 * CELL_MM
        discs = np.flatnonzero((longest < _MOST_IN_A_ROW * across) & inside & ~in_a_corner)
        unclear = cv2.dilate(np.isin(patches, discs).astype(np.uint8), _SQUARE)
        return unclear, [(x, y) for x, y in places[discs].tolist()]

    def _forget_disc(self, bare: Array, seen: Array, place: Point) -> None:
        """A disc that is read where the bare table has its likeness was taken for tabletop."""
        reach = round(self._camera.disc_mm / CELL_MM) + 2
        left, top = (max(int(mm / CELL_MM) - reach, 0) for mm in place)
        box = np.s_[top : top + 2 * reach + 1, left : left + 2 * reach + 1]
        bare, seen, bands = bare[box], seen[box], self._bands[box]
        centre = np.array([place]) - (left * CELL_MM, top * CELL_MM)
        cover = self._cover(bare.shape[:2], centre, ())
        under, face = cover > 0, cv2.erode(cover, _SQUARE, iterations=2) > 0
        if under.all() or not face.any():
            return
        plain = np.median((bare - bands)[~under], axis=0) + bands
        marked = _strongest(np.abs(bare - plain))
        # A painted line is not alone on plain ground.
        alone = marked[face].mean() > max(_LEAST_CHANGE, 2 * marked[~under].mean())
        if alone and np.abs(seen - bare)[face].mean() < _ALIKE * np.abs(seen - plain)[face].mean():
            bare[under] = plain[under]

    def _over(self, things: Array, places: Array) -> Array:
        """The patches that reach any of those places."""
        _, patches = cv2.connectedComponents(things.astype(np.uint8))
        return np.isin(patches, patches[self._cover(things.shape, places, ()) > 0])

    def _plan(self, frame: Array, pose: Pose) -> Array:
        """The table from straight above, at the height of the discs' stickers."""
        if self._mapped is None or np.abs(self._mapped.corners - pose.corners).max() > 0.3:
            columns, rows = (round(2 * side / CELL_MM) & ~1 for side in (pose.width, pose.depth))
            grid = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1)
            pixels = pose.to_pixels((grid + 0.5) * CELL_MM / 2, self._camera.disc_height_mm)
            self._mapped, self._maps = pose, tuple(cv2.split(pixels.astype(np.float32)))
            sensor_rows = cv2.resize(self._maps[1], (columns // 2, rows // 2))
            self._by_row = np.argsort(sensor_rows, axis=None).reshape(sensor_rows.shape)
        x, y = self._maps
        fine = cv2.remap(frame, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(fine, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)

    def _cover(self, shape: tuple[int, ...], pieces: Array, blocks: Sequence[Array]) -> Array:
        known = np.zeros(shape, np.uint8)
        radius = (self._camera.disc_mm + self._camera.disc_height_mm) / 2 / CELL_MM
        for block in blocks:
            cv2.fillConvexPoly(known, (block / CELL_MM).astype(np.int32), 1)
        known = cv2.dilate(known, _SQUARE, iterations=2).astype(np.uint8)
        for x, y in (pieces / CELL_MM).astype(int).tolist():
            cv2.circle(known, (x, y), round(radius + 0.6), 1, -1)
        return known

    def _things(self, seen: Array, bare: Array, free: Array) -> Array:
        change = seen - bare
        size = _strongest(np.abs(cv2.GaussianBlur(change, (3, 3), 0.6)))
        noise = float(np.percentile(size[::4, ::4], 25))
        changed = ((size > max(_LEAST_CHANGE, 5 * noise)) & free).astype(np.uint8)
        changed = _solid(cv2.morphologyEx(changed, cv2.MORPH_CLOSE, _SQUARE) * free)
        count, patches = cv2.connectedComponents(cv2.dilate(changed.astype(np.uint8), _SQUARE))
        sharp = (_steepness(change) > max(_SHARP, 6 * noise)) & free
        sharp &= cv2.erode(free.astype(np.uint8), _SQUARE) > 0
        is_new = _steepness(seen) > _steepness(bare)
        new, gone = (
            np.bincount(patches[sharp & side], minlength=count) for side in (is_new, ~is_new)
        )
        is_thing = (new >= _LEAST_EDGES) & (new > gone / 2)
        return np.asarray(np.take(is_thing, patches.astype(int)) & changed)

    def _regions(self, cells: Array, cause: Cause) -> Iterator[Hidden]:
        if not cells.any():
            return
        reach = round(self._camera.disc_mm / 2 / CELL_MM) + 1
        brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1, 2 * reach + 1))
        grown = cv2.dilate(np.pad(cells.astype(np.uint8), reach + 1), brush)
        for contour in cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            outline = cv2.approxPolyDP(contour, 1.2, True)
            if len(outline) > _MOST_POINTS:
                outline = cv2.approxPolyDP(cv2.convexHull(contour), 2, True)
            disc_sized = cv2.minEnclosingCircle(contour)[1] < 2.6 * reach
            yield Hidden(
                cause="unread" if disc_sized and cause == "hand" else cause,
                outline=((outline[:, 0] - reach - 0.5) * CELL_MM).tolist(),
            )


def _painted_over(plan: Array, cells: Array) -> Array:
    return cv2.inpaint(plan, cells, 2, cv2.INPAINT_TELEA)


def _solid(cells: Array) -> Array:
    """Without what is thinner than a finger."""
    return np.asarray(cv2.morphologyEx(cells.astype(np.uint8), cv2.MORPH_OPEN, _SQUARE) > 0)


def _strongest(colours: Array) -> Array:
    return np.asarray(np.maximum(np.maximum(colours[..., 0], colours[..., 1]), colours[..., 2]))


def _steepness(colours: Array) -> Array:
    across, down = (cv2.Sobel(colours, -1, *way, scale=0.25) for way in ((1, 0), (0, 1)))
    return np.asarray(np.sqrt(_strongest(across * across + down * down)))
