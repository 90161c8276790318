"""Gives each of a turn's lessons the screen for a while."""

from dueltable_display.view import View

LESSON_SECONDS = 8.0
QUIET_SECONDS = 2.5
"""A card makes the tiles smaller, so it waits until a flick's touches have stopped."""


class LessonClock:
    def __init__(self) -> None:
        self._ids: list[str] = []
        self._since = self._changed_at = 0.0
        self._seq: int | None = None

    def index(self, view: View | None, now: float) -> int | None:
        if view is None or not view.lessons:
            self._ids = []
            return None
        if view.seq != self._seq:
            self._seq, self._changed_at = view.seq, now
        if view.turn.disc and not self._ids and now - self._changed_at < QUIET_SECONDS:
            return None
        if (ids := [lesson.id for lesson in view.lessons]) != self._ids:
            self._ids, self._since = ids, now
        return int((now - self._since) / LESSON_SECONDS) % len(ids)
