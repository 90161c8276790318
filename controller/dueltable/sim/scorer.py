"""A bot's dealings with the table during one turn: it declares, presses, checks and mends."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from dueltable.games.disc_duelers.outcomes import TurnKey
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.turns import open_question
from dueltable.messages.wire import Json
from dueltable.sim import panel_user
from dueltable.sim.figures import Cost
from dueltable.sim.pitches.pitch import Pitch
from dueltable.sim.table import NoSuchChoice, SimTable
from dueltable.sim.truth import RULES, TrueStep, as_shown, is_acting
from dueltable.table.state import Step

_MOST_UNDOS = 5
_A_MOMENT = 0.5
_LONGEST_WAIT = 20


class Scorer:
    def __init__(
        self,
        table: SimTable,
        pitch: Pitch,
        turn_key: TurnKey,
        unnamed: Json | None,
        causes: Counter[str],
        *,
        mends: bool,
    ) -> None:
        """Without `mends`, a wrong ruling is left for a person to correct.

        `unnamed` is the command that begins this turn, while that is left for the camera to see.
        """
        self.costs: list[Cost] = []
        self._table, self._causes, self._mends = table, causes, mends
        self._pitch, self._turn_key, self._unnamed = pitch, turn_key, unnamed
        self._last: TrueStep | None = None
        """The last flick, while the table may yet ask about it or rule on it."""
        self._rulings = self._rulings_before_aiming = self._rulings_so_far()
        self._head = table.rig.table_state.head

    @property
    def acting(self) -> bool:
        acting = bool(self._unnamed) or is_acting(as_shown(self._table), self._turn_key)
        return acting and not self._table.over

    def before_flick(self, kind: str, *, declaring: bool) -> None:
        self._settle()
        if declaring and self.acting:
            self._declare(kind)
            if self._settle() and self.acting:
                self._declare(kind)
        self._last = None
        self.costs.append(Cost())

    def after_aiming(self) -> None:
        """A bump may have been taken for a flick."""
        self._attend()
        if self._unnamed and not self._step_that_began_the_turn():
            return
        self._name_the_disc()
        if self._rulings_so_far() > self._rulings_before_aiming:
            self.costs[-1].silent_error = True
            if self._mends:
                with self._charged("mending"):
                    self._table.undo()
                self._attend()

    def mark(self) -> None:
        """The finger is about to strike, so any new ruling is on this flick."""
        self._rulings = self._rulings_so_far()

    def after_flick(self, flick: TrueStep) -> None:
        table, cost = self._table, self.costs[-1]
        cost.damage = sum(flick.damage.values())
        if flick.matters:
            self._wait_for_the_camera()
        self._name_the_disc()
        # A player can tell a question about an earlier bump from one about this flick.
        while table.asking and "more to ask" in table.rig.table_state.prompts[0].page.detail:
            with self._charged("dismissing"):
                panel_user.dismiss(table)
        self._last = flick
        if self._is_shown():
            self._attend()
            return
        ruled = self._rulings_so_far() > self._rulings
        # Under a camera nobody presses unasked, unless the screen still awaits a declared flick.
        awaited = table.asking or (self.acting and as_shown(table).turn.declared)
        cost.silent_error |= ruled or (table.tier == "camera" and not awaited)
        if ruled and not self._mends:
            self._last = None
        elif not (ruled and self._press_would_not_help()):
            self._tell(flick)
        if not (self._is_shown() and self.acting):
            self._settle()

    def catch_up(self) -> None:
        """Have the table rule on the last flick, before it is told anything else."""
        self._name_the_disc()
        self._settle()
        if self._last and self.acting and as_shown(self._table).turn.declared:
            with self._charged("closing a flick"):
                self._table.press("ok")
            self._settle()
        self._last = None

    def end_turn(self) -> None:
        self._name_the_disc()
        for press in range(_MOST_UNDOS):
            if not self.acting:
                break
            with self._charged("closing a flick" if press else "ending the turn", free=not press):
                self._table.press("ok")
            self._settle()
        self._settle()

    def _wait_for_the_camera(self) -> None:
        """For as long as the screen says that the table is listening."""
        for _ in range(_LONGEST_WAIT):
            state = self._table.rig.table_state
            if state.tier != "camera" or not (state.flicks.window.knocks or state.camera.due):
                return
            self._table.advance(_A_MOMENT)

    def _declare(self, kind: str) -> None:
        if kind == "ranged":
            self.catch_up()
        with self._charged("declaring", free=True):
            if kind != "ranged":
                self._table.press(kind)
            elif self.acting:
                # A table that has miscounted may not offer it.
                panel_user.press_for(
                    self._table, lambda told: told == {"do": "declare", "kind": kind}
                )

    def _name_the_disc(self) -> None:
        """Press its number, unless the camera has seen that it acts."""
        table, command, self._unnamed = self._table, self._unnamed, None
        if command is None:
            return
        if (step := self._step_that_began_the_turn()) and step.command != command:
            self.costs[-1].silent_error = True
            with self._charged("mending"):
                for _ in range(_MOST_UNDOS):
                    if self._step_that_began_the_turn():
                        table.undo()
        if not self._step_that_began_the_turn():
            table.advance(panel_user.TO_READ_A_QUESTION * table.asking)
            with self._charged("choosing a disc", free=True):
                panel_user.give(table, command)

    def _step_that_began_the_turn(self) -> Step | None:
        head = self._table.rig.table_state.head
        since = takewhile(lambda step: step is not self._head, head.lineage() if head else ())
        return next((step for step in since if step.command["do"] == "activate"), None)

    def _press_would_not_help(self) -> bool:
        """A press only adds, and does so only while the turn lasts."""
        assert self._last is not None
        shown, true = as_shown(self._table).discs, self._last.after.discs
        too_much = any(one.life < other.life for one, other in zip(shown, true, strict=True))
        return too_much or not self.acting

    def _tell(self, flick: TrueStep) -> None:
        """Press each disc that was hit, and go on for as long as the screen shows too little."""
        table = self._table
        if table.asking and table.rig.table_state.flicks.pending[0].after_ok:
            return
        if panel_user.needs_entering(flick):
            if self._rulings_so_far() == self._rulings:
                with self._charged("entering by hand"):
                    panel_user.enter_by_hand(table, flick)
            return
        first, again = panel_user.hits_of(flick)
        reports = panel_user.reports_of(flick, flick.ball_afterwards(self._measured))
        presses: list[str | panel_user.Wanted] = [*first, *reports, *again]
        for index, told in enumerate(presses):
            if index and self._is_shown():
                return
            if index >= len(first) + len(reports):
                self.costs[-1].pressed_again = True
            with self._charged("hits" if isinstance(told, str) else "reports"):
                if isinstance(told, str):
                    panel_user.press_hit(table, told)
                else:
                    panel_user.press_for(table, told)
        moved = flick.command["kind"] == "move" and not self._is_shown()
        if moved and self.acting and as_shown(table).turn.moves and first:
            # A press on another disc was taken for an attack.
            with self._charged("declaring"):
                table.press("move")
                table.advance(_A_MOMENT)
                panel_user.press_for(table, lambda command: command["do"] == "rule-again")

    def _settle(self) -> bool:
        """Let the table finish with the last flick. True if its ruling then had to be mended."""
        table = self._table
        for _ in range(_LONGEST_WAIT):
            if table.rig.table_state.flicks.entry is None:
                break
            table.advance(_A_MOMENT)
        self._attend()
        if mended := self._last is not None and not self._is_shown():
            self.costs[-1].silent_error = True
            if self._mends:
                with self._charged("mending"):
                    self._mend()
            self._last = None
        self._rulings_before_aiming = self._rulings_so_far()
        return mended

    def _attend(self) -> None:
        table = self._table
        table.attend()
        while table.asking:
            unruled = self._rulings_so_far() == self._rulings and self.acting
            if self._last and unruled:
                with self._charged("answers"):
                    panel_user.answer(table, self._last)
            else:
                with self._charged("dismissing"):
                    panel_user.dismiss(table)

    def _is_shown(self) -> bool:
        return self._last is None or self._last.is_shown_by(as_shown(self._table), self._measured)

    def _measured(self, match: Match) -> Match | None:
        question = open_question(match)
        if question is None or not RULES.pieces_in_play(match).measurement:
            return None
        try:
            choice = self._pitch.answer(match, question)
        except KeyError:  # A disc that it asks about is still in a tray.
            return None
        return RULES.apply(match, {"do": "answer", "choice": choice})[0]

    def _mend(self) -> None:
        table, flick = self._table, self._last
        assert flick is not None
        for _ in range(_MOST_UNDOS):
            if table.asking and self.acting:
                panel_user.answer(table, flick)
                return
            if table.asking and flick.before.turn.actor != as_shown(table).turn.actor:
                panel_user.dismiss(table)
            if self.acting and self._rulings_so_far() <= self._rulings:
                panel_user.enter_by_hand(table, flick)
                return
            table.undo()
        raise NoSuchChoice("A wrong ruling could not be mended.")

    @contextmanager
    def _charged(self, cause: str, *, free: bool = False) -> Iterator[None]:
        """`free`: they count in the turn's presses, but not against a flick."""
        before = self._table.presses
        yield
        self._causes[cause] += (presses := self._table.presses - before)
        if self.costs and not free:
            self.costs[-1].presses += presses

    def _rulings_so_far(self) -> int:
        head = self._table.rig.table_state.head
        return int(head.ruling["number"]) if head and head.ruling else 0
