"""Bots play through the real referee and rules, in virtual time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from dueltable.cards.library import FolderLibrary, default_sets
from dueltable.errors import Refusal, UsageError
from dueltable.games.registry import DEFAULT_GAME, find_game
from dueltable.games.setup import SEATS
from dueltable.hardware.camera.extra import require_camera
from dueltable.messages.wire import Json
from dueltable.package_data import shipped
from dueltable.sim import practice
from dueltable.sim.arena import RADIUS, ArenaSpec
from dueltable.sim.bots import Bots, Habit
from dueltable.sim.noise import NOISES
from dueltable.sim.pitches.marks import marks_of
from dueltable.sim.rig import VirtualRig
from dueltable.sim.table import SimTable
from dueltable.storage.data_folder import data_folder
from dueltable.table.config import TableConfig
from dueltable.table_file.loader import load_table
from dueltable.table_file.model import Camera, Sensor, TableFile

WEBCAM, WITH_PIEZOS = "webcam", "webcam+piezos"
_MOST_BEAMS = 8


@dataclass(frozen=True)
class Plan:
    """What to simulate."""

    seed: int
    game: str = DEFAULT_GAME
    mode: str | None = None
    players: int = 2
    options: Json = field(default_factory=dict)
    table: Path | None = None
    sensors: str | None = None
    noise: str = "typical"
    declare: Habit = "needed"
    calibrated: bool = True
    frames: bool = False
    touch: bool = False

    def table_file(self) -> TableFile:
        file = load_table(self.table or shipped("config/simulated.toml"))
        if self.table and file.cards:
            card_library = FolderLibrary(self.table.parent, data_folder(None))
            sets = default_sets(file.cards, card_library, str(self.table))
            file = file.model_copy(
                update={"cards": {g: str(card_library.find(file.cards[g])) for g in sets}}
            )
        if self.table is None:
            file = file.model_copy(update={"sensors": [*file.sensors, *self._beams()]})
        if self.sensors == "panels":
            return file.model_copy(update={"sensors": [], "camera": None})
        if self.sensors in ("impact", WITH_PIEZOS) and not TableConfig.of(file).piezos:
            raise UsageError(f"{self.table}: has no sensors, so it cannot play the impact tier.")
        if self.sensors == WEBCAM:
            file = file.model_copy(update={"sensors": []})
        if self.sensors in ("camera", WEBCAM, WITH_PIEZOS) or (file.camera and not self.sensors):
            return self._with_a_camera(file)
        return file.model_copy(update={"camera": None})

    def _with_a_camera(self, file: TableFile) -> TableFile:
        """The pieces and the lines are the simulator's own, whatever the file says of them."""
        camera = file.camera or Camera()
        tracking = self.sensors != "camera" if self.sensors else camera.tracking
        camera = camera.model_copy(
            update={"disc_mm": 2 * RADIUS, "lens": None, "tracking": tracking}
        )
        marks = file.pitch
        if self.game == DEFAULT_GAME:
            rig = VirtualRig(TableFile())
            rig.send(self.start_command(0))
            assert rig.table_state.head is not None
            arena_spec = ArenaSpec(file.table.width_mm, file.table.depth_mm, 0)
            marks = marks_of(rig.table_state.head.game_state, arena_spec)
        return file.model_copy(update={"camera": camera, "pitch": marks})

    def _beams(self) -> list[Sensor]:
        """What an owner would add to the simulated table for this mode."""
        if self.mode == "soccer":
            sides = (("A", "south"), ("B", "north"))
            return [Sensor(id=f"goal-{n}", role="goal", node=n, pin=0, seat=s) for s, n in sides]
        gates = self.options.get("gates", 4) if self.mode in ("racing", "team-racing") else 0
        return [
            Sensor(id=f"gate-{n}", role="gate", node=("south", "north")[n % 2], pin=n // 2, gate=n)
            for n in range(gates if type(gates) is int and gates <= _MOST_BEAMS else 0)
        ]

    def start_command(self, seed: int, people: int | None = None) -> Json:
        """With `people`, that many seats are theirs and the rest are marked as bots."""
        players = [
            {"name": f"Player {seat}"}
            if people and index < people
            else {"name": f"Bot {seat}", "bot": bool(people)}
            for index, seat in enumerate(SEATS[: self.players])
        ]
        fields = {"game": self.game, "mode": self.mode, "options": self.options}
        with_cards = self.options.get("items") or "cards" in self.options
        if self.game == DEFAULT_GAME and self.mode in (None, "classic") and not with_cards:
            fields["options"] = {"draft": "plain"} | self.options
        return {"do": "start", **fields, "seed": seed, "players": players}

    def check(self) -> None:
        try:
            if find_game(self.game).id != DEFAULT_GAME:
                raise UsageError(f"The simulator has no bots for {self.game}.")
            VirtualRig(TableFile()).send(self.start_command(0))
        except Refusal as refusal:
            raise UsageError(refusal.message) from None

    def prepare(self, table: SimTable) -> Bots:
        if self.frames:
            if table.overhead is None:
                raise UsageError(
                    "--frames needs a camera: add --sensors camera or --sensors webcam."
                )
            require_camera()
            from dueltable.sim.camera.rendered_overhead import RenderedOverhead
            from dueltable.sim.camera.video_observer import VideoObserver

            if table.webcam:
                table.webcam.observer = VideoObserver(table.file, self.noise, table.rng)
            else:
                table.overhead = RenderedOverhead(
                    table.file, table.sensors.blocks, self.noise, table.rng
                )
        if self.calibrated and TableConfig.of(table.file).piezos:
            practice.calibrate(table)
        table.has_touch = self.touch
        return Bots(table, self.declare)


def simulate(
    plan: Plan,
    matches: int | None,
    flicks: int | None,
    progress: Callable[[int], None] = lambda _: None,
) -> Json:
    """Until so many matches or flicks have been played; `progress` is told how many."""
    plan.check()
    file, rng = plan.table_file(), Random(plan.seed)
    table = SimTable(file, VirtualRig(file), NOISES[plan.noise], rng)
    bots = plan.prepare(table)
    figures = bots.figures

    def done() -> int:
        return figures.matches if flicks is None else len(figures.flicks)

    while done() < (flicks or matches or 1):
        bots.play_match(plan.start_command(rng.getrandbits(64)))
        progress(done())
    webcam = WITH_PIEZOS if TableConfig.of(file).piezos else WEBCAM
    settings = {
        "game": plan.game,
        "mode": table.state["mode"],
        "players": plan.players,
        "sensors": webcam if table.webcam else table.state["tier"],
        **({"frames": True} if plan.frames else {}),
        "noise": plan.noise,
        "declare": plan.declare,
        "input": "touch" if plan.touch else "panel",
        "seed": plan.seed,
        "simulated": True,
    }
    return settings | figures.report(flicks)
