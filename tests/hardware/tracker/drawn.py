"""A small drawn table, whose discs go where a test says."""

import cv2
import numpy as np

from dueltable.hardware.tracker.tracker import Tracker
from dueltable.hardware.tracker.view import View

SIZE, DISC, FPS = (640, 400), 24, 30
COLOURS = [(235, 235, 235), (40, 40, 210), (30, 200, 230), (200, 90, 30), (20, 20, 20)]
SKIN = (130, 160, 210)


def tabletop(seed=0):
    """Cloth with a line, a ring and a rim, as a billiard table has."""
    grain = cv2.GaussianBlur(np.random.default_rng(seed).normal(0, 14, SIZE[::-1]), (0, 0), 1.2)
    top = np.clip(np.array([70, 125, 50]) + grain[..., None], 0, 255).astype(np.uint8)
    cv2.rectangle(top, (6, 6), (633, 393), (30, 50, 90), 12)
    cv2.line(top, (170, 12), (170, 388), (200, 220, 200), 1, cv2.LINE_AA)
    cv2.circle(top, (320, 200), 50, (200, 220, 200), 1, cv2.LINE_AA)
    for x in range(40, 640, 70):
        for y in (6, 393):
            cv2.rectangle(top, (x - 2, y - 2), (x + 2, y + 2), (230, 230, 230), cv2.FILLED)
    return top


def disc(picture, at, colour):
    centre = round(at.real * 16), round(at.imag * 16)
    cv2.circle(picture, centre, DISC * 8, colour, cv2.FILLED, cv2.LINE_AA, shift=4)


def pixel(at):
    return round(at.real), round(at.imag)


def hand(picture, tip, shoulder=-80 + 200j):
    way = (tip - shoulder) / abs(tip - shoulder)
    cv2.line(picture, pixel(shoulder), pixel(tip - 75 * way), (150, 60, 60), 50)
    cv2.circle(picture, pixel(tip - 65 * way), 32, SKIN, cv2.FILLED)
    cv2.line(picture, pixel(tip - 60 * way), pixel(tip - 7 * way), SKIN, 14)


def cue(picture, tip, butt=-200 + 200j):
    cv2.line(picture, pixel(butt), pixel(tip), (120, 190, 225), 7, cv2.LINE_AA)


def slide(start, way, began, slowing=1500):
    """Its place at each time, as it slides `way` and stops."""
    seconds = (2 * abs(way) / slowing) ** 0.5
    return lambda t: start + way * (1 - (1 - min(max(t - began, 0) / seconds, 1)) ** 2)


def collision(start, target, began=0.5):
    """The first meets the second a little off centre, and they part at right angles."""
    normal = (target - start) / abs(target - start) * np.exp(0.4j)
    meets = target - DISC * normal
    come = meets - start
    whole = slide(start, come * 2, began)
    when = next(t for t in np.arange(began, 3, 0.001) if abs(whole(t) - start) >= abs(come))
    along = (come * normal.conjugate()).real / abs(come)
    aside = come / abs(come) - along * normal
    after = slide(meets, aside * abs(aside) * abs(come), when)
    struck = slide(target, normal * along**2 * abs(come), when)
    return (lambda t: whole(t) if t < when else after(t)), struck, when


def film(paint, seconds, top=None):
    top, rng = tabletop() if top is None else top, np.random.default_rng(1)
    for number in range(round(seconds * FPS)):
        picture = top.copy()
        changed = paint(picture, number / FPS)
        picture = picture if changed is None else changed
        yield cv2.add(picture, rng.integers(-3, 4, picture.shape, np.int16), dtype=cv2.CV_8U)


def flicks_in(frames):
    tracker = Tracker(View.of_video(*SIZE, DISC), next(frames), 0)
    rests = [tracker.feed(frame, number / FPS) for number, frame in enumerate(frames, 1)]
    return [rest.flick for rest in (*rests, tracker.finish()) if rest and rest.flick]
