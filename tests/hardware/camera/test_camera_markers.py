import hashlib

import cv2
import numpy as np
import pypdfium2
import pytest
from typer.testing import CliRunner

from dueltable.cli.main import app
from dueltable.hardware.camera.lens import find_board
from dueltable.hardware.camera.sticker_detector import find
from dueltable.hardware.camera.stickers import block_ids, catalogue, code_radius
from dueltable.table_file.loader import parse_table

PX_PER_MM = 0.9


def markers(tmp_path, *arguments):
    (table := tmp_path / "table.toml").write_text("[camera]")
    return CliRunner().invoke(
        app, ["markers", str(table), "-o", str(tmp_path / "m.pdf"), *arguments]
    )


def upright(radius):
    return lambda pixels: np.broadcast_to(np.eye(2) * radius, (len(pixels), 2, 2))


def photographs(path):
    for page in pypdfium2.PdfDocument(path):
        sharp = page.render(scale=4 * PX_PER_MM * 25.4 / 72, grayscale=True).to_numpy()
        small = cv2.resize(sharp, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        yield cv2.GaussianBlur(small, (0, 0), 0.8)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_printed_sheets_are_read_at_true_scale(tmp_path, monkeypatch, paper):
    # On a sheet, both faces of each disc are in view.
    monkeypatch.setattr(
        "dueltable.hardware.camera.sticker_detector._unambiguous", lambda marks, radius: marks
    )
    assert markers(tmp_path, "--discs", "2", "--paper", paper).exit_code == 0
    *sheets, board = photographs(tmp_path / "m.pdf")
    radii = [code_radius(across) * PX_PER_MM for across in (30, 60)]
    marks = [mark for page in sheets for r in radii for mark in find(page, r, upright(r))]
    read = {mark.sticker[1:3] for mark in marks if mark.sure}
    twice = ["A1", "A2", "B1", "B2", "ball", "shot", *"123456", *(f"crate-{n}" for n in "123456")]
    corners = ["north-west", "north-east", "south-east", "south-west"]
    assert read == {(name, side) for name in twice for side in (0, 1)} | {(c, 0) for c in corners}
    first, second = find_board(board)[:2]
    assert cv2.norm(first - second) == pytest.approx(22 * PX_PER_MM, abs=0.2)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--players", "7", "--discs", "5"], "no sticker for E4"),
        (["--disc-mm", "25"], "write disc_mm = 25"),
    ],
)
def test_stickers_that_the_camera_could_not_read_are_refused(tmp_path, arguments, complaint):
    assert complaint in str(markers(tmp_path, *arguments).exception)
    assert not (tmp_path / "m.pdf").exists()


def test_stickers_that_were_printed_keep_their_meaning():
    released = repr([tuple(sticker) for sticker in catalogue()[:138]]).encode()
    assert hashlib.sha256(released).hexdigest()[:16] == "05736176103ecb23"


def test_a_block_keeps_the_number_that_its_sensor_ends_in():
    sensor = '[[sensor]]\nid = "{}"\nrole = "terrain"\nmqtt = true\n'
    ids = block_ids(parse_table(sensor.format("tower") + sensor.format("block-1")))
    assert [ids[number] for number in "123"] == ["block-1", "tower", "terrain-3"]


@pytest.mark.parametrize(("players", "discs"), [(2, 5), (4, 5), (5, 3), (6, 3), (21, 1)])
def test_by_default_each_player_gets_no_more_discs_than_have_stickers(tmp_path, players, discs):
    words = ["markers", "--camera", "--players", str(players), "-o", str(tmp_path / "a.pdf")]
    assert f"Discs for each player: {discs}." in CliRunner().invoke(app, words).output
