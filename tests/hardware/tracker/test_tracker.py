import json
import struct
from pathlib import Path

import cv2
import numpy as np
import pytest

from dueltable.errors import UsageError
from dueltable.tools.track import report
from dueltable.tools.track.video import Video
from dueltable.tools.track.video import flicks_in as flicks_in_video
from hardware.tracker import drawn
from hardware.tracker.drawn import COLOURS, collision, cue, disc, film, flicks_in, hand, slide
from live import dueltable

START, TARGET = 120 + 200j, 300 + 180j
STRIKER, STRUCK, WHEN = collision(START, TARGET)
CROWD = [complex(x, y) for x in (230, 400, 470, 560) for y in (60, 95, 340)]


def a_hit(picture, t, colours=COLOURS):
    disc(picture, STRIKER(t), colours[0])
    disc(picture, STRUCK(t), colours[1])


def crowded_with_a_cue(picture, t):
    for number, at in enumerate(CROWD):
        disc(picture, at, COLOURS[number % 5])
    a_hit(picture, t)
    cue(picture, START - 50 + 38 * min(t / 0.5, 1.4) - 150 * max(t - 1, 0))


def with_a_hand(picture, t):
    a_hit(picture, t)
    hand(picture, START - 60 + 48 * min(t / 0.5, 1.1))


def in_changing_light(picture, t):
    a_hit(picture, t)
    bands = 1 + 0.08 * np.sin(np.arange(400) / 25 + 40 * t)
    return cv2.convertScaleAbs(picture * (bands[:, None, None] * (1 - 0.2 * t)))


def shaken(picture, t):
    a_hit(picture, t)
    shift = np.array([[1, 0, 2 * np.sin(31 * t) + 9 * (t > 0.25)], [0, 1, 2 * np.sin(23 * t)]])
    return cv2.warpAffine(picture, shift, drawn.SIZE, borderMode=cv2.BORDER_REPLICATE)


def alike(picture, t):
    a_hit(picture, t, [COLOURS[0]] * 2)


def with_repeated_frames(picture, t):
    number = round(t * 30)
    a_hit(picture, (number - (number % 3 == 2)) / 30)


@pytest.mark.parametrize(
    "scene",
    [
        a_hit,
        crowded_with_a_cue,
        with_a_hand,
        in_changing_light,
        shaken,
        alike,
        with_repeated_frames,
    ],
)
def test_one_hit_is_found_with_no_picture_of_the_bare_table(scene):
    (flick,) = flicks_in(film(scene, 2))
    (contact,) = [each for each in flick.contacts if each.chance > 0.5]
    assert contact.t == pytest.approx(WHEN, abs=0.05)
    assert (contact.one, len(flick.paths)) == (flick.first, 2)
    ends = [mover.end * drawn.DISC for mover in (flick.first, contact.other)]
    assert ends == pytest.approx([STRIKER(9), STRUCK(9)], abs=3)


def test_a_near_miss_is_no_contact():
    passing = slide(START, 330, 0.5)

    def scene(picture, t):
        disc(picture, passing(t), COLOURS[0])
        disc(picture, 300 + 226j, COLOURS[1])

    (flick,) = flicks_in(film(scene, 1.6))
    assert (flick.contacts, len(flick.paths), flick.sure) == ([], 1, True)


def test_a_bounce_off_a_thing_and_a_fall_are_told():
    whole = slide(0, 900, 0.5)

    def scene(picture, t):
        cv2.rectangle(picture, (250, 290), (380, 330), (200, 160, 240), cv2.FILLED)
        at = 200 + 178j + whole(t) * (1 + 1j) / 2**0.5
        if (at := complex(at.real, 278 - abs(278 - at.imag))).imag > 12:
            disc(picture, at, COLOURS[0])

    (flick,) = flicks_in(film(scene, 1.8))
    assert [contact.other for contact in flick.contacts] == [None]
    assert (flick.first.end, flick.sure) == (None, True)


def test_a_disc_that_is_lost_from_sight_does_not_hold_up_the_next_flick():
    first, second = slide(START, 200, 0.5), slide(400 + 320j, 120, 2)

    def scene(picture, t):
        if abs(first(t) - START) < 190:
            disc(picture, first(t), COLOURS[0])
        disc(picture, second(t), COLOURS[1])

    lost, next_one = flicks_in(film(scene, 3.2))
    assert (lost.first.end, lost.sure) == (None, False)
    assert (len(next_one.paths), next_one.sure) == (1, True)


def waving(picture, t):
    disc(picture, TARGET, COLOURS[1])
    hand(picture, 250 + 200j + 130 * np.exp(5j * t))


def pushing(picture, t):
    tip = START + 120 * (1 - np.cos(np.pi * min(t, 1))) / 2
    disc(picture, tip + 12, COLOURS[1])
    hand(picture, tip - 400 * max(t - 1.2, 0))


def a_passing_shadow(picture, t):
    disc(picture, TARGET, COLOURS[1])
    shade = cv2.circle(np.ones((400, 640), np.float32), (int(400 * t), 190), 90, 0.65, cv2.FILLED)
    return cv2.convertScaleAbs(picture * cv2.blur(shade, (15, 15))[..., None])


def nudged_terrain(picture, t):
    disc(picture, TARGET, COLOURS[1])
    left = 400 + int(40 * min(t, 0.5))
    cv2.rectangle(picture, (left, 100), (left + 90, 150), (200, 160, 240), cv2.FILLED)


@pytest.mark.parametrize("scene", [waving, pushing, a_passing_shadow, nudged_terrain])
def test_what_is_no_flick(scene):
    assert flicks_in(film(scene, 1.8)) == []


@pytest.fixture
def video(tmp_path):
    path = tmp_path / "zoë's table.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, drawn.SIZE)
    for frame in film(with_a_hand, 1.7):
        writer.write(frame)
    writer.release()
    return path


def test_track_prints_the_flicks_and_draws_them(video):
    drawing = video.with_name("out.mp4")
    done = dueltable("track", video, "--disc-px", drawn.DISC, "--json", "--out", drawing)
    (flick,) = json.loads(done.stdout)["flicks"]
    (contact,) = flick["contacts"]
    assert contact["frame"] == pytest.approx(30 * WHEN, abs=1.5)
    assert flick["sure"] and contact["pair"][0] == flick["first"]
    assert flick["pieces"][flick["first"]]["from"] == pytest.approx([120, 200], abs=1.5)
    assert cv2.VideoCapture(str(drawing)).get(cv2.CAP_PROP_FRAME_COUNT) == 51


def test_track_refuses_what_it_cannot_use_in_words(video):
    (text := video.with_name("notes.mp4")).write_text("no video")
    for arguments, words in (
        ([text, "--disc-px", 24], "is not a video"),
        ([video, "--disc-px", 300], "too large for a picture of 640×400"),
        ([video, "--disc-px", 24, "--out", video], "would overwrite the video"),
    ):
        done = dueltable("track", *arguments)
        assert (done.returncode, words in done.stderr.splitlines()[-1]) == (2, True), done.stderr


def written(path, frames, rate=30):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), rate, drawn.SIZE)
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


def test_track_refuses_a_picture_a_text_and_a_place_that_cannot_be_written(video):
    cv2.imwrite(str(picture := video.with_name("table.png")), next(iter(film(a_hit, 1))))
    (text := video.with_name("notes.txt")).write_text("no video\n" * 9000)
    (folder := video.with_name("folder.mp4")).mkdir()
    for path, words in ((picture, "a single picture"), (text, "is not a video")):
        with pytest.raises(UsageError, match=words):
            Video(path)
    with pytest.raises(UsageError, match="cannot be written: "):
        report.check_output(folder, video)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_track_says_when_the_disk_is_full(video):
    (full := video.with_name("full.avi")).symlink_to("/dev/full")
    with pytest.raises(UsageError, match="disk full"):
        report.draw(Video(video), [], drawn.DISC, full, lambda _: None)


def test_track_is_not_sure_at_a_rate_that_a_table_refuses(tmp_path):
    slow = Video(written(tmp_path / "slow.mp4", film(a_hit, 2), 8))
    flicks = flicks_in_video(slow, drawn.DISC, lambda _: None)
    assert flicks and not any(flick["sure"] for flick in flicks)
    assert "only 8 frames a second" in report.lines(flicks, slow, drawn.DISC)[-1]


def test_track_keeps_the_times_of_a_video_whose_rate_varies(tmp_path):
    frames = list(film(a_hit, 2))
    path = written(tmp_path / "phone.mp4", frames[:1] * 60 + frames, 40)
    # The table of durations, in the index at the file's end: 60 frames at 60 fps, then 30 fps.
    data = bytearray(path.read_bytes())
    at = data.rindex(b"stts")
    (tick,) = struct.unpack_from(">I", data, at + 16)
    data[at + 8 : at + 20] = struct.pack(">5I", 2, 60, tick * 2 // 3, len(frames), tick * 4 // 3)
    for box in (b"stts", b"stbl", b"minf", b"mdia", b"trak", b"moov"):
        size = data.rindex(box, 0, at + 4) - 4
        struct.pack_into(">I", data, size, struct.unpack_from(">I", data, size)[0] + 8)
    path.write_bytes(data)
    (flick,) = flicks_in_video(phone := Video(path), drawn.DISC, lambda _: None)
    assert flick["contacts"][0]["frame"] == pytest.approx(60 + 30 * WHEN, abs=1.5)
    assert report.lines([flick], phone, drawn.DISC)[0].split()[0] == "1.5"
