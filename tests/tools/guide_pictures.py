"""Takes the guides' pictures: `python -m tools.guide_pictures docs/screens`. It needs Chromium."""

import io
import itertools
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import pygame
import pytest
from PIL import Image

from dueltable.table_file.loader import load_table
from dueltable.tools.init.presets import preset_text
from dueltable.tools.webcam import feed, job, window
from hardware.tracker.drawn_tables import picture
from services.hub.browsing import LAPTOP, click
from services.phones.browser import chromium, open_phone
from tools.screenshots import save_small
from tools.webcam.test_set_up import DISCS, FLAT, Owner

OVERLAY_SCRIPT = """
import pytest

SIZE = (960, 540)

@pytest.mark.table(toml="[table]")
def test_laptop(table):
    table.start("Player A", "Player B", discs=None, draft="random")
    table.press(3, 2)
    table.advance(3)
    table.screenshot("turn.png", size=SIZE)

def test_lost_node(table):
    table.start("Ana", "Bo")
    table.send("lessons", on=False)
    table.unplug("north")
    table.screenshot("unplugged.png", size=SIZE)
"""


def overlay(scratch):
    (scratch / "test_pictures.py").write_text(OVERLAY_SCRIPT)
    assert pytest.main(["-q", "--rootdir", str(scratch), str(scratch)]) == 0
    return {path.stem: Image.open(path) for path in scratch.glob("*.png")}


def webcam_set_up(scratch):
    (file := scratch / "table.toml").write_text(preset_text("webcam").replace("= 0", '= "a.avi"'))
    taken = {}

    def frames(camera, folder):
        for frame in itertools.repeat(picture(FLAT, discs=DISCS)):
            time.sleep(1 / 30)
            yield frame

    def script(owner):
        yield from owner.clicks("Next", "green line")
        screen = pygame.display.get_surface()
        taken["outline"] = Image.frombytes("RGB", screen.size, pygame.image.tobytes(screen, "RGB"))

    with mock.patch.object(feed, "frames_from", frames), window.open_window():
        job.set_up(Owner(script), file, load_table(file))
    return taken


def hub(scratch):
    command = "-m dueltable demo --event --tables 4 --entrants 8 --seed 1 --data event"
    demo = subprocess.Popen([sys.executable, *command.split()], stdout=subprocess.PIPE, text=True)
    try:
        url = next(
            found[0] for line in demo.stdout if (found := re.search(r"http://[\d.:]+", line))
        )
        with chromium() as browser:
            crowd = open_phone(browser, url, **LAPTOP)
            organiser = open_phone(browser, f"{url}/organiser", **LAPTOP)
            password = next(scratch.glob("event/**/password")).read_text().strip()
            organiser.get_by_label("Password").fill(password)
            click(organiser, "Log in")
            organiser.get_by_role("button", name="Manage").first.wait_for()
            organiser.wait_for_timeout(8000)  # The bots begin their matches.
            pages = {"crowd": crowd, "organiser": organiser}
            return {
                name: Image.open(io.BytesIO(page.screenshot(scale="css")))
                for name, page in pages.items()
            }
    finally:
        demo.terminate()
        demo.wait()


def main(folder):
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for take in (overlay, hub, webcam_set_up):
            for name, image in take(Path(scratch)).items():
                save_small(image, folder / f"{name}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
