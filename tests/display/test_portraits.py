import os
from base64 import b64encode
from dataclasses import replace
from types import SimpleNamespace

import pygame
import pytest
from PIL import Image

from display.club import lobby, overlay
from display.disc_matches import acting, moments
from display.screens import frame
from display.test_picture import draw, pixels
from dueltable.messages.wire import encode
from dueltable.services.daemon.batch import Batch
from dueltable.services.daemon.publisher import Publisher
from dueltable_display import portrait_files
from dueltable_display.paint.portraits import NO_PORTRAITS, Portraits
from dueltable_display.portrait_files import PortraitFiles
from dueltable_display.view import View
from live import wait_until

GREEN = (0, 255, 0)
RED_DISC = b64encode(bytes([60, 60, 200] * 36)).decode()


def scanned(folder):
    files = PortraitFiles(folder)
    files.scan()
    return files


def middle(portraits, name):
    return portraits.sprite(name, 60).get_at((30, 33))[:3]


def green_patches(shown):
    mask = pygame.mask.from_threshold(draw(shown)[0], GREEN, (8, 8, 8))
    return len(mask.connected_components(60))


def test_the_owners_file_comes_before_the_cameras_look_and_that_before_an_emblem(tmp_path):
    Image.new("RGB", (900, 500), GREEN).save(tmp_path / "brisk_wren.JPG")
    looks = dict.fromkeys(("Brisk Wren", "Grudge"), RED_DISC) | {"Satchel": "", "Inkwell": "é?"}
    portraits = Portraits(scanned(tmp_path).pictures, looks)
    assert middle(portraits, "Brisk Wren") == pytest.approx(GREEN, abs=6)
    red, green, blue = middle(portraits, "Grudge")
    assert red > 200 and green == blue < 80
    for name in ("Satchel", "Inkwell"):
        assert pixels(portraits.sprite(name, 60)) == pixels(NO_PORTRAITS.sprite(name, 60))


def test_names_have_emblems_of_their_own():
    names = [f"Character {n}" for n in range(60)] + ["★", "李", "../x"]
    assert len({pixels(NO_PORTRAITS.sprite(name, 26)) for name in names}) == len(names)


def test_a_portrait_is_on_the_tile_the_acting_card_and_in_both_drafts(tmp_path):
    def with_green(name, shown):
        Image.new("RGB", (9, 9), GREEN).save(tmp_path / f"{name}.png")
        pictures = scanned(tmp_path).pictures
        (tmp_path / f"{name}.png").unlink()
        assert not green_patches(shown)
        return green_patches(replace(shown, portraits=Portraits(pictures)))

    classic, soccer = moments("classic"), moments("soccer")
    assert with_green(acting(classic["card"])["name"], frame(classic["card"])) == 2
    assert with_green(soccer["draft"]["draft"]["pool"][0]["name"], frame(soccer["draft"])) == 1
    hand = View.lenient(classic["hand"])
    looking = frame(classic["draft"], hand=hand, hand_seat=hand.prompt.seat)
    assert with_green(hand.prompt.choices[0].label, looking) == 1
    assert with_green(hand.prompt.choices[0].label, frame(classic["draft"])) == 0


def test_the_cameras_looks_reach_the_frame():
    builder = overlay(moments("classic")["card"])
    builder.receive("looks", encode({"looks": {"Grudge": RED_DISC}}), 0)
    assert middle(builder.frame(0).portraits, "Grudge")[0] > 200


def test_bad_files_are_named_once_and_the_rest_are_used(tmp_path, caplog):
    Image.new("P", (5, 5)).save(tmp_path / "good.png")
    Image.new("1", (6000, 6000)).save(tmp_path / "vast.png")
    Image.new("RGB", (5, 5)).save(tmp_path / "other kind.png", "BMP")
    (tmp_path / "cut.png").write_bytes((tmp_path / "vast.png").read_bytes()[:20])
    (tmp_path / os.fsdecode(b"\xff\n.jpg")).write_text("text")
    (tmp_path / "long.png").touch()
    os.truncate(tmp_path / "long.png", 10**8)
    os.mkfifo(tmp_path / "pipe.png")
    (tmp_path / "folder.png").mkdir()
    (tmp_path / "loop.png").symlink_to("loop.png")
    files = scanned(tmp_path)
    files.scan()
    assert list(files.pictures) == ["good"]
    assert len(caplog.messages) == 5
    assert "25 million pixels" in caplog.text and "larger than 20 MB" in caplog.text


def test_a_name_is_never_a_path(tmp_path):
    (tmp_path / "portraits").mkdir()
    Image.new("RGB", (5, 5), GREEN).save(tmp_path / "outside.png")
    portraits = Portraits(scanned(tmp_path / "portraits").pictures)
    assert GREEN not in (middle(portraits, n) for n in ("../outside", str(tmp_path / "outside")))


def test_the_folder_may_come_later_and_change_and_is_read_up_to_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(portrait_files, "MOST_FILES", 2)
    files = scanned(folder := tmp_path / "portraits")
    folder.mkdir()
    for name in "abc":
        Image.new("RGB", (5, 5)).save(folder / f"{name}.png")
    files.scan()
    assert list(pictures := files.pictures) == ["a", "b"]
    files.scan()
    assert files.pictures is pictures
    (folder / "a.png").unlink()
    files.scan()
    assert list(files.pictures) == ["b", "c"]


def test_a_running_table_reads_the_folder_beside_its_file_and_publishes_its_looks(lab):
    (lab.folder / "portraits").mkdir()
    (lab.folder / "portraits/Grudge.png").write_text("no picture")
    unseen = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    table = lab.service("run", lab.table_file('[table]\nid = "main"'), "--mute", env=unseen)
    wait_until(lambda: "Grudge.png' is not used" in table.errors(), "the warning")
    watcher = lab.watch(table.broker)
    assert watcher.wait("looks") == {"looks": {}}
    assert watcher.wait("health/display")["online"]


def test_a_look_is_published_when_it_is_learnt_and_not_with_each_state():
    said, state = [], lobby().table_state
    bus = SimpleNamespace(
        publish=lambda topic, payload, retain=False: said.append((topic, payload))
    )
    publisher = Publisher(bus, lambda count: [])
    publisher.everything(state)
    learnt = Batch(None, None, replace(state, looks={"Grudge": RED_DISC}))
    for _ in range(2):
        publisher.changes(learnt)
    looks = [payload["looks"] for topic, payload in said if topic == "looks"]
    assert looks == [{}, {"Grudge": RED_DISC}]
