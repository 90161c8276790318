"""What the `table` fixture gives. Every name here without an underscore is promised."""

import json
import math
from collections.abc import Collection
from itertools import count
from os import PathLike
from pathlib import Path
from random import Random
from typing import Literal, Protocol

from pymunk import Vec2d

from dueltable.errors import UsageError, quote, suggest
from dueltable.games.registry import DEFAULT_GAME
from dueltable.games.setup import SEATS
from dueltable.messages.readings import BUTTONS, KEYBOARD
from dueltable.messages.serial_lines import MAX_PEAK
from dueltable.messages.wire import Json, decode, encode
from dueltable.sim.arena import Arena
from dueltable.sim.rig import Rig
from dueltable.sim.table import NoSuchChoice, SimTable
from dueltable.table.view import view

__tracebackhide__ = True

_BLOCK_MM = 100
_NEXT_PAGE = ("More", "Something else")


class Backend(Protocol):
    """What the virtual table and the wired one each do in their own way."""

    @property
    def rig(self) -> Rig: ...

    @property
    def broker(self) -> str | None: ...

    def events(self) -> list[Json]: ...

    def faults(self) -> list[str]: ...

    def connect(self, node: str, plugged_in: bool) -> None: ...


class Table:
    """A simulated table. Each call returns once the table has dealt with it."""

    def __init__(self, sim: SimTable, backend: Backend, seed: int) -> None:
        self._sim = sim
        self._backend = backend
        self._seeds = count(seed)
        self._tabletop: Arena | None = None
        if sim.file.camera:
            # A camera that had never reported would be taken for one that is not running.
            self._tabletop = sim.arena = sim.arena_spec.build(Random(0), 0)
            sim.observe_changes()

    @property
    def state(self) -> Json:
        """The public state, as the topic `state` carries it."""
        return _as_published(self._sim.state)

    def view(self, seat: str) -> Json:
        """The state with that seat's secrets, as `seat/<seat>` carries it."""
        _must_know("seat", seat, [player["seat"] for player in self._sim.state["players"]])
        return _as_published(view(self._sim.rig.table_state, seat))

    @property
    def prompt(self) -> Json:
        """The first public prompt."""
        if not self._sim.state["prompts"]:
            raise NoSuchChoice("No public prompt is open. A secret one is in table.view(seat).")
        return _as_published(self._sim.prompt)

    @property
    def asking(self) -> bool:
        """Whether the referee waits for an answer."""
        return self._sim.asking

    def life(self, disc: str) -> int:
        self._check_disc(disc)
        return self._sim.life(disc)

    @property
    def events(self) -> list[Json]:
        """All that the topic `event` has carried, oldest first."""
        return [_as_published(event) for event in self._backend.events()]

    @property
    def warnings(self) -> list[str]:
        """Those that the overlay shows now: the state's, and the hardware's."""
        return [*self._sim.state["warnings"], *self._backend.faults()]

    @property
    def broker(self) -> str:
        """A wired table's `mqtt://host:port`, for a program of your own to connect to."""
        if self._backend.broker is None:
            raise UsageError("A virtual table has no broker. Mark the test @pytest.mark.wired.")
        return self._backend.broker

    def start(
        self,
        *names: str,
        game: str = DEFAULT_GAME,
        mode: str | None = None,
        seed: int | None = None,
        first: str | None = "A",
        discs: object = None,
        **options: object,
    ) -> None:
        """Disc Duelers begins with five plain discs each, and no setup round.

        `discs` is every player's team, or a dict of teams by seat or by name.
        """
        if game == DEFAULT_GAME:
            options = {"setup_round": False} | options
        usual = 5 if game == DEFAULT_GAME and "draft" not in options else None
        seated = dict(zip(SEATS, names or ("Ana", "Bo"), strict=False))
        teams = discs if isinstance(discs, dict) else dict.fromkeys(seated, discs)
        for player in teams:
            _must_know("seat or player", player, [*seated, *seated.values()])
        players: list[Json] = []
        for seat, name in seated.items():
            team = next((t for t in (teams.get(seat), teams.get(name)) if t is not None), usual)
            players.append({"name": name} | ({} if team is None else {"discs": team}))
        # A wired table's own seeds are secret, and would differ from run to run.
        seed = next(self._seeds) if seed is None else seed
        setup = {"game": game, "mode": mode, "seed": seed, "first": first, "options": options}
        self.send("start", players=players, **setup)

    def start_from_lobby(self, game: str, players: int = 2, mode: str | None = None) -> None:
        """By presses alone. The game and the mode go by their titles."""
        self._sim.start_from_lobby(game, players, mode)

    def send(self, do: str, **fields: object) -> None:
        """Any command. Raises the table's Refusal."""
        self._sim.rig.send(decode(encode({"do": do, **fields})))

    def press(self, *buttons: int | str, panel: str | None = None, hold: float = 0.08) -> None:
        """One after another, each held for so many seconds."""
        _must_be_seconds("hold", hold)
        self._check_buttons(buttons, panel)
        self._sim.press(*buttons, panel=panel, hold=hold)

    def press_looking(self, *buttons: int | str, panel: str | None = None) -> None:
        """Hold MOVE, press these, and let go: one seat's secret choice at a shared panel."""
        self._check_buttons(("move", *buttons), panel)
        self._sim.press_looking(*buttons, panel=panel)

    def touch(self, disc: str) -> None:
        """Touch its tile, which does what its number would. Raises the table's Refusal."""
        self._check_disc(disc)
        self._sim.touch(disc)

    def choose(self, *labels: str, seat: str | None = None) -> None:
        """Press the choice with each label, or whose label begins with those words.

        With a seat, pick it from that seat's own prompts, secret or not, as its phone would.
        """
        for label in labels:
            while not self._take_or_turn_the_page(label, seat):
                pass

    def undo(self) -> None:
        """Hold BACK."""
        self._sim.undo()

    def knock(self, *sensors: str, peak: int = 200, apart: float = 0.15) -> None:
        """Strike each piezo, or break each beam for a moment, so many seconds apart."""
        _must_be_seconds("apart", apart)
        self._check_readings(sensors, peak)
        self._sim.knock(*sensors, peak=peak, apart=apart)

    def sense(self, sensor: str, value: int) -> None:
        """One reading: 1 breaks a beam until 0 clears it."""
        self._check_readings([sensor], value)
        self._sim.sense(sensor, value)

    def place(self, piece: str, x: float, y: float) -> None:
        """Put down a disc, or a terrain sensor's block, in mm from the north-west corner."""
        size = self._sim.file.table
        if not (0 <= x <= size.width_mm and 0 <= y <= size.depth_mm):
            extent = f"{size.width_mm:g} by {size.depth_mm:g} mm"
            raise UsageError(f"({x}, {y}) is off the table, which is {extent}.")
        if self._tabletop is None:
            self._tabletop = self._sim.arena = self._sim.arena_spec.build(Random(0), 0)
        blocks, placed = self._sim.sensors.blocks, len(self._tabletop.blocks)
        if piece not in blocks:
            self._tabletop.place(piece, (x, y))
        elif piece in blocks[:placed]:
            raise UsageError(f"{quote(piece)} is on the tabletop already, and terrain stays put.")
        else:
            # The arena knows a block only by its place in this list.
            blocks.insert(placed, blocks.pop(blocks.index(piece)))
            self._tabletop.add_block(Vec2d(x, y), Vec2d(_BLOCK_MM, _BLOCK_MM) / 2)
        if self._sim.webcam:
            self._sim.observe_changes()

    def flick(self, disc: str, toward: str | tuple[float, float], slide: float) -> Json:
        """Flick at a disc or a point, hard enough to slide so many mm, and wait for the ruling.

        Gives what truly happened, as a `flick` command's `contacts` and `fell`.
        """
        for piece in (disc, toward):
            if isinstance(piece, str) and piece not in self._sim.arena.positions:
                advice = f"First call table.place({quote(piece)}, x, y)."
                if piece in self._sim.sensors.blocks:
                    advice = "Aim at a block by its (x, y)."
                raise UsageError(f"No disc {quote(piece)} is on the tabletop. {advice}")
        if not 0 < slide < math.inf:
            raise UsageError(f"slide is a distance in mm above 0, not {slide}.")
        truth = self._sim.flick(disc, toward, slide).as_flick("attack")
        return {"contacts": truth["contacts"], "fell": truth["fell"]}

    def unplug(self, node: str) -> None:
        """Its sensors and buttons do nothing until `plug_in`, and the table knows it."""
        self._connect(node, False)

    def plug_in(self, node: str) -> None:
        self._connect(node, True)

    def advance(self, seconds: float) -> None:
        """Let table time pass. It never passes otherwise, but for the time that actions take."""
        _must_be_seconds("advance", seconds)
        self._sim.advance(seconds)

    def settle(self) -> None:
        """Wait until an open flick is judged, and a question takes answers."""
        self._sim.settle()

    def screenshot(
        self,
        path: str | PathLike[str],
        *,
        size: tuple[int, int] = (1920, 1080),
        layout: Literal["wall", "facing"] = "wall",
    ) -> Path:
        """Save the overlay as a PNG. It needs no screen."""
        from dueltable_display.snapshot import save_png

        _must_know("layout", layout, ("wall", "facing"))
        (file := Path(path)).parent.mkdir(parents=True, exist_ok=True)
        save_png(self.state | {"warnings": self.warnings}, file, size=size, layout=layout)
        return file

    def _take_or_turn_the_page(self, label: str, seat: str | None) -> bool:
        """True once the choice itself is taken."""
        prompts = self._prompts_for(seat)
        offered = {choice["label"]: choice for prompt in prompts for choice in prompt["choices"]}
        meant = [label, *(text for text in offered if text.startswith((f"{label} ", f"{label}:")))]
        pages = _NEXT_PAGE if seat else (self._sim.page_towards(label), *_NEXT_PAGE)
        found = next((text for text in (*meant, *pages) if text in offered), None)
        if found is None:
            asked = " and ".join(f'"{prompt["text"]}"' for prompt in prompts)
            raise NoSuchChoice(f'{asked} offers no "{label}", only: {", ".join(offered)}.')
        if seat is None:
            self._sim.press(offered[found]["button"])
        else:
            self._sim.rig.send(offered[found]["command"] | {"seat": seat})
        if found not in meant and self._prompts_for(seat) == prompts:
            raise NoSuchChoice(f'Pressing "{found}" did nothing. Is the panel unplugged?')
        return found in meant

    def _prompts_for(self, seat: str | None) -> list[Json]:
        if seat is None:
            return [self.prompt]
        seen = self.view(seat)
        prompts = [*seen["prompts"], *seen.get("second_thoughts", ())]
        if own := [p for p in prompts if p["seat"] == seat or p.get("anyone") or not p["seat"]]:
            return own
        raise NoSuchChoice(f"Seat {seat} is not being asked anything.")

    def _check_disc(self, disc: str) -> None:
        players = self._sim.state["players"]
        _must_know("disc", disc, [each["id"] for p in players for each in p.get("discs", ())])

    def _check_buttons(self, buttons: Collection[int | str], panel: str | None) -> None:
        panels = {each.id: each.buttons or BUTTONS for each in self._sim.file.panels}
        panels[KEYBOARD] = BUTTONS
        if panel is not None:
            _must_know("panel", panel, panels)
        for button in buttons:
            _must_know("button", str(button), panels[panel or KEYBOARD])

    def _check_readings(self, sensors: Collection[str], value: int) -> None:
        for sensor in sensors:
            _must_know("sensor", sensor, [each.id for each in self._sim.file.sensors])
        if not (isinstance(value, int) and 0 <= value <= MAX_PEAK):
            raise UsageError(f"A reading is a whole number from 0 to {MAX_PEAK}, not {value!r}.")

    def _connect(self, node: str, plugged_in: bool) -> None:
        _must_know("node", node, [each.id for each in self._sim.file.nodes])
        self._backend.connect(node, plugged_in)


def _as_published(message: Json) -> Json:
    """Through JSON, so that a tuple is a list on either kind of table, and edits do no harm."""
    published: Json = json.loads(encode(message))
    return published


def _must_know(what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise UsageError(f"There is no {what} {quote(name)}. {suggest(str(name), known)}")


def _must_be_seconds(what: str, seconds: float) -> None:
    if not 0 <= seconds < math.inf:
        raise UsageError(f"{what} takes seconds from 0 up, not {seconds}.")
