"""A simulated camera: `render` a scene, then `read` or `observe` with the real vision code."""

from collections.abc import Iterable, Iterator
from random import Random

import cv2
import numpy as np

from dueltable.errors import DuelTableError
from dueltable.hardware.camera.lens import ZONES, Views
from dueltable.hardware.camera.observer import Observer
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.scene import SceneReader
from dueltable.messages.observations import Observation
from dueltable.sim.camera.renderer import Renderer
from dueltable.sim.camera.scene import IMAGE_QUALITIES, Scene
from dueltable.table_file.model import Lens, TableFile

UNSEEN_BOARD = "The simulated camera cannot make out the lens board. Give it more pixels."
_MOST_BOARD_VIEWS = 60
_BOARD_CLEARANCE_MM = 80


class SimCamera:
    """Making one takes seconds, most of them to measure the lens as its owner would."""

    def __init__(
        self,
        table: TableFile,
        noise: str,
        rng: Random,
        *,
        measure_lens: bool = True,
        top: int | None = None,
    ) -> None:
        cv2.setNumThreads(1)
        self.renderer = Renderer(table, IMAGE_QUALITIES[noise], rng, top)
        if measure_lens:
            table = table.with_lens(_measured_lens(self.renderer, table, rng))
        self.table = table
        self.reader = SceneReader(self.table)
        self._observer = Observer(self.table, self.reader)
        self.read(self.render(Scene()))

    def render(self, scene: Scene) -> Array:
        return self.renderer.render(scene)

    def read(self, frame: Array, began: float = 0, rested: float = 0) -> Observation:
        """One frame that is known to be still."""
        return self.reader.read(frame, began, rested)

    def observe(self, frames: Iterable[tuple[float, Array]]) -> list[Observation]:
        """Frames with their times, of which the vision code picks the still ones."""
        return [
            observation for t, frame in frames if (observation := self._observer.feed(frame, t))
        ]


def board_frames(renderer: Renderer, table: TableFile, rng: Random) -> Iterator[Array]:
    """An owner holds the lens board over each part of the table in turn, for two frames."""
    extent = np.array([table.table.width_mm, table.table.depth_mm])
    for view in range(_MOST_BOARD_VIEWS):
        zone = np.array(divmod(view % ZONES**2, ZONES)) + [rng.uniform(0.35, 0.65) for _ in "xy"]
        pixel = renderer.optics.project(zone / ZONES * extent)
        distance = renderer.optics.focal / renderer.optics.size[1] * rng.uniform(650, 850)
        distance = min(distance, -renderer.optics.position[2] - _BOARD_CLEARANCE_MM)
        degrees = (rng.uniform(-35, 35), rng.uniform(-35, 35), rng.uniform(-90, 90))
        yield from [renderer.render_board(pixel, distance, degrees)] * 2


def _measured_lens(renderer: Renderer, table: TableFile, rng: Random) -> Lens:
    width, depth = table.table.width_mm, table.table.depth_mm
    outline = renderer.optics.project([(0, 0), (width, 0), (width, depth), (0, depth)])
    views = Views(renderer.optics.size, outline, renderer.optics.focal)
    for frame in board_frames(renderer, table, rng):
        views.add_frame(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY))
        if not views.wanted:
            return views.measure().lens
    raise DuelTableError(UNSEEN_BOARD)
