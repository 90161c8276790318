"""Finds the flicks in a video file."""

import contextlib
from bisect import bisect
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from dueltable.errors import UsageError
from dueltable.games.flicking import TERRAIN
from dueltable.hardware.camera.light import is_blank
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.quality import FEWEST_FRAMES
from dueltable.hardware.tracker.appearance import look_of
from dueltable.hardware.tracker.observer import LEAST_PX
from dueltable.hardware.tracker.resting import Rest
from dueltable.hardware.tracker.tracker import BLIND_SECONDS, Tracker
from dueltable.hardware.tracker.view import View
from dueltable.messages.wire import Json
from dueltable.referee.motion.contacts import Flick
from dueltable.referee.motion.movers import Mover
from dueltable.referee.vision.looks import recognised

_FEWEST_DISCS_ACROSS = 3
_TEXT = cv2.VideoWriter.fourcc(*"ansi")
"""FFmpeg plays a text file as a scrolling terminal."""


class Video:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise UsageError(f"{path}: there is no such file.")
        # OpenCV would add its decoder's complaints to ours.
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        self._name = str(path.absolute())
        with self._opened() as capture:
            rate, self.length = (
                capture.get(cv2.CAP_PROP_FPS),
                int(capture.get(cv2.CAP_PROP_FRAME_COUNT)),
            )
            read, first = capture.read()
            moves, codec = capture.grab(), capture.get(cv2.CAP_PROP_FOURCC)
        if not read or codec == _TEXT:
            raise UsageError(f"{path}: is not a video that OpenCV can read. Try an MP4 file.")
        if not moves:
            raise UsageError(f"{path}: holds a single picture, so it can show no flick.")
        self.times: list[float] = []
        """Of the frames read so far. A phone varies its rate with the light."""
        self.rate = rate if 1 <= rate <= 1000 else 30
        self.size = first.shape[1], first.shape[0]

    @contextlib.contextmanager
    def _opened(self) -> Iterator[cv2.VideoCapture]:
        capture = cv2.VideoCapture(self._name)
        try:
            yield capture
        finally:
            capture.release()

    def frames(self) -> Iterator[Array]:
        times = self.times
        times.clear()
        with self._opened() as capture:
            while (read := capture.read())[0]:
                t = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                times.append(t if not times or t > times[-1] else times[-1] + 1 / self.rate)
                yield read[1]

    def frame_at(self, t: float) -> int:
        """The nearest of those read so far."""
        later = min(bisect(self.times, t), len(self.times) - 1)
        return min(max(later - 1, 0), later, key=lambda number: abs(self.times[number] - t))


class _Ids:
    """The tracker numbers a piece anew whenever it is put down. Its picture gives it its old id."""

    def __init__(self) -> None:
        self._ids: dict[int | None, str] = {}
        self._looks: dict[str, str] = {}

    def of(self, mover: Mover) -> str:
        return self._ids.setdefault(mover.piece, str(mover.piece))

    def follow(self, tracker: Tracker, frame: Array) -> None:
        pieces = tracker.scene.pieces
        for number, piece in pieces.items():
            if number not in self._ids:
                lying = {self._ids.get(each) for each in pieces}
                gone = {name: look for name, look in self._looks.items() if name not in lying}
                look = look_of(tracker.view, frame, piece.at)
                self._ids[number] = name = recognised(look, gone) or str(number)
                self._looks.setdefault(name, look)


def flicks_in(video: Video, disc_px: float, on_frame: Callable[[int], None]) -> list[Json]:
    """As `track --json` prints them."""
    if min(video.size) < _FEWEST_DISCS_ACROSS * disc_px:
        width, height = video.size
        raise UsageError(f"--disc-px {disc_px:g} is too large for a picture of {width}×{height}.")
    cv2.setNumThreads(1)  # On pictures this small, more threads only wait for each other.
    frames, view, ids, found = video.frames(), View.of_video(*video.size, disc_px), _Ids(), []
    tracker = Tracker(view, frame := next(frames), video.times[0])
    ids.follow(tracker, frame)

    def take(rest: Rest | None) -> None:
        if rest and rest.flick:
            # A table takes such a camera for blind.
            hopeless = disc_px < LEAST_PX or max(tracker.step, 1 / video.rate) > 1 / FEWEST_FRAMES
            flick = _described(rest.flick, ids, view, video.frame_at)
            found.append(flick | {"sure": False} if hopeless else flick)
        if rest:
            ids.follow(tracker, frame)

    for number, frame in enumerate(frames, 1):
        take(tracker.feed(frame, t := video.times[number]))
        if t - tracker.seen_at > BLIND_SECONDS:
            take(tracker.finish())
            if not is_blank(frame[..., 1]):
                tracker.start_again(frame, t)
                ids.follow(tracker, frame)
        on_frame(number)
    take(tracker.finish())
    return sorted(found, key=lambda flick: flick["frames"])


def _described(flick: Flick, ids: _Ids, view: View, frame: Callable[[float], int]) -> Json:
    def pixel(at: complex | None) -> list[float] | None:
        return None if at is None else [round(part, 1) for part in view.in_frame(at)]

    return {
        "frames": [frame(flick.began), frame(flick.ended)],
        "sure": flick.sure,
        "first": ids.of(flick.first),
        "pieces": {
            ids.of(mover): {
                "from": pixel(mover.origin.at if mover.origin else None),
                "to": pixel(mover.end),
                "path": [pixel(point.at) for point in path],
            }
            for mover, path in flick.paths.items()
        },
        "contacts": [
            {
                "frame": frame(each.t),
                "pair": [ids.of(each.one), ids.of(each.other) if each.other else TERRAIN],
                "at": pixel(each.at),
            }
            for each in flick.contacts
            if each.chance > 0.5
        ],
    }
