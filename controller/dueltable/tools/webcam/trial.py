"""The last step: a few flicks, seen by the tracker that the table will use."""

import contextlib
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from dueltable.games.flicking import TERRAIN
from dueltable.hardware.tracker.observer import TrackingObserver
from dueltable.messages.observations import Observation, TrackedFlick
from dueltable.phrases import counted
from dueltable.table_file.model import TableFile
from dueltable.tools.webcam.disc_size import disagreement, disc_share
from dueltable.tools.webcam.draft import Draft
from dueltable.tools.webcam.feed import Feed
from dueltable.tools.webcam.verdict import FLICKS, Tally, Verdict, is_sure, verdict_on
from dueltable.tools.webcam.window import BACK, Mark, Page, Picture, Window
from dueltable_display.paint.theme import AMBER, LIGHT

WRONG, MISSED, ENOUGH = "It got that one wrong", "It missed a flick", "Give the verdict"
AGAIN, FINISH = "Try again", "Save and finish"
_LAST_LOOK_SECONDS = 4.0
"""The time that the owner has to mark the last flick as wrong."""
_CIRCLE = np.stack([wave(np.linspace(0, 2 * np.pi, 17)) for wave in (np.cos, np.sin)], axis=1)


class Trial:
    """It watches on a thread of its own, so that drawing the window costs it no frames."""

    def __init__(self, feed: Feed, draft: Draft, table: TableFile) -> None:
        self.tally, self.seen = Tally(), Observation(began=0, rested=0)
        self._feed, self._draft, self._stopped = feed, draft, False
        self._observer = TrackingObserver(table)

    @contextlib.contextmanager
    def watching(self) -> Iterator[Future[None]]:
        with ThreadPoolExecutor(1) as thread:
            watch = thread.submit(self._watch)
            try:
                yield watch
            finally:
                self._stopped = True
            watch.result()

    @property
    def trouble(self) -> str:
        problem = self._observer.problem
        return self._feed.trouble or (
            f"The camera cannot see the table: {problem}." * bool(problem)
        )

    def _watch(self) -> None:
        while not self._stopped:
            if taken := self._feed.take(0.1):
                self.tally.times.append(taken.t)
                if seen := self._observer.feed(*taken):
                    self.seen = seen
                    self.tally.flicks += [seen.flick] if seen.flick else []
            elif self._feed.trouble:
                self.seen = self._observer.lost(time.monotonic()) or self.seen
                time.sleep(0.1)

    def picture(self) -> Picture:
        draft, size, seen = self._draft, self._draft.size_mm, self.seen
        loops = [np.array(block.outline or block.corners) for block in seen.terrain]
        loops += [(piece.x, piece.y) + 0.7 * draft.disc_mm * _CIRCLE for piece in seen.pieces]
        paths = [np.array(p)[:, 1:] for each in self.tally.flicks[-1:] for p in each.paths.values()]
        marks = [Mark(draft.in_picture(loop / size), "loop", LIGHT) for loop in loops]
        marks += [Mark(draft.in_picture(path / size), "line", AMBER) for path in paths]
        return Picture(self._feed.frame, [draft.edge, *marks], "", self._feed.trouble)

    def verdict(self) -> Verdict:
        frame, draft = self._feed.frame, self._draft
        size = None if frame is None else disagreement(disc_share(frame, draft), draft)
        return verdict_on(self.tally, draft, frame, self.trouble, size)


def try_flicks(window: Window, feed: Feed, draft: Draft) -> Verdict | None:
    """None for going back."""
    while True:
        with (trial := Trial(feed, draft, draft.table())).watching() as watch:
            if not _flick(window, trial, watch):
                return None
        verdict, pressed = trial.verdict(), list[str]()
        while not pressed:
            words = [verdict.counts, *verdict.advice]
            page = Page(verdict.summary, words, [feed.picture([draft.edge])], [BACK, AGAIN, FINISH])
            pressed = [action for action in window.show(page) if isinstance(action, str)]
        if pressed[0] != AGAIN:
            return verdict if pressed[0] == FINISH else None


def _flick(window: Window, trial: Trial, watch: Future[None]) -> bool:
    tally, ends_at = trial.tally, np.inf
    while time.monotonic() < ends_at and not watch.done():
        flicks = list(tally.flicks)
        if len(flicks) + tally.missed >= FLICKS:
            ends_at = min(ends_at, time.monotonic() + _LAST_LOOK_SECONDS)
        words = [
            "Flick one disc at a time, into other discs and into things. Let each come to rest.",
            trial.trouble or f"It has ringed {counted(len(trial.seen.pieces), 'piece')}.",
            _told(flicks[-1], len(flicks), len(flicks) in tally.wrong) if flicks else "",
            f"It has missed {counted(tally.missed, 'flick')}." * bool(tally.missed),
        ]
        heading = f"5 of 5. Make {FLICKS} trial flicks"
        for action in window.show(
            Page(heading, words, [trial.picture()], [BACK, WRONG, MISSED, ENOUGH])
        ):
            if action in (BACK, ENOUGH):
                return action == ENOUGH
            tally.missed += action == MISSED
            if action == WRONG and flicks:
                tally.wrong ^= {len(flicks)}
    return True


def _told(flick: TrackedFlick, number: int, is_wrong: bool) -> str:
    hits = [each.pair for each in flick.contacts if each.chance >= 0.5]
    things = sum(TERRAIN in pair for pair in hits)
    parts = [f"{counted(len(hits) - things, 'hit')} on a piece"] * (len(hits) > things)
    parts += [f"{counted(things, 'hit')} on terrain"] * bool(things)
    parts += [counted(len(flick.fell), "fall")] * bool(flick.fell)
    how = "The table would rule on it." if is_sure(flick) else "The table would ask about it."
    return f"Flick {number}: {', '.join(parts) or 'no hit'}. {'Marked wrong.' if is_wrong else how}"
