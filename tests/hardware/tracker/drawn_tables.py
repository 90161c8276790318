"""Quick pictures of a table on a floor, whose true outline is known."""

import cv2
import numpy as np

from dueltable.hardware.tracker.edges import SQUARE

SIZE = (960, 540)
CORNERS = np.array([(215, 50), (770, 62), (790, 500), (180, 480)], float)
ROUND = np.array([(250, 40), (720, 40), (720, 500), (250, 500)], float)
GREEN, PALE, WOOD = (70, 120, 50), (205, 212, 215), (80, 125, 170)


def floor_of(kind, rng):
    width, height = SIZE
    y, x = np.mgrid[:height, :width]
    if kind == "tiles":
        shade = np.where((x // 70 + y // 70) % 2, 170.0, 60.0)[..., None] * (1, 1, 1)
    elif kind == "planks":
        shade = rng.uniform(0.6, 1.1, 40)[(y + x // 9) // 45][..., None] * (60, 90, 125)
    else:
        shade = cv2.resize(rng.normal(110, 14, (180, 320)), SIZE)[..., None] * (1, 0.9, 0.9)
    if kind == "rug":
        shade[15:-15, 90:-90] = (50, 50, 140)
    return shade.astype(np.float32)


def picture(corners=CORNERS, top=GREEN, floor="carpet", size_mm=(1200, 900), **more):
    """`discs` are places in millimetres."""
    rng, (width, depth) = np.random.default_rng(more.get("seed", 0)), size_mm
    cloth, mask = np.full((depth, width, 3), top, np.uint8), np.ones((depth, width), np.float32)
    if more.get("is_round"):
        mask = cv2.circle(mask * 0, (width // 2, depth // 2), width // 2, 1, cv2.FILLED)
    if more.get("cluttered"):
        cv2.line(cloth, (width // 2, 0), (width // 2, depth), (250, 250, 250), 8)
        cv2.rectangle(cloth, (250, 0), (450, 260), (140, 40, 40), cv2.FILLED)
        cv2.circle(cloth, (width // 2 + 60, depth // 2), 45, (235, 235, 235), cv2.FILLED)
    for number, (x, y) in enumerate(more.get("discs", ())):
        colour = ((40, 60, 220), (230, 160, 40), (60, 220, 235))[number % 3]
        cv2.circle(cloth, (round(x), round(y)), 15, colour, cv2.FILLED, cv2.LINE_AA)
        cv2.circle(cloth, (round(x), round(y)), 7, (30, 30, 30), cv2.FILLED, cv2.LINE_AA)
    flat = ((SQUARE + 1) / 2 * size_mm - 0.5).astype(np.float32)
    to_picture = cv2.getPerspectiveTransform(flat, np.float32(corners))
    cloth = cv2.warpPerspective(cloth, to_picture, SIZE, borderMode=cv2.BORDER_REPLICATE)
    mask = cv2.warpPerspective(mask, to_picture, SIZE)[..., None]
    frame = cloth * mask + floor_of(floor, rng) * (1 - mask)
    if more.get("cluttered"):
        cv2.line(frame, (600, 540), (560, 380), (120, 150, 205), 45)
    frame *= np.linspace(0.8, 1.05, SIZE[0])[:, None]
    return (frame + 2 * rng.standard_normal(frame.shape, np.float32)).clip(0, 255).astype(np.uint8)
