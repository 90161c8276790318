"""Decides when a seat's secrets may be on the screen. When in doubt, they are not."""

from dueltable.messages.readings import DISPLAY_PREFIX
from dueltable_display.view import View


class Hand:
    def __init__(self, source: str) -> None:
        """`source` is this overlay's name on the bus."""
        self._source = source
        self.seat: str | None = None
        """Whose topic to follow now."""
        self._view: View | None = None
        self._saw_nobody_looking = False

    def follow(self, public: View | None) -> None:
        """`public` is None while the state may be out of date.

        A look counts only if this screen saw it begin: after a restart or a lost link, the button
        may long have been let go.
        """
        if public is None or public.peeking is None:
            self._saw_nobody_looking = public is not None
        looking = public.peeking if public and self._saw_nobody_looking else None
        if public and (public.peeking_from or "").startswith(DISPLAY_PREFIX):
            # A look at one overlay's keyboard is for that screen alone.
            looking = looking if public.peeking_from == self._source else None
        if (seat := self._alone(public) or looking) != self.seat:
            self.seat, self._view = seat, None

    def receive(self, seat: str, view: View | None) -> None:
        if seat == self.seat:
            self._view = view

    def shown(self, public: View | None) -> View | None:
        view = self._view
        if not (view and public) or public.over or view.match != public.match:
            return None
        # What the broker had retained may be from before this look began.
        return view if self._alone(public) or view.peeking == self.seat else None

    def _alone(self, public: View | None) -> str | None:
        """The one person among bots needs no button to see their hand."""
        if public is None:
            return None
        people = [player.seat for player in public.players if not player.bot]
        return public.at_panel if len(people) == 1 else None
