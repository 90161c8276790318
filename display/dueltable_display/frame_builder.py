"""Turns what the bus has said so far into the frame to show now. Time is passed in."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from pygame import Surface

from dueltable.bus.liveness import DaemonLiveness
from dueltable.errors import Refusal
from dueltable.messages.base import Model
from dueltable.messages.events import Event
from dueltable.messages.health import BridgeHealth, DaemonHealth, Health
from dueltable.messages.join import Join
from dueltable.messages.looks import Looks
from dueltable.messages.prompts import Prompt
from dueltable.messages.stats import Stats
from dueltable.messages.wire import decode
from dueltable_display.attract import Attract
from dueltable_display.flick_totals import FlickEvent, FlickTotals
from dueltable_display.frame import Effect, Frame
from dueltable_display.hand import Hand
from dueltable_display.lesson_clock import LessonClock
from dueltable_display.paint.portraits import NO_PORTRAITS
from dueltable_display.playout import Playout
from dueltable_display.replay import ReplayClock, last_flick, replay_of
from dueltable_display.view import View, clipped

TOPICS = (
    "state",
    "event",
    "health/daemon",
    "health/bridge",
    "health/web",
    "join",
    "stats",
    "looks",
)
SILENCE_SECONDS = 5.0
TOAST_SECONDS = 3.0
LISTENING_SECONDS = 6.0
CODES_SECONDS = 45.0
EFFECT_SECONDS = {
    "damage": 1.2,
    "heal": 1.2,
    "fall": 1.4,
    "defeat": 1.6,
    "hit": 1.2,
    "triple": 1.8,
    "roll": 0.6,
    "steal": 1.6,
    "cheer": 1.6,
    "activate": 0.4,
    "touch": 0.35,
    "turn": 0.35,
    "move": 0.6,
    "dice": 0.9,
    "flick": 0.8,
    "question": 0.4,  # as long as the daemon ignores number buttons
    "over": 3.5,
    "flip": 0.8,
    "point": 1.4,
    "goal": 2.0,
    "game": 2.0,
    "finish": 1.8,
    "gate": 0.9,
    "item": 1.2,
    "use": 0.8,
    "power": 0.8,
    "bonus": 0.8,
    "respawn": 0.5,
    "locked": 0.6,
}
_STALE = {"stopped": "The daemon has stopped.", "silent": "The daemon is not answering."}

Message = TypeVar("Message", bound=Model)


def _read(model: type[Message], payload: bytes) -> Message | None:
    try:
        return model.read(clipped(decode(payload)))
    except Refusal:
        return None


def _is_guarded(prompt: Prompt) -> bool:
    """A question whose numbers are not the turn's. Where they are, OK opens the other answers."""
    ok = prompt.choice_on("ok")
    keeps_numbers = ok is not None and ok.command.get("do") == "choose"
    return prompt.is_question and not (prompt.follow_up or keeps_numbers)


class FrameBuilder:
    def __init__(self, source: str = "") -> None:
        self.hand = Hand(source)
        self.playout = Playout()
        self._replay = ReplayClock()
        self._lessons = LessonClock()
        self._attract = Attract()
        self._stats: Stats | None = None
        self._portraits = NO_PORTRAITS
        self._view: View | None = None
        self._unreadable = False
        self._link_problem: str | None = "Connecting to the broker."
        self._daemon, self._bridge = DaemonHealth(online=True), BridgeHealth(online=True)
        self._liveness = DaemonLiveness(SILENCE_SECONDS)
        self._totals = FlickTotals()
        self._toast = ("", 0.0)
        self._listening_until = 0.0
        self._effects: dict[tuple[str, str], tuple[int, float]] = {}
        self._join: Join | None = None
        self._web_online = False
        self._codes_until = 0.0

    def connected(self, now: float) -> None:
        self._link_problem = None
        self._liveness.heard(now)
        # A restarted broker retains nothing, and an old fault would otherwise stay for good.
        self._bridge = BridgeHealth(online=True)

    def disconnected(self, problem: str) -> None:
        self._link_problem = problem
        self._web_online = False
        self.hand.follow(None)

    def tell(self, words: str, now: float) -> None:
        self._toast = (words, now + TOAST_SECONDS)

    def use_pictures(self, files: Mapping[str, Surface]) -> None:
        if files is not self._portraits.files:
            self._portraits = replace(self._portraits, files=files)

    def touched(self, disc: str, now: float) -> None:
        self._effects["touch", disc] = (0, now)

    def replay(self, now: float) -> None:
        if self._view and replay_of(last_flick(self._view)):
            self._replay.play(now, self._view.seq)
            self._codes_until = 0.0
        else:
            self.tell("There is no flick to replay", now)

    def switch_codes(self, now: float) -> None:
        """They cover the match, so they also leave by themselves."""
        if not self._web_online:
            self.tell("For phones, start the table with --web 0.0.0.0:8080", now)
        else:
            self._codes_until = 0.0 if now < self._codes_until else now + CODES_SECONDS

    def receive(self, topic: str, payload: bytes, now: float) -> Event | None:
        """Returns the event, if the message is one that should be sounded."""
        if topic == "state":
            self._take_state(View.read(payload), now)
            self.hand.follow(None if self._why_stale(now) else self._view)
        elif topic.startswith("seat/"):
            self.hand.receive(topic.removeprefix("seat/"), View.read(payload))
        elif topic == "event" and (event := _read(FlickEvent, payload)):
            self._totals.hear(event)
            if event.replaces:
                return None
            self._take_event(event, now)
            return event
        elif topic == "health/daemon" and (daemon := _read(DaemonHealth, payload)):
            self._daemon = daemon
            self._liveness.take_health(now, online=daemon.online)
        elif topic == "health/bridge":
            self._bridge = _read(BridgeHealth, payload or b'{"online":true}') or self._bridge
        elif topic == "health/web":
            self._web_online = bool((health := _read(Health, payload)) and health.online)
        elif topic == "join":
            self._take_join(_read(Join, payload), now)
        elif topic == "stats":
            self._stats = _read(Stats, payload)
        elif topic == "looks":
            self._portraits = replace(
                self._portraits, looks=(_read(Looks, payload) or Looks()).looks
            )
        return None

    def frame(self, now: float, held: frozenset[str] = frozenset()) -> Frame:
        effects = tuple(
            Effect(kind, target, amount, max(now - began, 0) / EFFECT_SECONDS[kind])
            for (kind, target), (amount, began) in self._effects.items()
            if now - began < EFFECT_SECONDS[kind]
        )
        if not effects:
            self._effects.clear()
        if playing := self.playout.effect(now):
            effects = (playing,)
        toast, toast_until = self._toast
        stale = self._why_stale(now)
        live = None if stale else self._view
        self.hand.follow(live)
        hand = self.hand.shown(live)
        return Frame(
            self._view,
            stale,
            self._warnings(),
            toast if now < toast_until else "",
            now < self._listening_until,
            held,
            effects,
            hand,
            self.hand.seat if hand else None,
            join=self._join if self._web_online else None,
            codes_asked=now < self._codes_until,
            lesson=self._lessons.index(live, now),
            replay_ms=self._replay.ms(live, now),
            show=self._attract.show(now) if live else None,
            stats=self._stats,
            portraits=self._portraits,
        )

    def _take_state(self, view: View | None, now: float) -> None:
        old = self._view
        if view and old and view.epoch == old.epoch and view.seq < old.seq:
            return
        self._unreadable = view is None
        if view is None:
            return
        self._view = view
        self._liveness.heard(now)
        self.playout.follow(old, view, now)
        self._replay.follow(old, view, now)
        self._attract.follow(view, now)
        if view.names_pieces and not (old and old.prompts == view.prompts):
            self._codes_until = 0.0  # They would cover the map.
        if old is None or view.seq == old.seq:
            return
        self._listening_until = 0.0
        self._totals.follow(old, view)
        asked = next((prompt for prompt in view.prompts if not prompt.aside), None)
        if asked and _is_guarded(asked) and asked.id != (old.prompt and old.prompt.id):
            self._effects["question", ""] = (0, now)

    def _take_join(self, join: Join | None, now: float) -> None:
        old, self._join = self._join, join
        if join and join.notice and join.notice != (old and old.notice):
            self.tell(join.notice, now)
            self._codes_until = 0.0

    def _take_event(self, event: Event, now: float) -> None:
        if event.kind == "flick":
            self._replay.play(now, event.seq)
        if event.kind == "replay":
            self.replay(now)
        elif event.kind == "listening":
            self._listening_until = now + LISTENING_SECONDS
        elif event.kind in ("notice", "undo", "redo", "request"):
            self.tell(event.text, now)
        elif event.kind == "over" and now < self.playout.ends:
            self._effects["over", event.seat or ""] = (0, self.playout.ends)
        elif event.kind in EFFECT_SECONDS and event.kind != "question":
            key = (event.kind, "" if event.kind == "flick" else event.disc or event.seat or "")
            self._effects[key] = (self._totals.of(event), now)
            if self._totals.is_hit(event):
                self._effects["hit", key[1]] = (0, now)
            if self._totals.is_triple(event, self._view):
                self._effects["triple", key[1]] = (0, now)

    def _why_stale(self, now: float) -> str | None:
        if self._link_problem:
            return self._link_problem
        if why := self._liveness.why_stale(now):
            return _STALE[why]
        return "The latest state could not be read." if self._unreadable else None

    def _warnings(self) -> tuple[str, ...]:
        bridge = self._bridge.warnings
        if not self._bridge.online:
            bridge = ("The bridge is offline: sensors and panels are not heard.",)
        found = (self._daemon.problem, *bridge, *(self._view.warnings if self._view else ()))
        return tuple(dict.fromkeys(warning for warning in found if warning))
