"""The flicks of a video in words, and drawn on a copy of it."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np

from dueltable.errors import UsageError
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.quality import tracking_quality
from dueltable.messages.wire import Json
from dueltable.phrases import counted
from dueltable.tools.track.video import Video

_CODECS = {".mp4": "mp4v", ".mov": "mp4v", ".mkv": "mp4v", ".avi": "MJPG"}
_SHOWN_SECONDS = 1.0
_SURE, _UNSURE, _CONTACT = (110, 235, 110), (40, 190, 255), (80, 80, 255)


def in_words(flick: Json) -> str:
    told = [f"{one} hits {other}" for one, other in (c["pair"] for c in flick["contacts"])]
    told += [f"{name} leaves" for name, piece in flick["pieces"].items() if piece["to"] is None]
    unsure = "" if flick["sure"] else " (the table would ask)"
    return f"{flick['first']} is flicked: {', '.join(told) or 'no contact'}{unsure}"


def lines(flicks: Sequence[Json], video: Video, disc_px: float) -> list[str]:
    advice = tracking_quality(disc_px, round(video.rate)).advice
    if not flicks:
        return ["No flick was found. Check --disc-px, and that the camera keeps still.", *advice]
    found = [f"{video.times[flick['frames'][0]]:7.1f} s  {in_words(flick)}" for flick in flicks]
    sure = sum(flick["sure"] for flick in flicks)
    total = f"{counted(len(flicks), 'flick')}. The table would rule on {sure} by itself."
    return [*found, total, *advice]


def check_output(path: Path, source: Path) -> None:
    if path.suffix.lower() not in _CODECS:
        raise UsageError(f"--out should end in one of {', '.join(_CODECS)}.")
    if not path.absolute().parent.is_dir():
        raise UsageError(f"{path.parent}: there is no such folder.")
    if path.exists() and source.exists() and path.samefile(source):
        raise UsageError("--out would overwrite the video itself. Name another file.")
    try:
        # Before the wait for the tracking, and without touching what is there.
        with path.open("r+b") if path.exists() else tempfile.TemporaryFile(dir=path.parent):
            pass
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}.") from None


def draw(
    video: Video,
    flicks: Sequence[Json],
    disc_px: float,
    path: Path,
    on_frame: Callable[[int], None],
) -> None:
    codec = cv2.VideoWriter.fourcc(*_CODECS[path.suffix.lower()])
    writer = cv2.VideoWriter(str(path.absolute()), codec, video.rate, video.size)
    if not writer.isOpened():
        raise UsageError(f"{path}: cannot be written.")
    try:
        for number, frame in enumerate(video.frames()):
            # Only the latest, or their captions would lie over each other.
            flick = next((f for f in reversed(flicks) if f["frames"][0] <= number), None)
            if flick and number <= flick["frames"][1] + _SHOWN_SECONDS * video.rate:
                _draw_flick(frame, flick, number, disc_px)
            writer.write(frame)
            on_frame(number)
    finally:
        writer.release()
    # OpenCV's writer reports no failure.
    if cv2.VideoCapture(str(path.absolute())).get(cv2.CAP_PROP_FRAME_COUNT) < len(video.times) - 1:
        raise UsageError(f"{path}: was not written to its end. Is the disk full?")


def _draw_flick(frame: Array, flick: Json, number: int, disc_px: float) -> None:
    colour, scale = _SURE if flick["sure"] else _UNSURE, frame.shape[0] / 900
    thickness = max(round(2 * scale), 1)

    def write(words: str, x: float, y: float) -> None:
        for ink, weight in (((0, 0, 0), thickness + 3), (colour, thickness)):
            cv2.putText(
                frame,
                words,
                (int(x), int(y)),
                cv2.FONT_HERSHEY_SIMPLEX,
                max(scale, 0.35),
                ink,
                weight,
                cv2.LINE_AA,
            )

    for name, piece in flick["pieces"].items():
        cv2.polylines(
            frame, [np.array(piece["path"], np.int32)], False, colour, thickness, cv2.LINE_AA
        )
        x, y = piece["path"][0]
        write(name, x + disc_px / 2, y - disc_px / 2)
    for contact in flick["contacts"]:
        if contact["frame"] <= number:
            x, y = map(round, contact["at"])
            cv2.circle(frame, (x, y), round(disc_px / 2), _CONTACT, thickness, cv2.LINE_AA)
    write(in_words(flick), 10, 10 + 35 * scale)
