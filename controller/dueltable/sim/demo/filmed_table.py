"""A simulated table that keeps a picture of itself up to date."""

from collections.abc import Iterable
from random import Random

from pymunk import Vec2d

from dueltable.sim.demo.picture import TablePicture
from dueltable.sim.motion import Motion
from dueltable.sim.noise import Noise
from dueltable.sim.rig import Rig
from dueltable.sim.sensors import Ring
from dueltable.sim.table import SimTable
from dueltable.table_file.model import TableFile


class FilmedTable(SimTable):
    films = True

    def __init__(self, file: TableFile, rig: Rig, noise: Noise, rng: Random) -> None:
        super().__init__(file, rig, noise, rng)
        size, sensors = Vec2d(file.table.width_mm, file.table.depth_mm), self.sensors
        self.picture = TablePicture(
            size, sensors.surface, sensors.blocks, sensors.trays, self.arena.is_round
        )

    def refresh(self) -> None:
        turn, picture = self.state.get("turn"), self.picture
        players = self.state.get("players", ())
        picture.teams = tuple((p["seat"], p["team"]) for p in players if p.get("team"))
        acting = turn["disc"] if turn else None
        if (acting, self.arena.positions) != (picture.acting, picture.at_rest):
            picture.acting, picture.beams = acting, self.sensors.beams
            picture.show(self.arena)

    def observe_changes(self) -> None:
        if self.webcam and self.arena.positions.keys() - self.webcam.hands.now.pieces.keys():
            self.refresh()
        super().observe_changes()

    def launch(self, disc: str, velocity: Vec2d) -> Motion:
        self.refresh()
        return super().launch(disc, velocity)

    def play_out(self, motion: Motion, rings: Iterable[Ring]) -> None:
        self.picture.roll(motion)
        self.picture.show(self.arena)
        self.picture.caption = f"What really happened: {_in_words(motion)}"
        super().play_out(motion, rings)

    def sense(self, sensor: str, value: int) -> None:
        self.picture.light(sensor)
        super().sense(sensor, value)


def _in_words(motion: Motion) -> str:
    hits = [
        f"{impact.disc} hit a block"
        if isinstance(impact.other, int)
        else f"{impact.disc} met {impact.other}"
        for impact in motion.impacts
    ]
    falls = [f"{fall.disc} fell" for fall in motion.falls]
    return ", ".join(dict.fromkeys(hits + falls)) or "nothing was touched"
