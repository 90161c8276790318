"""Moves a rough outline onto the edges that run near it in a picture."""

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array

SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
_SAMPLES, _TRIES = 40, 150
_FAINTEST = 3.0
"""A step of colour, in Lab."""
_ENOUGH = 0.6
"""The share of a side along which its edge must show. Hands and things hide the rest."""


def rim(corners: Array, count: int) -> Array:
    """Points of the round table that touches each side of this square, from the east."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    circle = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    to_picture = cv2.getPerspectiveTransform(SQUARE, corners.astype(np.float32))
    return np.asarray(cv2.perspectiveTransform(circle[None], to_picture)[0])


def square_round(points: Array) -> Array:
    """The corners that go with the ellipse through these points, with north up."""
    centre, axes, degrees = cv2.fitEllipse(points.astype(np.float32))
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn = np.array([(cos, -sin), (sin, cos)])
    return np.asarray(centre + SQUARE @ turn @ np.diag(axes) @ turn.T / 2)


def snapped(lab: Array, corners: Array, reach: int, *, is_round: bool) -> Array | None:
    """None unless there is an edge all round, wherever the outline is inside the picture."""
    if is_round:
        points = rim(corners, 3 * _SAMPLES)
        angles = np.linspace(0, 2 * np.pi, len(points), endpoint=False)
        waves = [wave(n * angles) for n in (1, 2) for wave in (np.cos, np.sin)]
        along = np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0)
        found = _edge(lab, points, along, np.stack([angles * 0 + 1, *waves], axis=1), reach)
        return None if found is None else square_round(found)
    lines, shares = [], np.linspace(0.06, 0.94, _SAMPLES)[:, None]
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        points = start + shares * (end - start)
        if within(lab, points, 6).mean() > 0.25:
            along = np.tile(end - start, (_SAMPLES, 1))
            found = _edge(lab, points, along, np.hstack([shares * 0 + 1, shares]), reach)
            if found is None:
                return None
            points = found
        lines.append(np.cross([*points[0], 1], [*points[-1], 1]))
    meetings = np.cross(np.roll(lines, 1, axis=0), lines)
    return meetings[:, :2] / meetings[:, 2:] if np.all(meetings[:, 2]) else None


def within(picture: Array, points: Array, margin: float) -> Array:
    far = np.subtract(picture.shape[1::-1], 1 + margin)
    return np.asarray(((points >= margin) & (points <= far)).all(axis=-1))


def _edge(lab: Array, points: Array, along: Array, basis: Array, reach: int) -> Array | None:
    """The points, each moved sideways by one mixture of the basis's columns, as RANSAC finds it."""
    normals = along[:, ::-1] * (1, -1) / np.maximum(np.hypot(*along.T), 1e-9)[:, None]
    places = points[:, None] + np.arange(-reach - 2, reach + 3)[:, None] * normals[:, None]
    across = cv2.remap(
        lab, places.astype(np.float32), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    steps = across[:, 4:] + across[:, 3:-1] - across[:, 1:-3] - across[:, :-4]
    strength = np.linalg.norm(steps, axis=2) / 2
    rows = np.flatnonzero(within(lab, points, 3))
    if len(rows) < len(points) / 4:
        return None
    strength, terms, rng = strength[rows], basis[rows], np.random.default_rng(0)
    is_peak = (strength >= cv2.dilate(strength, np.ones((1, 9), np.uint8))) & (strength > _FAINTEST)
    peaks = np.where(is_peak, strength, 0)
    # Each try goes through a few points, at one of the two strongest steps of each.
    chosen = rng.random((_TRIES * terms.shape[1], len(rows))).argsort()[:, : terms.shape[1]]
    ranks = (rng.random(chosen.shape) < 0.25).astype(int)
    offsets = (-peaks).argsort()[chosen, ranks]
    tries = (np.linalg.pinv(terms[chosen]) @ offsets[..., None])[..., 0] @ terms.T
    tries = np.rint(tries).clip(0, 2 * reach).astype(int)
    votes, each = cv2.dilate(np.sqrt(peaks), np.ones((1, 3), np.uint8)), np.arange(len(rows))
    best = tries[votes[each, tries].sum(axis=1).argmax()]
    for _ in range(2):
        near = peaks * (np.abs(np.arange(2 * reach + 1) - best[:, None]) <= 2)
        on_it = near.any(axis=1)
        mixture = np.linalg.lstsq(terms[on_it], near.argmax(axis=1)[on_it], rcond=None)[0]
        best = terms @ mixture
    stands_out = near.max(axis=1) > 2 * np.median(strength, axis=1)
    if stands_out.mean() < _ENOUGH:
        return None
    return np.asarray(points + (basis @ mixture - reach)[:, None] * normals)
