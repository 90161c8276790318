"""A camera's newest picture, for as long as the set-up wants it."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from dueltable.hardware.camera.capture import Capture, TimedFrame
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.sources import Ended, Frames, NoFrames, frames_from
from dueltable.table_file.model import Camera
from dueltable.tools.webcam.window import Mark, Picture


class Feed:
    def __init__(self, capture: Capture) -> None:
        self._capture = capture
        self.frame: Array | None = None
        self.trouble = ""

    def take(self, seconds: float = 0) -> TimedFrame | None:
        try:
            taken = self._capture.take(seconds)
        except NoFrames as error:
            self.frame, self.trouble = None, f"The camera gives no picture: {error}."
            return None
        if taken:
            self.frame, self.trouble = taken.frame, ""
        return taken

    def picture(self, marks: Sequence[Mark] = (), caption: str = "") -> Picture:
        self.take()
        return Picture(self.frame, marks, caption, self.trouble)


@contextlib.contextmanager
def open_feed(camera: Camera, folder: Path) -> Iterator[Feed]:
    def over_and_over() -> Frames:
        while True:
            with contextlib.suppress(Ended):
                yield from frames_from(camera, folder)

    with (capture := Capture(over_and_over)).running():
        yield Feed(capture)
