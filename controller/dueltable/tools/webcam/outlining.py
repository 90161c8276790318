"""The second step: where the table is in the picture, and its shape."""

import numpy as np

from dueltable.hardware.camera import devices
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.tracker.edges import SQUARE, rim
from dueltable.hardware.tracker.outline import corners_in, find_outline, whole_picture
from dueltable.table_file.model import is_convex
from dueltable.tools.webcam.draft import Draft
from dueltable.tools.webcam.feed import Feed
from dueltable.tools.webcam.window import BACK, NEXT, Mark, Page, Pointer, Window
from dueltable_display.paint.theme import AMBER

RECTANGLE, ROUND, FIND = "Rectangle", "Round", "Find it again"
_HEADING = "2 of 5. Does the green line follow the table's edge?"
_GRIP, _SHORTEST = 0.06, 0.08
"""Shares of the picture's width."""


def confirm_outline(window: Window, feed: Feed, draft: Draft) -> bool:
    """Each step gives False for going back."""
    while (frame := (picture := feed.picture()).frame) is None:
        if BACK in window.show(Page("2 of 5. Waiting for the camera", [], [picture], [BACK])):
            return False
    found, held = True, None
    if draft.frame_size != frame.shape[1::-1]:
        found = _first_outline(frame, draft)
    while True:
        handles = rim(draft.corners, 4) if draft.is_round else draft.corners
        picture = feed.picture([draft.edge, Mark(handles, "handles", AMBER)])
        frame = frame if picture.frame is None else picture.frame
        words = [
            "If not, drag the yellow rings. A disc that leaves the line has fallen off."
            if found
            else "No such table was found. Drag the yellow rings to its edge.",
            "Fix the camera in place first. If you move it now, click Find it again.",
        ]
        shape, buttons = (
            ROUND if draft.is_round else RECTANGLE,
            [BACK, RECTANGLE, ROUND, FIND, NEXT],
        )
        for action in window.show(Page(_HEADING, words, [picture], buttons, shape)):
            if action in (BACK, NEXT):
                return action == NEXT
            if action in (RECTANGLE, ROUND, FIND) and action != shape:
                draft.is_round = draft.is_round if action == FIND else action == ROUND
                found = _find(frame, draft)
            elif isinstance(action, Pointer):
                if action.kind == "down":
                    apart = np.hypot(*(handles - action.at).T)
                    held = int(apart.argmin()) if apart.min() < _GRIP * frame.shape[1] else None
                elif action.kind == "up":
                    held = None
                elif held is not None:
                    _drag(draft, held, action.at)


def _first_outline(frame: Array, draft: Draft) -> bool:
    camera = draft.original.camera
    same = camera and camera.corners and devices.are_one(camera, draft.camera)
    if same and (corners := corners_in(frame, draft.original)) is not None:
        draft.corners, draft.frame_size = corners, frame.shape[1::-1]
        draft.is_round = draft.original.table.shape == "round"
        return True
    if (circle := find_outline(frame, is_round=True)) is not None:
        square = find_outline(frame, is_round=False)
        # A round table may stand on a rug, and a square one on a round rug.
        draft.is_round = square is None or _span(circle) < _span(square)
    elif draft.is_round:
        draft.is_round = find_outline(frame, is_round=False) is None
    return _find(frame, draft)


def _span(corners: Array) -> float:
    return float(np.linalg.norm(corners[2] - corners[0]))


def _find(frame: Array, draft: Draft) -> bool:
    found = find_outline(frame, is_round=draft.is_round)
    rough = whole_picture(frame).mean(axis=0) + SQUARE * 0.4 * min(frame.shape[:2])
    draft.corners, draft.frame_size = rough if found is None else found, frame.shape[1::-1]
    draft.has_length = False
    return found is not None


def _drag(draft: Draft, handle: int, to: Array) -> None:
    """It stays where it is if the outline would fold over, or leave what a table file can hold."""
    corners, size = draft.corners.copy(), np.array(draft.frame_size)
    if draft.is_round:
        corners[[(handle + 1) % 4, (handle + 2) % 4]] += to - rim(corners, 4)[handle]
    else:
        corners[handle] = to
    sides = np.hypot(*(corners - np.roll(corners, 1, axis=0)).T)
    in_range = (np.abs(corners / size - 0.5) < 1.4).all()
    if is_convex(corners.tolist()) and sides.min() > _SHORTEST * size[0] and in_range:
        draft.corners, draft.has_length = corners, False
