"""The set-up from start to end, and what it writes in the table file."""

import contextlib
import os
import time
from pathlib import Path

import pygame

from dueltable.errors import DuelTableError
from dueltable.hardware.camera.devices import shown
from dueltable.hardware.tracker.outline import corners_in
from dueltable.messages.wire import Json
from dueltable.table_file.model import TableFile
from dueltable.tools.calibrate.preview import FILE_SIZE, save_picture
from dueltable.tools.calibrate.saving import write_changes
from dueltable.tools.webcam.choosing import choose_camera
from dueltable.tools.webcam.draft import Draft
from dueltable.tools.webcam.feed import Feed, open_feed
from dueltable.tools.webcam.length import give_length
from dueltable.tools.webcam.outlining import confirm_outline
from dueltable.tools.webcam.pitch import draw_pitch
from dueltable.tools.webcam.trial import Trial, try_flicks
from dueltable.tools.webcam.verdict import Verdict
from dueltable.tools.webcam.window import Closed, Page, Window

WATCHING_SECONDS = 3.0


def set_up(
    window: Window, path: Path, table: TableFile, *, with_backup: bool = True
) -> tuple[Json, list[str]]:
    """The results, as JSON and as lines of text. Closing the window keeps what was confirmed."""
    if not os.access(path.resolve().parent, os.W_OK):
        raise DuelTableError(f"{path}: this user may not write in its folder.")
    draft, verdict = Draft.of(table), None
    try:
        with contextlib.suppress(Closed, KeyboardInterrupt):
            while verdict is None:
                draft.choose(choose_camera(window, draft.camera, path.parent))
                with open_feed(draft.camera, path.parent) as feed:
                    verdict = _with_the_camera(window, feed, draft)
    finally:
        confirmed = draft.confirmed or table
        backup = write_changes(path, table, confirmed, with_backup=with_backup)
    lines = [verdict.summary, verdict.counts, *verdict.advice] if verdict else []
    if confirmed == table:
        lines.append(f"{path.name} was not changed.")
    else:
        what = "The set-up" if confirmed.camera and confirmed.camera.corners else "The camera"
        kept = f"; it was backed up as {backup.name}" if backup else ""
        lines.append(f"{what} is in {path}{kept}.")
    return _as_json(draft, verdict) | {"backup": backup and str(backup)}, lines


def _with_the_camera(window: Window, feed: Feed, draft: Draft) -> Verdict | None:
    """None for going back to the choice of camera."""
    steps, at = (confirm_outline, give_length, draw_pitch), 0
    while at >= 0:
        try:
            if at < len(steps):
                at += 1 if steps[at](window, feed, draft) else -1
            elif verdict := try_flicks(window, feed, draft):
                return verdict
            else:
                at -= 1
        finally:
            # An outline is no use without its length, so they are kept only together.
            draft.confirmed = draft.table() if draft.has_length else draft.confirmed
    return None


def check_without_a_screen(
    path: Path, table: TableFile, preview: Path | None
) -> tuple[Json, list[str]]:
    """It judges what the camera sees, and changes nothing."""
    draft = Draft.of(table)
    with open_feed(draft.camera, path.parent) as feed:
        while (taken := feed.take(0.25)) is None:
            if feed.trouble:
                raise DuelTableError(f"{feed.trouble}\nIf the table is running, stop it first.")
        if (corners := corners_in(taken.frame, table)) is None:
            if preview:
                _save_view(Page("No table was found", [], [feed.picture()], []), preview)
            raise DuelTableError(
                f"Camera {shown(draft.camera)} shows no table of the shape that {path.name} gives. "
                "Run this where there is a screen, or correct the size under [table]."
            )
        draft.corners, draft.frame_size = corners, taken.frame.shape[1::-1]
        with (trial := Trial(feed, draft, table)).watching():
            time.sleep(WATCHING_SECONDS)
        verdict = trial.verdict()
        words = [verdict.counts, *verdict.advice]
        if preview:
            _save_view(Page(verdict.summary, words, [trial.picture()], []), preview)
    note = "Nothing was changed: confirming the outline and the length needs a screen and a mouse."
    return _as_json(draft, verdict) | {"backup": None}, [verdict.summary, *words, note]


def _save_view(page: Page, file: Path) -> None:
    (window := Window(pygame.Surface(FILE_SIZE))).draw(page)
    save_picture(window.surface, file)


def _as_json(draft: Draft, verdict: Verdict | None) -> Json:
    if verdict is None:
        return {"verdict": None}
    told = {"disc_px": verdict.disc_px, "frames_a_second": verdict.frames_a_second}
    return {
        "verdict": verdict.grade,
        "frame": [*draft.frame_size],
        "advice": verdict.advice,
        **told,
    }
