"""All that the sensors, the camera and the players told of one flick."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from dueltable.messages.observations import Point, TrackedFlick
from dueltable.messages.wire import Json
from dueltable.referee.sounds import BEAM, Knock
from dueltable.referee.vision.displacements import Displacements


@dataclass(frozen=True, slots=True)
class Press:
    """A player says that a disc was hit, or reports another fact of the flick."""

    by: str
    """The panel or the seat."""
    disc: str | None = None
    facts: Json | None = None


@dataclass(frozen=True, slots=True)
class FlickEvidence:
    knocks: tuple[Knock, ...]
    kind: str | None = None
    """What the players declared, if the game has not been told yet."""
    doubt: str | None = None
    """Why it must be asked about, however clear it sounds."""
    fetching: Annotated[bool, Field(alias="fishing")] = False
    """Only trays rang that already hold a disc, which someone may be fetching."""
    again: bool = False
    """It had been settled, and that was undone."""
    after_ok: bool = False
    seen: Displacements | None = None
    paths: Mapping[str, tuple[Point, ...]] | None = None
    """How each piece went, if the camera ruled on it."""
    tracked: TrackedFlick | None = None
    presses: tuple[Press, ...] = ()
    ruled: Json | None = None
    """What the referee made of it before anyone pressed."""

    @property
    def beams_broken(self) -> list[str]:
        return [knock.sensor for knock in self.knocks if knock.kind == BEAM]
