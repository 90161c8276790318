"""The demo in a window and in real time: one thread plays, while the main one draws."""

import contextlib
import logging
import math
import queue
import threading
from concurrent.futures import CancelledError
from pathlib import Path
from random import Random

from pymunk import Vec2d

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.state import Match
from dueltable.games.flicking import SHOT
from dueltable.messages.wire import Json
from dueltable.sim.aim import place_shot
from dueltable.sim.bots import Bots
from dueltable.sim.demo.filmed_table import FilmedTable
from dueltable.sim.demo.opening import free_table
from dueltable.sim.demo.pane import TablePane
from dueltable.sim.demo.phones import Phones, serving_phones
from dueltable.sim.noise import NOISES
from dueltable.sim.simulate import Plan
from dueltable.table.prompts.flick_prompts import SOMETHING_ELSE
from dueltable_display import app

log = logging.getLogger(__name__)

_AIMING_SECONDS = (1.6, 2)
_HURRY = 6
_POLL_SECONDS = 0.1
_PICKING_SECONDS = 0.3
_HOW_TO_FLICK = "Drag back from your disc and let go. Press A first to attack"
_REPORT_HITS = "If the table misses a hit, click that disc's tile"
_REPORT_THE_BALL = "If the table misses what the ball did, press its number"


def play(
    plan: Plan,
    broker: BrokerAddress | None,
    data: Path | None,
    *,
    watch: bool,
    size: tuple[int, int] | None,
    sound: bool,
    phones: Phones | None = None,
) -> None:
    file = plan.table_file()
    with (
        free_table(file, broker, data, stepped=False) as rig,
        serving_phones(rig, file.table.id, phones),
    ):
        table = FilmedTable(file, rig, NOISES[plan.noise], Random(plan.seed))
        bots, table.hurry = plan.prepare(table), _HURRY
        rig.send(plan.start_command(plan.seed, people=None if watch else 1))
        bots.sit_down()
        # An undo would stop them, so beside a person the bots leave mistakes to that person.
        bots.aiming, bots.mends = _AIMING_SECONDS, watch
        host = _Host(table, bots, watch)
        threading.Thread(target=host.run, name="players", daemon=True).start()
        pane = TablePane(table.picture, lambda disc, way: host.flicks.put((disc, way)))
        try:
            app.run(rig.simulated.stack.broker, file.table.id, size=size, sound=sound, side=pane)
        finally:
            host.stopped = True


class _Host:
    """Moves the bots, and carries out the flicks of the person in seat A."""

    def __init__(self, table: FilmedTable, bots: Bots, watch: bool) -> None:
        self.flicks: queue.Queue[tuple[str, Vec2d]] = queue.Queue()
        self.stopped = False
        self._table = table
        self._bots = bots
        self._watch = watch
        self._match = table.state["match"]

    def run(self) -> None:
        while not self.stopped:
            try:
                self._act()
            except (CancelledError, RuntimeError):
                return
            except (DuelTableError, LookupError, TypeError, ValueError) as error:
                # Someone at the keyboard changed the match under a bot's hands. It looks again.
                log.debug("A bot was interrupted: %r", error)
                with contextlib.suppress(queue.Empty):
                    self.flicks.get(timeout=1)

    def _act(self) -> None:
        table, bots = self._table, self._bots
        state = table.state
        if state["match"] != self._match:
            self._match = state["match"]
            bots.sit_down()
        match = bots.tidy()
        table.refresh()
        prompt = next(iter(state["prompts"]), None)
        in_menu = bool(prompt and (prompt["seat"] is None or "follow_up" in prompt))
        if state["over"] or in_menu or state["paused"] or (table.asking and not self._watch):
            self._wait_for_the_person(match, flicking=False)
        elif match.draft:
            self._draft(match)
        elif match.phase == "setup":
            self._say("The simulator places the discs")
            table.advance(2)
            bots.set_up()
        elif prompt and prompt["seat"] == "A" and not self._watch:
            self._wait_for_the_person(match, flicking="asking" not in state)
        else:
            self._say("The bots are playing")
            bots.step(match)

    def _draft(self, match: Match) -> None:
        bots = range(0 if self._watch else 1, len(match.sides))
        if pick := next(filter(None, (self._bots.pitch.pick(match, bot) for bot in bots)), None):
            self._table.advance(_PICKING_SECONDS)
            self._table.rig.send(pick)
        else:
            self._wait_for_the_person(match, flicking=False)

    def _wait_for_the_person(self, match: Match, *, flicking: bool) -> None:
        state = self._table.state
        acting = state["turn"]["disc"] if flicking else None
        may_act = mode_of(match).candidates(match) if flicking else []
        ready = [match.id_of(slot) for slot in may_act if match.owner(slot) == 0]
        if self._table.asking:
            hint = _hint_under_a_question(self._table.prompt)
        elif acting:
            report = _REPORT_THE_BALL if match.lineup.mode.has_ball else _REPORT_HITS
            hint = f"{_HOW_TO_FLICK}. {report}. Enter ends the turn"
        elif flicking:
            hint = "Your turn: click one of your discs or its tile, or press its number"
        elif match.draft and not state["prompts"]:
            hint = "Hold M to see your cards, and press the number of the one to keep"
        elif state["paused"]:
            hint = "The bots wait after an undo. Play on, or redo"
        else:
            hint = "Press a button's key, or click it"
        self._say(hint, flickable=frozenset([acting] if acting else ready))
        with contextlib.suppress(queue.Empty):
            self._flick(*self.flicks.get(timeout=_POLL_SECONDS))

    def _say(self, hint: str, flickable: frozenset[str] = frozenset()) -> None:
        picture = self._table.picture
        if (hint, flickable) != (picture.hint, picture.flickable):
            picture.hint, picture.flickable = hint, flickable
            picture.touch()

    def _flick(self, disc: str, way: Vec2d) -> None:
        table = self._table
        self._say(table.picture.hint)
        unnamed = table.state["turn"]["disc"] is None
        if unnamed and not (way.length and table.state["tier"] == "camera"):
            table.choose(disc)
        if way.length and table.state["turn"]["disc"] in (disc, None):
            speed = math.sqrt(2 * table.arena.slowing * way.length)
            if table.state["turn"]["declared"] == "ranged":
                if SHOT not in table.arena.positions:
                    place_shot(table.arena, disc, table.arena.positions[disc] + way)
                disc = SHOT
            motion = table.launch(disc, way.normalized() * speed)
            table.play_out(motion, table.sensors.of_flick(motion))


def _hint_under_a_question(prompt: Json) -> str:
    if any(choice["label"] == SOMETHING_ELSE for choice in prompt["choices"]):
        return "Click each hit disc's tile, or press a number. For no damage, press Enter twice"
    return "Press the number of what really happened, or click it"
