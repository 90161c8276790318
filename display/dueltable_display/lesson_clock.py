"""Gives each of a turn's lessons the screen for a while."""

from dueltable_display.view import View

LESSON_SECONDS = 8.0


class LessonClock:
    def __init__(self) -> None:
        self._ids: list[str] = []
        self._since = 0.0

    def index(self, view: View | None, now: float) -> int:
        if view is None or not view.lessons:
            self._ids = []
            return 0
        if (ids := [lesson.id for lesson in view.lessons]) != self._ids:
            self._ids, self._since = ids, now
        return int((now - self._since) / LESSON_SECONDS) % len(ids)
