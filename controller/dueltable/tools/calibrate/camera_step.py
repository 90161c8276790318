"""The camera's part of a calibration: aim it, measure its lens, and try it on discs."""

import time
from collections import Counter, deque
from collections.abc import Callable
from typing import NamedTuple

import cv2

from dueltable.errors import DuelTableError
from dueltable.hardware.camera.lens import Measured, Views
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.pose import Pose
from dueltable.hardware.camera.quality import CameraQuality, quality_of
from dueltable.hardware.camera.scene import SceneReader
from dueltable.messages.observations import Observation
from dueltable.table_file.model import TableFile
from dueltable.tools.calibrate.preview import View, Viewer

AIM, LENS, TRIAL = "Aim the camera", "Measure the lens", "Try it on discs"
TRIAL_FRAMES = 8
UNATTENDED_SECONDS = 15
"""With nobody to press a key, a stage that makes no headway for this long is given up."""

FrameSource = Callable[[str], Array]
"""Gives the next frame. The stage tells a simulated operator what to do."""


class Outcome(NamedTuple):
    pose: Pose
    quality: CameraQuality
    measured: Measured | None
    steady: list[str]
    """The pieces that were read in every frame of the trial."""
    unsteady: list[str]


def calibrate_camera(table: TableFile, next_frame: FrameSource, viewer: Viewer) -> Outcome:
    pose, reader = _aim(table, next_frame, viewer)
    if measured := _measure_lens(pose, lambda stage: reader.unmirrored(next_frame(stage)), viewer):
        table = table.with_lens(measured.lens)
    pose, steady, unsteady = _try_on_discs(table, next_frame, viewer)
    return Outcome(pose, quality_of(table, pose), measured, steady, unsteady)


def _aim(table: TableFile, next_frame: FrameSource, viewer: Viewer) -> tuple[Pose, SceneReader]:
    patience = time.monotonic() + UNATTENDED_SECONDS
    while True:
        # Afresh each time, since the camera is meant to be moving.
        reader, frame = SceneReader(table), next_frame(AIM)
        observation = reader.read(frame)
        if reader.pose:
            quality = quality_of(table, reader.pose, with_lens=False)
            lines, ask = (
                [quality.summary, *quality.advice],
                "Press Enter once it is fixed in place.",
            )
        else:
            lines, ask = [_why_blind(reader)], "Fit all four corner stickers in the picture."
        key = viewer.show(View(AIM, reader.unmirrored(frame), ask, lines, reader, observation))
        if reader.pose and (key == "ok" or not viewer.attended):
            return reader.pose, reader
        if not viewer.attended and time.monotonic() > patience:
            raise DuelTableError(lines[0])


def _measure_lens(pose: Pose, next_frame: FrameSource, viewer: Viewer) -> Measured | None:
    views, headway_at = Views(pose.size, pose.outline(), pose.focal), time.monotonic()
    skip = "S keeps the last measurement." if pose.lens_measured else "S skips this."
    ask = f"Hold the board about halfway up to the camera, and tip it. {skip}"
    while wanted := views.wanted:
        frame, kept = next_frame(LENS), len(views.kept)
        if frame.shape[1::-1] != pose.size:
            raise DuelTableError("The size of the camera's picture changed. Start again.")
        views.add_frame(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY))
        if len(views.kept) > kept:
            headway_at = time.monotonic()
        key = viewer.show(View(LENS, frame, ask, [wanted], views=views))
        stuck = not viewer.attended and time.monotonic() - headway_at > UNATTENDED_SECONDS
        if key == "skip" or stuck:
            return None
    return views.measure()


def _try_on_discs(
    table: TableFile, next_frame: FrameSource, viewer: Viewer
) -> tuple[Pose, list[str], list[str]]:
    reader, observations = SceneReader(table), deque[Observation](maxlen=TRIAL_FRAMES)
    ask = "Spread discs over the table, some in the corners. Then press Enter."
    patience, finishing = time.monotonic() + UNATTENDED_SECONDS, not viewer.attended
    while True:
        frame = next_frame(TRIAL)
        observations.append(observation := reader.read(frame))
        if reader.problem:
            observations.clear()
        counts = Counter(piece.id for each in observations for piece in each.pieces)
        steady = sorted(name for name, count in counts.items() if count == len(observations))
        unsteady = sorted(counts.keys() - steady)
        lines = [_why_blind(reader)] if reader.problem else reading_lines(steady, unsteady)
        if viewer.show(View(TRIAL, reader.unmirrored(frame), ask, lines, reader, observation)):
            finishing = True
        if finishing and reader.pose and len(observations) == TRIAL_FRAMES:
            return reader.pose, steady, unsteady
        if reader.problem and not viewer.attended and time.monotonic() > patience:
            raise DuelTableError(lines[0])


def reading_lines(steady: list[str], unsteady: list[str]) -> list[str]:
    lines = [f"Read in every frame: {', '.join(steady) or 'no piece'}."]
    if unsteady:
        lines.append(f"Read only at times: {', '.join(unsteady)}. Look for glare or shade there.")
    return lines


def _why_blind(reader: SceneReader) -> str:
    return f"The camera does not see the table: {reader.problem}."
