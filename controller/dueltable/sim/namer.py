"""A bot's dealings with a table that must learn which disc is which."""

from collections.abc import Iterator
from contextlib import contextmanager

from dueltable.messages.wire import Json
from dueltable.sim import panel_user
from dueltable.sim.arena import RADIUS
from dueltable.sim.figures import Figures
from dueltable.sim.table import NoSuchChoice, SimTable

_MOST_QUESTIONS = 100


class Namer:
    def __init__(self, table: SimTable, figures: Figures) -> None:
        self.presses = 0
        self._table, self._figures, self._pressing = table, figures, False

    def answer(self) -> None:
        """Say which disc is ringed, for as long as the screen asks."""
        if self._pressing or not self._table.webcam:
            return
        with self._counted():
            for _ in range(_MOST_QUESTIONS):
                if not self._answer_once():
                    return
        raise NoSuchChoice("The table will not stop asking which disc is ringed.")

    def check_the_map(self) -> None:
        """After a ruling that had to be put right, a player looks for a disc with a wrong name."""
        table = self._table
        shown = table.state.get("map", {}).get("pieces", ()) if table.webcam else ()
        discs = [piece for piece in shown if not piece["id"].startswith("crate")]
        if table.asking or all(self._lying_at(p["at"]) in (None, p["id"]) for p in discs):
            return
        with self._counted():
            table.press("back")
            table.choose("The discs are mixed up")
        self.answer()

    def _answer_once(self) -> bool:
        table = self._table
        if not (table.asking and "ringed" in table.prompt["text"]):
            return False
        piece = self._lying_at(table.state["map"]["ringed"])
        table.advance(panel_user.TO_READ_A_QUESTION)

        def names_it(command: Json) -> bool:
            return command["do"] == "name-piece" and command.get("piece") == piece

        if not panel_user.press_for(table, names_it):
            table.choose("It is not in play")
        return True

    def _lying_at(self, place: tuple[float, float]) -> str | None:
        assert self._table.webcam is not None
        pieces = self._table.webcam.hands.now.pieces
        return next((p for p in pieces if pieces[p].at.get_distance(place) < RADIUS), None)

    @contextmanager
    def _counted(self) -> Iterator[None]:
        """They come in the midst of other presses, so they are kept out of the table's count."""
        before, self._pressing = self._table.presses, True
        try:
            yield
        finally:
            presses, self._pressing = self._table.presses - before, False
            self._table.presses = before
            self.presses += presses
            self._figures.presses += presses
            self._figures.causes["naming discs"] += presses
