"""For tests in real Chromium. With DUELTABLE_SCREENSHOTS=DIR, each page is saved there."""

import os
from pathlib import Path

from services.phones.browser import fits_the_screen

SLY = "<img src=x onerror=alert(1)>"
NARROW = {"viewport": {"width": 360, "height": 740}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False}
LAPTOP = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}


def looks_right(page, name):
    assert fits_the_screen(page)
    if folder := os.environ.get("DUELTABLE_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"hub-{name}.png")


def double_tap(page, button):
    """The second tap comes 180 ms later, on whatever is then in that place."""
    button.tap(trial=True)
    box = button.bounding_box()
    for pause in (180, 0):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(pause)


def click(page, label):
    page.get_by_role("button", name=label).first.click()
