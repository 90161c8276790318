"""The set-up, with an owner whose clicks and keys go through SDL's own queue."""

import itertools
import json
import time

import cv2
import numpy as np
import pygame
import pytest

from dueltable.cli.init import init, markers
from dueltable.errors import UsageError
from dueltable.hardware.tracker.observer import TrackingObserver
from dueltable.messages.observations import TrackedFlick
from dueltable.table_file.loader import load_table, parse_table
from dueltable.tools.init.presets import preset_text
from dueltable.tools.webcam import feed, job, window
from dueltable.tools.webcam.choosing import masked
from dueltable.tools.webcam.draft import Draft
from dueltable.tools.webcam.verdict import Tally, verdict_on
from hardware.tracker.drawn_tables import ROUND, SIZE, picture
from live import dueltable

FLAT = np.array([(160, 30), (800, 30), (800, 510), (160, 510)], float)
DISCS = [(200, 200), (900, 250), (300, 700), (800, 650)]


class Owner(window.Window):
    """`script` is a generator, which is run on to its next `yield` after each drawing."""

    def __init__(self, script):
        super().__init__(pygame.display.set_mode((800, 600)))
        self.script, self.until = script(self), time.monotonic() + 60

    def draw(self, page):
        super().draw(page)
        self.page, self.text = page, " ".join([page.heading, *page.words, page.field or ""])
        assert time.monotonic() < self.until, self.text
        if page.heading == self._heading and next(self.script, "ended"):
            pygame.event.post(pygame.Event(pygame.QUIT))

    def sees(self, words):
        while words not in self.text:
            yield

    def mouse(self, kind, at):
        pygame.event.post(pygame.Event(kind, pos=at, button=1))

    def clicks(self, button, then=""):
        while button not in self.buttons:
            yield
        self.mouse(pygame.MOUSEBUTTONDOWN, self.buttons[button].center)
        yield
        yield from self.sees(then)

    def drags(self, start, end):
        box = self.boxes[0]
        start, end = (tuple(np.multiply(at, box.w / SIZE[0]) + box.topleft) for at in (start, end))
        self.mouse(pygame.MOUSEBUTTONDOWN, start)
        self.mouse(pygame.MOUSEMOTION, end)
        self.mouse(pygame.MOUSEBUTTONUP, end)
        yield

    def types(self, text):
        for letter in text:
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=letter))
        yield


@pytest.fixture
def set_up(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(window, "_DRAWINGS_A_SECOND", 40)
    (file := tmp_path / "table.toml").write_text(preset_text("webcam").replace("= 0", '= "a.avi"'))

    def run(script, frames):
        def paced(camera, folder):
            for frame in frames():
                time.sleep(1 / 30)
                yield frame

        monkeypatch.setattr(feed, "frames_from", paced)
        with window.open_window():
            return job.set_up(Owner(script), file, load_table(file))

    return file, run


def test_an_owner_who_gives_inches_for_centimetres_is_warned_and_ends_with_a_table(set_up):
    file, run = set_up
    scene = [picture(FLAT, discs=DISCS)]
    slide = [picture(FLAT, discs=[(600 - 8 * n * n, 200), *DISCS[1:]]) for n in range(6, -1, -1)]

    def frames():
        while True:
            yield scene.pop(0) if len(scene) > 1 else scene[0]

    def script(owner):
        yield from owner.clicks("Next", "green line")
        yield from owner.clicks("Next", "3 of 5")
        yield from owner.types("4x7,25")
        yield from owner.clicks("Next", "make that length about 1")
        yield from owner.clicks("Change the length", "47.25 cm")
        yield from owner.clicks("Use inches", "other side is then 35.4 inches")
        yield from owner.clicks("Next", "4 of 5")
        yield from owner.drags((240, 190), (240, 350))
        yield from owner.clicks("Gates")
        yield from owner.drags((400, 270), (560, 270))
        yield from owner.drags((400, 400), (560, 400))
        yield from owner.clicks("Rub out last")
        yield from owner.clicks("Next", "ringed 4 pieces")
        scene.extend(slide)
        yield from owner.sees("Flick 1: no hit.")
        yield from owner.clicks("Give the verdict", "Of 1 flick")
        yield from owner.clicks("Save and finish")

    results, _ = run(script, frames)
    table = load_table(file)
    assert (table.table.width_mm, table.table.depth_mm) == pytest.approx((1200, 900), abs=3)
    assert np.multiply(table.camera.corners, SIZE) == pytest.approx(FLAT, abs=2)
    assert table.pitch.goals.keys() == {"A"}
    assert np.array(table.pitch.goals["A"]) == pytest.approx(
        np.array([(150, 300), (150, 600)]), abs=6
    )
    assert np.array(table.pitch.gates) == pytest.approx(np.array([[(450, 450), (750, 450)]]), abs=6)
    assert (results["disc_px"], "lower the camera" in results["advice"][0]) == (16, True)
    assert file.read_text().count("#") == preset_text("webcam").count("#")
    assert {path.name for path in file.parent.iterdir()} == {"table.toml", "table.toml.backup-1"}


def test_a_round_table_is_dragged_and_closing_keeps_only_what_was_confirmed(set_up):
    file, run = set_up
    frame, before = picture(ROUND, size_mm=(1000, 1000), is_round=True), file.read_text()

    def script(owner, confirm=False):
        yield from owner.clicks("Next", "green line")
        assert owner.page.chosen == "Round"
        yield from owner.drags((720, 270), (700, 270))
        yield from owner.clicks("Next", "3 of 5")
        yield from owner.types("9")
        yield from owner.clicks("Next", "must be from 30 to 500 cm")
        if confirm:
            yield from owner.types("5")
            yield from owner.clicks("Next", "4 of 5")

    run(script, lambda: itertools.repeat(frame))
    assert file.read_text() == before
    results, _ = run(lambda owner: script(owner, True), lambda: itertools.repeat(frame))
    table = load_table(file)
    assert (results["verdict"], table.table.diameter_mm) == (None, 950)
    assert np.multiply(table.camera.corners, SIZE)[:, 0] == pytest.approx(
        [250, 700, 700, 250], abs=3
    )
    assert TrackingObserver(table).feed(frame, 0).condition == "ok"


def test_a_password_is_hidden_at_every_letter_as_it_is_typed():
    for address in ("rtsp://ana:7777@cam/1", "ana:z/z?z@cam", "http://cam/video?key=zzz"):
        assert not any(set("7z") & set(masked(address[:n])) for n in range(len(address) + 1))
    assert masked("http://10.0.0.2:8080/video") == "http://10.0.0.2:8080/video"


@pytest.mark.parametrize(
    ("trusts", "missed", "rate", "light", "grade", "advice"),
    [
        ([1] * 5, 0, 30, 1, "good", "are good"),
        ([1, 1, 1, 0.5, 0.5], 0, 15, 1, "fair", "only 15 frames"),
        ([1] * 3, 2, 30, 0.3, "poor", "add a lamp"),
        ([1] * 5, 0, 5, 1, "poor", "only 5 frames"),
        ([1], 0, 30, 9, "untried", "pure white"),
    ],
)
def test_the_verdict_follows_the_flicks_and_says_what_to_mend(
    trusts, missed, rate, light, grade, advice
):
    draft = Draft.of(parse_table("[table]\nwidth_mm = 800"))
    draft.corners, draft.frame_size = FLAT, SIZE
    flicks = [TrackedFlick(first="1", paths={}, trust=trust) for trust in trusts]
    frame = cv2.convertScaleAbs(np.full((540, 960, 3), 120, np.uint8), alpha=light)
    verdict = verdict_on(Tally(flicks, [0, 1 / rate], set(), missed), draft, frame, "", None)
    assert (verdict.grade, advice in " ".join(verdict.advice)) == (grade, True)


def test_with_no_terminal_or_no_camera_init_says_how_to_go_on(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("dueltable.hardware.camera.devices.SYS", tmp_path / "none")
    for at_terminal, words in ((False, "not set up yet"), (True, "No camera was found")):
        monkeypatch.setattr("dueltable.cli.init._at_terminal", lambda answer=at_terminal: answer)
        init(file := tmp_path / f"{at_terminal}.toml", "webcam")
        said = capsys.readouterr().out
        assert words in said and f"calibrate {file} --only camera" in said
        assert load_table(file).camera.tracking


def test_calibrate_with_a_preview_only_looks(tmp_path):
    cv2.imwrite(str(tmp_path / "1.png"), picture(FLAT, discs=DISCS))
    text = '[table]\nwidth_mm = 800\ndepth_mm = 600\n[camera]\nsource = "."\ntracking = true'
    (file := tmp_path / "t.toml").write_text(text)
    (out := tmp_path / "out").mkdir()
    done = dueltable("calibrate", file, "--json", "--data", out, "--preview", out / "view.png")
    camera = json.loads(done.stdout)["camera"]
    assert (camera["verdict"], "mm wide and not 30" in camera["advice"][0]) == ("poor", True)
    assert (file.read_text(), [path.name for path in out.iterdir()]) == (text, ["view.png"])


def test_a_round_table_gets_stickers_only_for_its_pieces(tmp_path, capsys):
    (file := tmp_path / "t.toml").write_text('[table]\nshape = "round"\ndiameter_mm = 900\n')
    with pytest.raises(UsageError, match="no corners"):
        markers(file, camera=True, output=tmp_path / "m.pdf")
    file.write_text(file.read_text() + "[camera]\ntracking = true")
    markers(file, output=tmp_path / "m.pdf")
    said = capsys.readouterr().out
    assert "36 labels on 1 A4 page" in said and "NW" not in said
