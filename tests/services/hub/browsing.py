"""For tests in real Chromium. With DUELTABLE_SCREENSHOTS=DIR, each page is saved there."""

import os
from pathlib import Path

from services.phones.browser import fits_the_screen

SLY = "<img src=x onerror=alert(1)>"
LAPTOP = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}


def looks_right(page, name):
    assert fits_the_screen(page)
    if folder := os.environ.get("DUELTABLE_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"hub-{name}.png")


def click(page, label):
    page.get_by_role("button", name=label).first.click()
