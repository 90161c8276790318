"""The real camera service, tracking a rendered 1080p flick that plays to and fro without end.

Each frame is decoded from JPEG as it is due, as a USB webcam's would be.
"""

import itertools
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

import cv2

from dueltable.bus.address import BrokerAddress
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.sources import FOR_TRACKING, Frames
from dueltable.services.runner.camera_process import serve_camera
from dueltable.services.runner.loop import until_stopped
from dueltable.sim.aim import Aim
from dueltable.sim.arena import Arena
from dueltable.sim.camera.video import VideoRenderer
from dueltable.sim.webcam.hands import Hands
from dueltable.table_file.model import TableFile

_DISCS = [f"{seat}{number}" for seat in "AB" for number in range(1, 6)]


def _film(table: TableFile, rng: Random) -> Iterator[Array]:
    arena = Arena(table.table.width_mm, table.table.depth_mm, 5, rng, household=True)
    for disc in _DISCS:
        arena.place(disc, (rng.uniform(0, arena.width), rng.uniform(0, arena.depth)), margin=120)
    hands, places = Hands(rng), arena.positions
    hands.lay(arena)
    clips = [*hands.wait(0.5)]
    velocity = Aim(rng).slide(arena, places["B1"] - places["A1"], 300)
    motion = arena.flick("A1", velocity, film=True)
    clips += [*hands.aim(arena, "A1", motion), *hands.flick(arena, motion)]
    renderer, began = VideoRenderer(table, "typical", rng), 0.0
    for clip in clips:
        for number in range(round(clip.seconds * FOR_TRACKING)):
            t = number / FOR_TRACKING
            frame = renderer.render(clip, t, began + t)
            yield cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
        began += clip.seconds


def _to_and_fro(jpegs: Sequence[Array]) -> Frames:
    due = time.monotonic()
    for jpeg in itertools.cycle([*jpegs, *reversed(jpegs)]):
        frame = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
        assert frame is not None
        due = max(due + 1 / FOR_TRACKING, now := time.monotonic())
        time.sleep(due - now)
        yield frame


def main(url: str, table_id: str) -> None:
    table = TableFile.model_validate({"table": {"id": table_id}, "camera": {"tracking": True}})
    jpegs, broker = list(_film(table, Random(1))), BrokerAddress.parse(url)
    frames = partial(_to_and_fro, jpegs)
    until_stopped(serve_camera(table, None, broker, lambda _: None, None, frames))


if __name__ == "__main__":
    main(*sys.argv[1:])
