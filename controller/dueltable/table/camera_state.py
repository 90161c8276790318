"""What the table keeps of the camera's observations from one flick to the next."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from dueltable.messages.observations import Condition, Observation, Point
from dueltable.referee.vision.positions import STILL_MM, Positions
from dueltable.table.config import CameraConfig
from dueltable.table.flick_machine import NEVER


@dataclass(frozen=True, slots=True)
class DeferredPress:
    """MOVE, ATTACK or OK, put off until the camera has seen the flick before it."""

    kind: str | None
    """What it declares. None is OK."""
    t: float


@dataclass(frozen=True, slots=True)
class Tracked:
    """What the table knows of one of the camera's tracks."""

    at: Point
    look: str = ""
    name: str | None = None
    """A character's name, or a piece's id. None until it is known, and "" if it is no piece."""


@dataclass(frozen=True, slots=True)
class CameraState:
    condition: Condition | None = None
    """None until the camera has reported."""
    positions: Annotated[Positions, Field(alias="lay")] = field(default_factory=Positions)
    observation: Annotated[Observation | None, Field(alias="sight")] = None
    """The latest, with its times on the table's clock."""
    due: float | None = None
    """When that observation is to be judged. None once `positions` has taken it in."""
    patient_until: float = NEVER
    """Until then, an unclear observation may be bettered by the next."""
    pressed: DeferredPress | None = None
    returning: tuple[str, ...] = ()
    """Discs that fell, until the first flick after they are back."""

    def astray(self, camera: CameraConfig, return_mm: float | None) -> dict[str, float]:
        """Those that were put back too far in, and how far from the nearest edge they are."""
        if return_mm is None:
            return {}
        places = self.positions.places
        back = {disc: places[disc] for disc in self.returning if disc in places}
        gaps = {disc: camera.from_the_edge(at) - camera.disc_mm / 2 for disc, at in back.items()}
        return {disc: gap for disc, gap in gaps.items() if gap > return_mm + STILL_MM}
