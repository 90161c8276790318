"""The latest view of each seat, which holds its secrets."""

from dueltable.bus.table_client import View


class SeatViews:
    def __init__(self) -> None:
        self._views: dict[str, View] = {}

    def receive(self, seat: str, payload: bytes) -> None:
        if view := View.read(payload):
            self._views[seat] = view.or_newer(self._views.get(seat))
        else:
            self._views.pop(seat, None)

    def seen_from(self, seat: str, match: str | None, public: View) -> View:
        """The next match's secrets can arrive before its state, so the view must name this one."""
        own, state = self._views.get(seat), public.state
        if own and not state.over and own.state.match == state.match == match:
            return own if own.state.epoch == state.epoch else public
        return public
