"""A table to press, flick and wait at, the same over any rig. Bots and tests both play on it."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from random import Random
from typing import cast

from pymunk import Vec2d

from dueltable.errors import DuelTableError
from dueltable.games.protocol import Prompt
from dueltable.games.registry import DEFAULT_GAME
from dueltable.messages.readings import BUTTONS, KEYBOARD, Button
from dueltable.messages.wire import Json
from dueltable.sim.arena import Arena, ArenaSpec
from dueltable.sim.motion import Motion
from dueltable.sim.noise import Noise
from dueltable.sim.overhead import Overhead
from dueltable.sim.rig import Rig
from dueltable.sim.sensors import Ring, SimSensors
from dueltable.sim.webcam.blob_observer import BlobObserver
from dueltable.sim.webcam.webcam import Watched, Webcam
from dueltable.table.pages import on_buttons
from dueltable.table_file.model import TableFile

_BLOCKS_WITHOUT_SENSORS = 6
_PRESS_SECONDS, _BETWEEN_PRESSES = 0.08, 0.35
_PULSE_SECONDS = 0.01
_TO_READ_THE_SCREEN = 1.2
_REACHING_SECONDS, _STILL_SECONDS, _TO_WAIT_FOR_THE_CAMERA = (0.3, 1.5), 0.4, 1.0
_HAND_RESTS = 0.25


class NoSuchChoice(DuelTableError):
    pass


def _is_under_more(page: Prompt, label: str) -> bool:
    more = next((c.then for c in on_buttons(page).values() if c.label == "More"), None)
    if not callable(more):
        return False
    later = more()
    return any(c.label.startswith(label) for c in later.choices) or _is_under_more(later, label)


class SimTable:
    films = False
    """Whether a flick's motion is kept, frame by frame."""
    hurry = 1.0
    """How many times faster than life the hands work between flicks, under a webcam."""

    def __init__(self, file: TableFile, rig: Rig, noise: Noise, rng: Random) -> None:
        self.file = file
        self.rig = rig
        self.rng = rng
        self.sensors = SimSensors(file, noise, rng)
        self.presses = 0
        self.has_touch = False
        """Whether the bots touch the discs' tiles, in place of pressing their numbers."""
        self.arena = self.new_arena()
        self.overhead = Overhead(self.sensors.blocks, noise, rng) if file.camera else None
        self.webcam = Webcam(BlobObserver(file, noise, rng), rng) if self._tracks else None
        self.attend: Callable[[], None] = lambda: None
        """Called whenever the screen may have begun to ask which disc is which."""
        self._seen: object = None
        self.flicks_reported = 0
        """By the webcam, rightly or not."""
        self._laid_out: Arena | None = None
        shared = (p.id for p in file.panels if p.seat is None and len(p.buttons) == len(BUTTONS))
        self._panel = next(shared, KEYBOARD)
        self._on_or_off = {s.id for s in file.sensors if s.piezo is None and not s.mqtt}

    @property
    def _tracks(self) -> bool:
        return bool(self.file.camera and self.file.camera.tracking)

    @property
    def arena_spec(self) -> ArenaSpec:
        blocks = len(self.sensors.blocks) or _BLOCKS_WITHOUT_SENSORS
        top = self.file.table
        return ArenaSpec(top.width_mm, top.depth_mm, blocks, top.shape == "round", self._tracks)

    def new_arena(self) -> Arena:
        return self.arena_spec.build(self.rng)

    @property
    def state(self) -> Json:
        return self.rig.state

    @property
    def prompt(self) -> Json:
        prompt: Json = self.state["prompts"][0]
        return prompt

    @property
    def asking(self) -> bool:
        return any(p.page.is_question and not p.secret for p in self.rig.table_state.prompts)

    @property
    def over(self) -> bool:
        """As `state` has it. The bots ask so often that building all of that would slow them."""
        state = self.rig.table_state
        return state.match is not None and not state.unfinished

    @property
    def tier(self) -> str:
        return self.rig.table_state.tier

    def disc(self, disc_id: str) -> Json:
        discs = (disc for player in self.state["players"] for disc in player["discs"])
        return dict(next(disc for disc in discs if disc["id"] == disc_id))

    def life(self, disc_id: str) -> int:
        return int(self.disc(disc_id)["life"])

    def send(self, do: str, **fields: object) -> None:
        self.rig.send({"do": do, **fields})

    def start(self, *names: str, discs: object = 5, **options: object) -> None:
        """A match in which A goes first, with no setup round unless asked for."""
        players = [{"name": name, "discs": discs} for name in names or ("Ana", "Bo")]
        options = {"setup_round": False} | options
        self.send("start", game=DEFAULT_GAME, players=players, first="A", options=options)

    def start_from_lobby(self, game: str, players: int = 2, mode: str | None = None) -> None:
        """By presses alone. The game and the mode go by their titles; options stay as they are."""
        answers = {
            "Which game?": game,
            "Which mode?": mode,
            "How many players?": f"{players} players",
        }
        if self.state["over"] or self.state["shelved"]:
            self.choose("New match")
        for question, label in answers.items():
            if self.prompt["text"] == question:
                self.choose(label or self.prompt["choices"][0]["label"])
        if self.state["game"] is None or self.state["over"]:
            if mode and any(choice["label"] == mode for choice in self.prompt["choices"]):
                self.choose(mode)
            self.choose("Start")

    def advance(self, seconds: float) -> None:
        self.rig.advance(seconds)

    def settle(self) -> None:
        """Long enough for an open flick to be judged, and a question to take answers."""
        self.advance(self.file.table.settle_ms / 1000 + _TO_READ_THE_SCREEN)

    def press(
        self, *buttons: object, panel: str | None = None, hold: float = _PRESS_SECONDS
    ) -> None:
        for name in buttons:
            if (button := cast(Button, str(name))) not in BUTTONS:
                raise NoSuchChoice(f"A panel has no button {button!r}.")
            self.presses += 1
            self.advance(_BETWEEN_PRESSES / 2)
            self.ring(self.sensors.of_press())
            self.rig.signal(panel or self._panel, 1, button)
            self.advance(hold)
            self.rig.signal(panel or self._panel, 0, button)
            self.advance(_BETWEEN_PRESSES / 2)
        self.attend()

    def touch(self, disc: str) -> None:
        self.presses += 1
        self.advance(_BETWEEN_PRESSES / 2)
        self.send("touch", disc=disc)
        self.advance(_PRESS_SECONDS + _BETWEEN_PRESSES / 2)
        self.attend()

    def press_looking(self, *buttons: object, panel: str | None = None) -> None:
        """With MOVE held, as a secret choice is made at a shared panel."""
        self.advance(_BETWEEN_PRESSES / 2)
        self.rig.signal(panel or self._panel, 1, "move")
        self.press(*buttons, panel=panel)
        self.rig.signal(panel or self._panel, 0, "move")
        self.advance(_BETWEEN_PRESSES / 2)

    def undo(self) -> None:
        self.press("back", hold=1.3)

    def choose(self, *labels: str) -> None:
        """Press the choice with each label, or whose label begins with it, turning pages."""
        for label in labels:
            while (button := self._button_for(label)) is None:
                if (more := self._button_for(self.page_towards(label))) is None:
                    offered = ", ".join(choice["label"] for choice in self.prompt["choices"])
                    raise NoSuchChoice(
                        f'"{self.prompt["text"]}" offers no "{label}", only: {offered}.'
                    )
                self.press(more)
            self.press(button)

    def page_towards(self, label: str) -> str:
        """Which of "More" and "Something else" to press, in search of that choice."""
        state = self.rig.table_state
        place = state.places.get(state.prompts[0].key) if state.prompts else None
        if self._button_for("Something else") and not (place and _is_under_more(place.page, label)):
            return "Something else"
        return "More"

    def _button_for(self, label: str) -> str | None:
        buttons = {choice["label"]: choice["button"] for choice in self.prompt["choices"]}
        begins = (button for text, button in buttons.items() if text.startswith(f"{label} "))
        return buttons.get(label) or next(begins, None)

    def knock(self, *sensors: str, peak: int = 200, apart: float = 0.15) -> None:
        self.ring(Ring(index * apart, sensor, peak) for index, sensor in enumerate(sensors))

    def ring(
        self, rings: Iterable[Ring], start: float = 0, watched: Watched | None = None
    ) -> float:
        """Play them in time, with the clock now at `start`. Gives the time of the last."""
        signals, reports = [], watched.reports if watched else []
        for t, sensor, peak in rings:
            pulse = [(t, sensor, 1), (t + _PULSE_SECONDS, sensor, 0)]
            signals += pulse if sensor in self._on_or_off else [(t, sensor, peak)]
        events = [(t, partial(self.sense, sensor, value)) for t, sensor, value in sorted(signals)]
        events += [(t, partial(self.rig.see, observation)) for t, observation in reports]
        for t, happen in sorted(events, key=lambda event: event[0]):
            self.advance(max(t - start, 0))
            start = max(t, start)
            happen()
        return start

    def show(self, watched: Watched, rings: Iterable[Ring] = ()) -> None:
        """Let the table have what the webcam reported, each at its time."""
        self.flicks_reported += sum(bool(seen.flick) for _, seen in watched.reports)
        last = self.ring(rings, watched=watched)
        self.advance(max(watched.seconds - last, 0) + _STILL_SECONDS / self.hurry)
        self.attend()

    def _hurried(self, watched: Watched) -> None:
        reports = [(t / self.hurry, seen) for t, seen in watched.reports]
        self.show(Watched(watched.seconds / self.hurry, reports))

    def sense(self, sensor: str, value: int) -> None:
        self.rig.signal(sensor, value)

    def flick(self, disc: str, toward: str | tuple[float, float], slide: float) -> Motion:
        """Flick at a disc or a point, hard enough to slide so many mm, and wait for the table."""
        positions = self.arena.positions
        goal = positions[toward] if isinstance(toward, str) else Vec2d(*toward)
        speed = math.sqrt(2 * self.arena.slowing * slide)
        motion = self.launch(disc, (goal - positions[disc]).normalized() * speed)
        self.play_out(motion, self.sensors.of_flick(motion))
        return motion

    def launch(self, disc: str, velocity: Vec2d) -> Motion:
        self.reach_for(disc)
        motion = self.arena.flick(disc, velocity, film=self.films or bool(self.webcam))
        if webcam := self.webcam:
            self._hurried(webcam.watch(webcam.hands.aim(self.arena, disc, motion), to_rest=False))
        return motion

    def reach_for(self, disc: str) -> None:
        """A hand that rests over the disc to aim makes a scene of its own."""
        if self.overhead:
            self.observe_changes()
            if not self.webcam and self.rng.random() < _HAND_RESTS:
                self._show(0, hand=self.arena.positions[disc])
            self.overhead.nudge(self.arena, disc)

    def observe_changes(self) -> None:
        """Let the camera see what hands have done to the table, if anything."""
        if self.webcam:
            self._lay_out(self.webcam)
        elif self.overhead and self._seen != (self.arena.positions, self.arena.blocks):
            self._show(0)

    def _lay_out(self, webcam: Webcam) -> None:
        """New pieces go down one at a time, beginning with the one that the screen asks for."""
        arena, hands = self.arena, webcam.hands
        wanted, same_match = arena.positions, arena is self._laid_out
        places = {p: at for p, at in wanted.items() if same_match and p in hands.now.pieces}
        lying = {name: piece.at for name, piece in hands.now.pieces.items()}
        if not same_match or (places, tuple(arena.blocks)) != (lying, hands.now.blocks):
            self._laid_out = arena
            self._hurried(webcam.watch(chain(hands.wait(0.1), hands.arrange(arena, places))))
        while new := [piece for piece in wanted if piece not in places]:
            asked = " ".join(prompt["text"] for prompt in self.state["prompts"]).split()
            piece = next((p for p in new if asked[:1] == ["Put"] and p in asked), new[0])
            places[piece] = wanted[piece]
            self._hurried(webcam.watch(hands.arrange(arena, places)))

    def _show(self, moving: float, hand: Vec2d | None = None) -> bool:
        """After so many seconds of motion. Gives whether the camera could see all of the table."""
        assert self.overhead is not None
        self._seen = (self.arena.positions, list(self.arena.blocks))
        self.advance(_STILL_SECONDS)
        observation = self.overhead.scene(self.arena, hand)
        began = -_STILL_SECONDS - moving - self.rng.uniform(*_REACHING_SECONDS)
        self.rig.see(observation.model_copy(update={"began": began, "rested": 0}))
        self.advance(_STILL_SECONDS)
        return all(region.cause != "hand" for region in observation.hidden)

    def play_out(self, motion: Motion, rings: Iterable[Ring]) -> None:
        if webcam := self.webcam:
            self.show(webcam.watch(webcam.hands.flick(self.arena, motion)), rings)
        else:
            last = self.ring(rings)
            self.advance(max(motion.duration - last, 0))
            if self.overhead and not self._show(max(motion.duration, last)):
                self.advance(_TO_WAIT_FOR_THE_CAMERA)
        self.settle()
        self.attend()
