"""What the step needs to know of the table file."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal, Protocol, runtime_checkable

from pydantic import Field, InstanceOf

from dueltable.cards.rows import CardSet
from dueltable.messages.observations import Point
from dueltable.messages.readings import KEYBOARD
from dueltable.messages.wire import Json
from dueltable.referee.beams import Beam
from dueltable.referee.impact.outcomes import SURE
from dueltable.referee.sounds import KIND_BY_ROLE, SoundKind
from dueltable.referee.vision.lines import from_edges
from dueltable.table.house_rules import checked
from dueltable.table_file.model import Pitch, Role, TableFile

Shutdown = Literal["stop", "power-off"]


@runtime_checkable
class CardLibrary(Protocol):
    """Card files, since the step itself reads none."""

    def __call__(self, game_id: str, name: str) -> CardSet:
        """That game's cards from the file of that name. Raises SheetError."""

    def survey(self, game_id: str) -> Mapping[str, str | None]:
        """The files that seem to be that game's, each with why it cannot be offered, or None."""


@dataclass(frozen=True)
class CameraConfig:
    """The table as its camera knows it."""

    size: Point
    disc_mm: float
    undeclared_is_move: bool
    pitch: Pitch
    round: bool = False
    tracking: bool = False

    @classmethod
    def of(cls, table: TableFile) -> "CameraConfig | None":
        if (camera := table.camera) is None:
            return None
        size = table.table.width_mm, table.table.depth_mm
        is_move, is_round = camera.undeclared == "move", table.table.shape == "round"
        return cls(size, camera.disc_mm, is_move, table.pitch, is_round, camera.tracking)

    def from_the_edge(self, place: Point) -> float:
        if self.round:
            return self.size[0] / 2 - math.dist(place, (self.size[0] / 2, self.size[1] / 2))
        return min(from_edges(place, self.size).values())


@dataclass(frozen=True)
class TableConfig:
    roles: Mapping[str, Role]
    by_kind: Mapping[SoundKind, tuple[str, ...]]
    bridged: tuple[str, ...]
    """The sensors that the bridge reads."""
    panel_seats: Mapping[str, str | None]
    settle: float
    lobby: bool = True
    sure: float = SURE
    """The referee rules at this chance, and asks below it."""
    beams: Mapping[str, Beam] = field(default_factory=dict)
    camera: CameraConfig | None = None
    # The referee has no use for these, so its trail leaves them out.
    card_library: Annotated[InstanceOf[CardLibrary] | None, Field(exclude=True)] = field(
        default=None, compare=False
    )
    default_cards: Annotated[Mapping[str, str], Field(exclude=True)] = field(
        default_factory=dict, compare=False
    )
    house_rules: Annotated[Mapping[str, Json], Field(exclude=True)] = field(
        default_factory=dict, compare=False
    )
    sensor_seats: Annotated[Mapping[str, str], Field(exclude=True)] = field(
        default_factory=dict, compare=False
    )
    shutdown: Annotated[Shutdown | None, Field(exclude=True)] = field(default=None, compare=False)
    """What shutting down does. With None, no service stands behind the Table menu."""

    @classmethod
    def of(
        cls, table: TableFile, *, lobby: bool = True, card_library: CardLibrary | None = None
    ) -> "TableConfig":
        return cls(
            {sensor.id: sensor.role for sensor in table.sensors},
            {
                kind: tuple(sensor.id for sensor in table.sensors if sensor.role == role)
                for role, kind in KIND_BY_ROLE.items()
            },
            tuple(sensor.id for sensor in table.sensors if not sensor.mqtt),
            {KEYBOARD: None} | {panel.id: panel.seat for panel in table.panels},
            table.table.settle_ms / 1000,
            lobby,
            beams={
                sensor.id: Beam(sensor.role, sensor.seat, sensor.gate)
                for sensor in table.sensors
                if sensor.role in ("goal", "gate")
            },
            camera=CameraConfig.of(table),
            card_library=card_library,
            default_cards=table.cards,
            house_rules=checked(table.house_rules),
            sensor_seats={sensor.id: sensor.seat for sensor in table.sensors if sensor.seat},
        )

    @property
    def piezos(self) -> list[str]:
        """The sensors that the referee listens to."""
        return [sensor for sensors in self.by_kind.values() for sensor in sensors]
