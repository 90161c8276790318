"""Runs the camera's calibration on a real camera or a rendered one, and keeps the result."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from random import Random

import dueltable_display  # noqa: F401 (before pygame, whose greeting would spoil --json)
from dueltable.errors import DuelTableError
from dueltable.hardware.camera.capture import Capture
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.sources import NoFrames, frames_from
from dueltable.messages.wire import Json
from dueltable.sim.camera import random_scenes
from dueltable.sim.camera.renderer import Renderer
from dueltable.sim.camera.scene import IMAGE_QUALITIES, Scene
from dueltable.sim.camera.simulated_camera import UNSEEN_BOARD, board_frames
from dueltable.table_file.model import Camera, TableFile
from dueltable.tools.calibrate import camera_step
from dueltable.tools.calibrate.camera_step import FrameSource, Outcome
from dueltable.tools.calibrate.preview import open_viewer
from dueltable.tools.calibrate.run import Job
from dueltable.tools.calibrate.saving import write_lens


def run(job: Job, preview: Path | None, noise: str, seed: int) -> tuple[Json, list[str]]:
    """The results, as JSON and as lines of text. A simulated lens is never saved."""
    if not job.simulated and not os.access(job.path.resolve().parent, os.W_OK):
        raise DuelTableError(f"{job.path}: this user may not write the lens in its folder.")
    source = _rendered(job.table, noise, Random(seed)) if job.simulated else _real(job)
    viewing = open_viewer(preview, attended=not job.simulated)
    with source as next_frame, viewing as viewer:
        outcome = camera_step.calibrate_camera(job.table, next_frame, viewer)
    lines, backup = _in_lines(job, outcome), None
    pose, quality, measured, steady, unsteady = outcome
    if measured and not job.simulated and (backup := write_lens(job.path, measured.lens)):
        lines.append(f"The lens is in {job.path}; it was backed up as {backup.name}.")
    return {
        "frame": list(pose.size),
        **quality._asdict(),
        "lens": measured and measured.lens.model_dump(),
        "lens_error_px": measured and measured.error_px,
        "read": steady,
        "read_at_times": unsteady,
        "backup": backup and str(backup),
    }, lines


def _in_lines(job: Job, outcome: Outcome) -> list[str]:
    pose, quality, measured, steady, unsteady = outcome
    kind = "Simulated camera" if job.simulated else "Camera"
    lines = [f'{kind} of table "{job.table.table.id}": {pose.size[0]}×{pose.size[1]}', ""]
    lines += [quality.summary, *quality.advice]
    if measured:
        lines.append(f"The lens was measured, to within {measured.error_px} pixels.")
    if pose.lens_measured:
        lines.append(f"It hangs {pose.above:.0f} mm above the table and leans by {pose.tilt:.0f}°.")
    return lines + camera_step.reading_lines(steady, unsteady)


@contextlib.contextmanager
def _real(job: Job) -> Iterator[FrameSource]:
    capture = Capture(lambda: frames_from(job.table.camera or Camera(), job.path.parent))

    def next_frame(stage: str) -> Array:
        while (shot := capture.take(0.25)) is None:
            pass
        return shot.frame

    try:
        with capture.running():
            yield next_frame
    except NoFrames as error:
        raise DuelTableError(
            f"The camera gives no picture: {error}.\nIf the table is running, stop it first. "
            "--only sensors calibrates without the camera."
        ) from None


@contextlib.contextmanager
def _rendered(table: TableFile, noise: str, rng: Random) -> Iterator[FrameSource]:
    renderer = Renderer(table, IMAGE_QUALITIES[noise], rng)
    boards = board_frames(renderer, table, rng)
    spread = random_scenes.spread(table, random_scenes.blocks(table, 3, rng), 12, rng)

    def next_frame(stage: str) -> Array:
        if stage != camera_step.LENS:
            return renderer.render(Scene(spread.pieces, spread.terrain))
        if (frame := next(boards, None)) is None:
            raise DuelTableError(UNSEEN_BOARD)
        return frame

    yield next_frame
