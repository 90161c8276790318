"""Paces a view's `reveal`, so that what the rules did at once is seen a moment at a time."""

from dueltable.messages.playout import MOMENT_SECONDS, PLAYOUT
from dueltable_display.frame import Effect
from dueltable_display.view import View


class Playout:
    """It goes by the state and not by events, so the outcome is never on screen first."""

    def __init__(self) -> None:
        self.ends = 0.0
        self._moments = 0
        self._sounded = 0

    def follow(self, old: View | None, new: View, now: float) -> None:
        same_match = old and old.match == new.match and not new.abandoned
        added = new.reveal.told - old.reveal.told if old and same_match else -1
        if added < 0:
            self.ends = 0.0
        elif added:
            # New moments queue behind those still to be shown, unless they begin another reveal.
            self._moments = len(new.reveal.moments)
            queued = max(self.ends - now, 0) + added * MOMENT_SECONDS
            self.ends = now + min(queued, self._moments * MOMENT_SECONDS)

    def effect(self, now: float) -> Effect | None:
        """Its `amount` is the index of the moment, and its `progress` is through that moment."""
        if now >= self.ends:
            return None
        reached = max(self._moments - (self.ends - now) / MOMENT_SECONDS + 1e-6, 0)
        index = min(int(reached), self._moments - 1)
        return Effect(PLAYOUT, "", index, min(reached - index, 1))

    def sounds(self, view: View | None, heard: list[str], now: float) -> list[str]:
        """The kinds to sound: each moment's as it is reached, and otherwise those just heard."""
        playing = self.effect(now)
        if view is None:
            return heard
        if playing is None:
            ended, self._sounded = self._sounded and view.over, 0
            return ["over"] if ended else heard
        ahead = view.reveal.moments[playing.amount :]
        number = view.reveal.told - len(ahead) + 1
        fresh, self._sounded = number != self._sounded, number
        return [moment.kind for moment in ahead[:1] if fresh]


def as_far_as_told(view: View, playing: Effect | None) -> View:
    """Keeps the log and the result from giving away what is still to be shown."""
    if playing is None:
        return view
    lines = tuple(moment.text for moment in view.reveal.moments[: playing.amount + 1])
    return view.model_copy(update={"log": lines, "over": False, "winners": ()})
