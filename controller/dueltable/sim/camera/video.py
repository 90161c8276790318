"""Renders a webcam's frames of a table with no stickers.

What lies still is painted once and kept. A frame adds what moves, blurred over the time that the
shutter is open, and then the camera's shake, exposure, flicker and noise.
"""

import math
from collections.abc import Sequence
from functools import cache
from random import Random

import cv2
import numpy as np
from pymunk import Vec2d

from dueltable.games.flicking import CRATE
from dueltable.hardware.camera.patterns import Array
from dueltable.sim.arena import size_of
from dueltable.sim.camera import surfaces
from dueltable.sim.camera.objects import Box, Painter
from dueltable.sim.camera.optics import Optics
from dueltable.sim.camera.renderer import lighting
from dueltable.sim.camera.scene import IMAGE_QUALITIES
from dueltable.sim.webcam.clips import SHUTTER, SLEEVE, Clip, Hand, Lying, Moment
from dueltable.sim.webcam.faces import WOOD, face_of
from dueltable.table_file.model import Camera, TableFile

_READOUT = 0.02
_MAINS_HZ, _BANDS = 100.3, 54
_UNSTEADY = {"clean": (0.01, 0.0, 0.0), "harsh": (0.12, 0.04, 2.0)}
_USUALLY = (0.06, 0.015, 0.8)
"""The exposure's drift and the flicker, as shares of the level, and the shake in pixels."""
_SHAKES_EVERY, _SHAKE_SECONDS = (4, 20), 0.7
_NOISE_SLACK = 64
_SHADOW_FALLS, _SHADE = np.array([0.3, 0.2]), 0.45
_TEXELS, _SPRITE_RADII = 96, 1.6
_MOST_SAMPLES = 14
_COARSE = 8
_TURNS = np.arange(14) * math.tau / 14
_CIRCLE = np.stack([np.cos(_TURNS), np.sin(_TURNS)], axis=-1)
_COLOURS = ((0.5, 0.15, 0.05), (0.04, 0.05, 0.4), (0.75, 0.75, 0.72), (0.03, 0.03, 0.03))
"""Of cups, books and sleeves."""
_CUP_MM, _BOOK_MM, _BOOKS_WIDER_THAN = 90, 22, 75


class VideoRenderer:
    def __init__(self, table: TableFile, noise: str, rng: Random, top: int | None = None) -> None:
        cv2.setNumThreads(1)
        self._table, self._camera, self._rng = table, table.camera or Camera(), rng
        self._quality = quality = IMAGE_QUALITIES[noise]
        self._drift, self._flicker, self._shake = _UNSTEADY.get(noise, _USUALLY)
        self._extent = extent = np.array([table.table.width_mm, table.table.depth_mm])
        size = self._camera.width_px, self._camera.height_px
        self.optics = optics = Optics.hung(extent, self._camera.above_mm, size, quality, rng)
        self._box, grain = rng.getrandbits(32), np.random.default_rng(rng.getrandbits(32))
        colour = surfaces.TABLETOPS[rng.randrange(4) if top is None else top]
        places, is_round = optics.spread(optics.ground()), table.table.shape == "round"
        self._bare = surfaces.tabletop(places, extent, colour, grain, is_round)
        lamp = extent * (rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8))
        self._light, self._sheen = lighting(optics, extent, quality, rng.uniform(0, math.tau), lamp)
        shape = (size[1] + _NOISE_SLACK, size[0] + _NOISE_SLACK, 3)
        speckle = grain.standard_normal(shape, np.float32)
        self._noise = cv2.convertScaleAbs(speckle, alpha=16, beta=128)
        self._phase, self._shaken_at = rng.uniform(0, math.tau), rng.uniform(*_SHAKES_EVERY)
        self._blocks: Sequence[Sequence[Vec2d]] = ()
        self._resting: dict[str, Lying] = {}
        self._canvas = self._bare.copy()
        self._furnished = self._developed((slice(0, None), slice(0, None)))
        self._still = self._furnished.copy()

    @property
    def corners(self) -> Array:
        """The table's, in pixels, from the north-west."""
        return self.optics.project(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * self._extent)

    def pixel(self, at: Vec2d) -> Array:
        """Where the top of a disc that lies there is seen."""
        return self.optics.project(np.array(at), self._camera.disc_height_mm)

    def render(self, clip: Clip, into: float, t: float) -> Array:
        """The frame that many seconds into the clip, at `t` on the camera's clock."""
        opens, shuts = clip.at(max(into - SHUTTER / 2, 0)), clip.at(into + SHUTTER / 2)
        if opens.covered:
            return self._record(np.full_like(self._still, 6), t)
        self._keep(opens, {p: at for p, at in opens.pieces.items() if shuts.pieces.get(p) == at})
        frame = self._still.copy()
        for piece in [piece for piece in opens.pieces if piece not in self._resting]:
            # A rolling shutter reads the lower rows later.
            row = self.pixel(opens.pieces[piece].at)[1] / len(frame)
            self._piece(frame, piece, self._smear(clip, piece, into + _READOUT * (row - 0.5)))
        if opens.hand:
            self._arm(frame, opens.hand, shuts.hand or opens.hand)
        return self._record(frame, t)

    def _smear(self, clip: Clip, piece: str, into: float) -> list[Lying]:
        def sampled(count: int) -> list[Lying]:
            times = into + ((np.arange(count) + 0.5) / count - 0.5) * SHUTTER
            places = (clip.at(max(t, 0)).pieces.get(piece) for t in times.tolist())
            return [place for place in places if place]

        ends = sampled(2)
        slid = 2 * ends[0].at.get_distance(ends[-1].at) if ends else 0
        return sampled(min(int(slid / 2) + 1, _MOST_SAMPLES))

    def _developed(self, box: Box) -> Array:
        lit = self._canvas[box] * self._light[box][..., None] + self._sheen[box][..., None]
        soft = cv2.GaussianBlur(lit.astype(np.float32), (0, 0), self._quality.blur)
        return np.asarray(cv2.convertScaleAbs(cv2.sqrt(soft), alpha=255))

    def _keep(self, moment: Moment, resting: dict[str, Lying]) -> None:
        refurnished = moment.blocks != self._blocks
        if refurnished:
            self._furnish(moment.blocks)
        if refurnished or any(resting.get(p) != at for p, at in self._resting.items()):
            self._still, self._resting = self._furnished.copy(), {}
        for piece in [piece for piece in resting if piece not in self._resting]:
            self._piece(self._still, piece, [resting[piece]])
        self._resting = resting

    def _furnish(self, blocks: Sequence[Sequence[Vec2d]]) -> None:
        self._canvas, self._blocks = self._bare.copy(), blocks
        painter = Painter(self._canvas, self.optics, self._table)
        for index, corners in enumerate(blocks):
            if not corners:
                continue
            outline, colour = np.array(corners), _COLOURS[(index + self._box) % len(_COLOURS)]
            inner = (outline - outline.mean(axis=0)) * 0.8 + outline.mean(axis=0)
            if len(corners) > 4:
                painter.solid(outline, _CUP_MM, colour)
                painter.fill([self.optics.project(inner, _CUP_MM)], (0.02, 0.04, 0.08))
            elif corners[1].get_distance(corners[2]) > _BOOKS_WIDER_THAN:
                painter.solid(outline, _BOOK_MM, colour)
                painter.fill([self.optics.project(inner[:3], _BOOK_MM)], (0.1, 0.5, 0.6))
            else:
                painter.solid(outline, self._camera.block_height_mm, surfaces.BLOCK)
        self._furnished = self._developed((slice(0, None), slice(0, None)))

    def _box_round(self, points: Array, margin: float) -> Box | None:
        edges = np.array([points.min(axis=0) - margin, points.max(axis=0) + margin + 2])
        (left, top), (right, bottom) = np.clip(edges, 0, self.optics.size).astype(int).tolist()
        return (slice(top, bottom), slice(left, right)) if left < right and top < bottom else None

    def _piece(self, frame: Array, piece: str, samples: Sequence[Lying]) -> None:
        """Its shadow, its side and its face, averaged over the samples."""
        if not samples:
            return
        radius, height = size_of(piece)[0], self._camera.disc_height_mm
        places = np.array([sample.at for sample in samples])
        flat = np.stack([places + _SHADOW_FALLS * height, places, places])
        layers = self.optics.project(flat, np.array([[0], [height / 3], [height]]))
        middle, *arms = self.optics.project(places[0] + radius * np.eye(3, 2, -1), height)
        axes = np.column_stack(np.array(arms) - middle)
        reach = float(np.abs(axes).max()) * _SPRITE_RADII
        if (box := self._box_round(layers.reshape(-1, 2), reach)) is None:
            return
        light, sheen = self._light[box][..., None], self._sheen[box][..., None]
        under = (frame[box].astype(np.float32) / 255) ** 2 - sheen
        total, size = np.zeros_like(under), under.shape[1::-1]
        blur = round(self._quality.blur * _TEXELS / 2 / reach, 1)
        for sample, centres in zip(samples, layers.transpose(1, 0, 2), strict=True):
            cos, sin = math.cos(sample.angle), math.sin(sample.angle)
            turned = axes @ np.array([[cos, -sin], [sin, cos]]) * (2 * _SPRITE_RADII / _TEXELS)
            shift = -turned.sum(axis=1) * (_TEXELS - 1) / 2 - (box[1].start, box[0].start)
            sprites = _sprites(sample.picture, sample.flipped, self._box, blur)
            patch = under
            for sprite, centre in zip(sprites, centres, strict=True):
                layer = cv2.warpAffine(sprite, np.column_stack([turned, shift + centre]), size)
                patch = patch * (1 - layer[..., 3:]) + layer[..., :3] * light
            total += patch
        lit = np.maximum(total / len(samples) + sheen, 0)
        frame[box] = cv2.convertScaleAbs(cv2.sqrt(lit), alpha=255)

    def _arm(self, frame: Array, opens: Hand, shuts: Hand) -> None:
        poses = [_rims(hand) for hand in dict.fromkeys((opens, shuts))]
        rims, heights = poses[0]
        cast = self.optics.project(rims + _SHADOW_FALLS * heights[..., None])
        seen = [self.optics.project(*pose) for pose in poses]
        if len(seen) > 1:
            seen.insert(1, (seen[0] + seen[1]) / 2)
        points = np.concatenate([cast, *seen]).reshape(-1, 2)
        if (box := self._box_round(points, 3 * _COARSE)) is None:
            return
        patch, corner = frame[box], np.array([box[1].start, box[0].start])
        size = patch.shape[1::-1]
        shade = np.full((size[1] // _COARSE + 1, size[0] // _COARSE + 1, 3), 255, np.uint8)
        for bone in (cast - corner) / _COARSE:
            _fill(shade, bone, [255 * math.sqrt(1 - _SHADE)] * 3)
        cv2.multiply(patch, cv2.resize(cv2.blur(shade, (4, 4)), size), patch, 1 / 255)
        light = cv2.mean(self._light[box][::16, ::16])[0]
        skin = surfaces.SKINS[opens.owner % len(surfaces.SKINS)]
        sleeve = _COLOURS[opens.owner % len(_COLOURS)]
        drawn = [patch, *(patch.copy() for _ in seen[1:])]
        for count, (picture, bones) in enumerate(zip(drawn, seen, strict=True), 1):
            ends = (bones - corner).reshape(len(bones), 2, -1, 2)
            cores = (ends + ends.mean(axis=2, keepdims=True) * 0.5) / 1.5
            for shapes, lit in ((ends, 0.65), (cores, 1)):
                for index, bone in enumerate(shapes):
                    colour = sleeve if index >= len(bones) - SLEEVE else skin
                    levels = [255 * math.sqrt(part * lit * light) for part in colour]
                    _fill(picture, bone.reshape(-1, 2), levels)
            if count > 1:
                cv2.addWeighted(patch, 1 - 1 / count, picture, 1 / count, 0, patch)

    def _record(self, frame: Array, t: float) -> Array:
        rng, (height, width) = self._rng, frame.shape[:2]
        if t > self._shaken_at + _SHAKE_SECONDS:
            self._shaken_at = t + rng.uniform(*_SHAKES_EVERY)
        if self._shake and (since := t - self._shaken_at) > 0:
            swing = self._shake * (1 - since / _SHAKE_SECONDS)
            x, y = swing * math.sin(44 * since), swing * math.sin(31 * since)
            shift = np.array([[1, 0, x], [0, 1, y]])
            frame = cv2.warpAffine(frame, shift, (width, height), borderMode=cv2.BORDER_REPLICATE)
        top, left = rng.randrange(_NOISE_SLACK), rng.randrange(_NOISE_SLACK)
        noise, strength = self._noise[top:, left : left + width], self._quality.noise / 16
        slow, quick = math.sin(t / 7 + self._phase), math.sin(t / 1.3)
        exposure, rows = 1 + self._drift * (0.75 * slow + 0.25 * quick), -(-height // _BANDS)
        for row in range(0, height, rows):
            band = frame[row : row + rows]
            mains = math.sin(math.tau * _MAINS_HZ * (t + _READOUT * row / height))
            gain = exposure * (1 + self._flicker * mains)
            speckle = noise[row : row + len(band)]
            cv2.addWeighted(band, gain, speckle, strength, -128 * strength, band)
        return frame


def _rims(hand: Hand) -> tuple[Array, Array]:
    """For each bone, points round its two ends, and their heights."""
    bones = hand.bones()
    ends = np.array([[(end.real, end.imag) for end in bone.ends] for bone in bones])
    radii = np.array([bone.radii for bone in bones])
    rims = ends[:, :, None] + radii[:, :, None, None] * _CIRCLE
    heights = np.repeat([b.heights for b in bones], len(_CIRCLE), axis=1)
    return rims.reshape(len(bones), -1, 2), heights


def _fill(picture: Array, points: Array, levels: Sequence[float]) -> None:
    hull = cv2.convexHull((points * 16).astype(np.int32))
    cv2.fillConvexPoly(picture, hull, levels, cv2.LINE_AA, shift=4)


@cache
def _sprites(picture: str, flipped: bool, box: int, blur: float) -> list[Array]:
    """A shadow, a side and a face, each in colour times cover and then cover."""
    y, x = (np.indices((_TEXELS, _TEXELS)) + 0.5 - _TEXELS / 2) * (2 * _SPRITE_RADII / _TEXELS)
    is_cube = picture.startswith(CRATE)
    cover = (np.maximum(abs(x), abs(y)) < 0.85 if is_cube else np.hypot(x, y) < 1)[..., None]
    face, art = face_of(picture, flipped, box), np.ones((_TEXELS, _TEXELS, 4))
    for patch in face:
        art[np.hypot(x - patch.x, y - patch.y) <= patch.radius, :3] = patch.colour[::-1]
    body = WOOD if len(face) > 1 else face[0].colour
    side = cover * np.array([*np.divide(body[::-1], 2), 1])
    layers = ((cover * np.array([0, 0, 0, _SHADE]), 2 * blur), (side, blur), (cover * art, blur))
    return [cv2.GaussianBlur(each.astype(np.float32), (0, 0), soft) for each, soft in layers]
