"""A webcam whose observations come from rendered video, through the real tracker."""

from random import Random

from dueltable.hardware.tracker.observer import TrackingObserver
from dueltable.messages.observations import Observation
from dueltable.sim.camera.video import VideoRenderer
from dueltable.sim.webcam.clips import FPS, Clip, Moment
from dueltable.table_file.model import Camera, TableFile

_DRAGGED_WITHIN_PX = 1.5
_STILL_SECONDS = 1.0


class VideoObserver:
    def __init__(self, table: TableFile, noise: str, rng: Random) -> None:
        self.renderer = VideoRenderer(table, noise, rng)
        width, height = self.renderer.optics.size
        corners = [
            [rng.gauss(x, _DRAGGED_WITHIN_PX) / width, rng.gauss(y, _DRAGGED_WITHIN_PX) / height]
            for x, y in (self.renderer.corners + 0.5).tolist()
        ]
        camera = (table.camera or Camera()).model_copy(update={"corners": corners})
        self._observer = TrackingObserver(table.model_copy(update={"camera": camera}))
        self._moment, self._still_for = Moment({}), 0.0

    @property
    def busy(self) -> bool:
        return self._still_for < _STILL_SECONDS or self._observer.stirring

    def feed(self, clip: Clip, into: float, t: float) -> Observation | None:
        was, self._moment = self._moment, clip.at(into)
        self._still_for = (self._still_for + 1 / FPS) * (was == self._moment)
        return self._observer.feed(self.renderer.render(clip, into, t), t)
