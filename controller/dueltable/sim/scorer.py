"""A bot's dealings with the referee during one turn: it declares, answers, checks and mends."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.turns import open_question
from dueltable.messages.wire import Json
from dueltable.sim import panel_user
from dueltable.sim.figures import Cost
from dueltable.sim.pitches.pitch import Pitch
from dueltable.sim.table import NoSuchChoice, SimTable
from dueltable.sim.truth import RULES, TrueStep, TurnKey, as_shown, is_acting, position_key_of
from dueltable.table.state import Step

_MOST_UNDOS = 5


class Scorer:
    def __init__(
        self, table: SimTable, pitch: Pitch, turn_key: TurnKey, unnamed: Json | None, *, mends: bool
    ) -> None:
        """Without `mends`, a wrong ruling is left for a person to correct.

        `unnamed` is the command that begins this turn, while that is left for the camera to see.
        """
        self.costs: list[Cost] = []
        self._table = table
        self._mends = mends
        self._pitch, self._turn_key, self._unnamed = pitch, turn_key, unnamed
        self._owed: TrueStep | None = None
        """The last flick, until the table has had its say on it."""
        self._rulings = self._rulings_so_far()
        self._asked = False
        self._head = table.rig.table_state.head

    @property
    def acting(self) -> bool:
        acting = bool(self._unnamed) or is_acting(as_shown(self._table), self._turn_key)
        return acting and not self._table.state["over"]

    def _name_the_disc(self) -> None:
        """Press its number, unless the camera has seen that it acts."""
        table, command, self._unnamed = self._table, self._unnamed, None
        if command is None:
            return
        if (step := self._step_that_began_the_turn()) and step.command != command:
            self.costs[-1].silent_error = True
            with self._charged():
                for _ in range(_MOST_UNDOS):
                    if self._step_that_began_the_turn():
                        table.undo()
        if not self._step_that_began_the_turn():
            table.advance(panel_user.TO_READ_A_QUESTION * table.asking)
            panel_user.give(table, command)

    def _step_that_began_the_turn(self) -> Step | None:
        head = self._table.rig.table_state.head
        since = takewhile(lambda step: step is not self._head, head.lineage() if head else ())
        return next((step for step in since if step.command["do"] == "activate"), None)

    def before_flick(self, kind: str, *, declaring: bool) -> None:
        if declaring:
            self._declare(kind)
            self._attend()
            if self._check() and self.acting:
                self._declare(kind)
        elif self._owed and self._owed.matters:
            # The table has not shown the damage, and another flick would bury it.
            self.catch_up()
        self._owed = None
        self.costs.append(Cost())

    def catch_up(self) -> None:
        """Have the table rule on the last flick, before it is told anything else."""
        self._name_the_disc()
        if self._owed and (self._owed.matters or self._table.state["turn"]["declared"]):
            with self._charged():
                self._table.press("ok")
            self._attend()
            self._check()
        self._owed = None
        self._attend()

    def _declare(self, kind: str) -> None:
        if kind != "ranged":
            self._table.press(kind)
            return
        if self._table.state["turn"]["declared"] or self._unnamed:
            self.catch_up()
        self._attend()
        if self.acting:
            self._table.choose("Shoot")

    def after_aiming(self, match: Match) -> None:
        """A bump may have been taken for a flick."""
        self._attend()
        if self._unnamed and not self._step_that_began_the_turn():
            return
        self._name_the_disc()
        shown = as_shown(self._table)
        spent = shown.turn.moves < match.turn.moves or shown.turn.attacks < match.turn.attacks
        if self._table.state["tier"] != "panels" and (
            spent or position_key_of(shown) != position_key_of(match)
        ):
            self.costs[-1].silent_error = True
            if self._mends:
                self._table.undo()
                self._attend()

    def after_flick(self, flick: TrueStep) -> None:
        self.costs[-1].damage = sum(flick.damage.values())
        self._name_the_disc()
        if self._table.state["tier"] == "panels":
            with self._charged():
                panel_user.tally(self._table, flick)
            return
        watched = self._table.sensors.beams or self._table.file.pitch.gates
        unwatched = [] if watched else flick.command.get("gates", [])
        self._owed, self._asked = flick.without("gates") if unwatched else flick, False
        self._attend()
        if self._rulings_so_far() > self._rulings:
            self._check()
        if unwatched:
            self.catch_up()
        for disc in unwatched:
            if not self._table.state["over"]:
                with self._charged():
                    panel_user.give(self._table, {"do": "gate", "disc": disc})

    def mark(self) -> None:
        """The finger is about to strike, so any new ruling is on this flick."""
        self._rulings = self._rulings_so_far()

    def end_turn(self) -> None:
        self._name_the_disc()
        for press in range(_MOST_UNDOS):
            if not self.acting:
                return
            if press and self.costs:
                self.costs[-1].presses += 1
            self._table.press("ok")
            self._attend()
            self._check(turn_ended=True)

    def _attend(self) -> None:
        while self._table.asking:
            # A player can tell a question about an earlier bump from one about this flick.
            earlier = "more to ask" in self._table.prompt["detail"]
            unruled = self._rulings_so_far() == self._rulings and self.acting
            if (flick := self._owed) and unruled and not earlier:
                self._asked = True
                with self._charged():
                    panel_user.answer(self._table, flick)
            else:
                with self._charged():
                    panel_user.dismiss(self._table)

    def _check(self, *, turn_ended: bool = False) -> bool:
        """Compare the table with the truth. True if it had to be mended."""
        flick, table = self._owed, self._table
        self._owed = None
        if flick is None or flick.is_shown_by(
            as_shown(table), self._measured, turn_ended=turn_ended
        ):
            return False
        self.costs[-1].silent_error |= not self._asked
        if not self._mends:
            return False
        with self._charged():
            self._mend(flick)
        return True

    def _measured(self, match: Match) -> Iterator[Match]:
        """That match, and then as each question that a camera can measure is truly answered."""
        yield match
        while self._table.overhead and RULES.pieces_in_play(match).measurement:
            question = open_question(match)
            assert question is not None
            try:
                choice = self._pitch.answer(match, question)
            except KeyError:  # A disc that it asks about is still in a tray.
                return
            yield (match := RULES.apply(match, {"do": "answer", "choice": choice})[0])

    def _mend(self, flick: TrueStep) -> None:
        table = self._table
        for _ in range(_MOST_UNDOS):
            if table.asking and self.acting:
                panel_user.answer(table, flick)
                return
            if table.asking and flick.before.turn.actor != as_shown(table).turn.actor:
                panel_user.dismiss(table)
            unruled = self.acting and self._rulings_so_far() <= self._rulings
            if unruled and not table.state["turn"]["declared"]:
                table.choose("Enter a flick")
                panel_user.enter(table, flick)
                return
            table.undo()
        raise NoSuchChoice("A wrong ruling could not be mended.")

    @contextmanager
    def _charged(self) -> Iterator[None]:
        before = self._table.presses
        yield
        if self.costs:
            self.costs[-1].presses += self._table.presses - before

    def _rulings_so_far(self) -> int:
        ruling = self._table.state["ruling"]
        return int(ruling["number"]) if ruling else 0
