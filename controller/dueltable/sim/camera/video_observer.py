"""A webcam whose observations come from rendered video, through the real tracker."""

from random import Random

from dueltable.hardware.tracker.observer import TrackingObserver
from dueltable.messages.observations import Observation
from dueltable.sim.camera.video import VideoRenderer
from dueltable.sim.webcam.clips import Clip
from dueltable.table_file.model import Camera, TableFile

_DRAGGED_WITHIN_PX = 1.5


class VideoObserver:
    busy = True
    """The tracker is always given its full time."""

    def __init__(self, table: TableFile, noise: str, rng: Random) -> None:
        self.renderer = VideoRenderer(table, noise, rng)
        width, height = self.renderer.optics.size
        corners = [
            [rng.gauss(x, _DRAGGED_WITHIN_PX) / width, rng.gauss(y, _DRAGGED_WITHIN_PX) / height]
            for x, y in (self.renderer.corners + 0.5).tolist()
        ]
        camera = (table.camera or Camera()).model_copy(update={"corners": corners})
        self._observer = TrackingObserver(table.model_copy(update={"camera": camera}))

    def feed(self, clip: Clip, into: float, t: float) -> Observation | None:
        return self._observer.feed(self.renderer.render(clip, into, t), t)
