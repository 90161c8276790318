"""What reached the referee and what came of it, so that a match can be judged again.

Times are on the table's clock. The trace does not depend on which button held which answer, nor
on the heartbeats, so a referee with other settings can follow it.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from dueltable.messages.observations import Seconds
from dueltable.messages.wire import Json
from dueltable.referee.calibration.rates import Calibration
from dueltable.referee.evidence import FlickEvidence
from dueltable.referee.impact.outcomes import Ending
from dueltable.referee.sounds import Knock
from dueltable.table.config import TableConfig
from dueltable.table.flick_machine import Window
from dueltable.table.state import TableState, Terrain

WindowInputKind = Literal["knock", "touch", "press", "hit", "quiet"]


@dataclass(frozen=True, slots=True)
class WindowInput:
    """A sensor rang, a button moved, or a press or the quiet closed the window.

    With a `hit`, the players told the flick themselves, so the referee gave no verdict.
    """

    kind: WindowInputKind
    now: Seconds
    heard_to: float
    lost_at: float
    due: float | None = None
    """When the open window would have closed by itself."""
    down: tuple[str, ...] | None = None
    t: Seconds | None = None
    sensor: str | None = None
    peak: Annotated[float, Field(ge=0, le=1e6)] | None = None


@dataclass(frozen=True, slots=True)
class CameraFlick:
    """On a camera table: a flick, as it was put before the referee."""

    kind: Literal["seen"]
    now: Seconds
    flick: FlickEvidence
    ending: Ending
    down: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class Verdict:
    kind: Literal["ruled", "asked"]
    now: Seconds
    knocks: tuple[Knock, ...]
    flick: Json | None = None
    """The ruling, or the likeliest answer."""


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """All that the next verdict rests on. Calibration and config are left out while unchanged."""

    kind: Literal["standing"]
    head: int
    asking: bool
    tally_chosen: bool
    window: Window
    terrain: Terrain
    calibration: Calibration | None = None
    config: Annotated[TableConfig | None, Field(alias="layout")] = None
    camera: Literal[True] | None = None
    """The camera closes the windows, so the window's inputs do not."""


TraceEntry = Annotated[
    WindowInput | CameraFlick | Verdict | Checkpoint, Field(discriminator="kind")
]


def window_input(
    config: TableConfig,
    state: TableState,
    kind: WindowInputKind,
    t: float | None = None,
    sensor: str | None = None,
    peak: float | None = None,
) -> WindowInput:
    window = state.flicks.window
    due = window.end + config.settle if window.knocks else None
    down = tuple(sorted(state.down)) or None
    return WindowInput(
        kind, state.now, state.heard_until, window.lost_at, due, down, t, sensor, peak
    )


def checkpoint(
    config: TableConfig, state: TableState, before: TableState, afresh: bool
) -> list[TraceEntry]:
    """Nothing, if the grounds for a verdict are as they were."""
    whole = afresh or (state.match and state.match.id) != (before.match and before.match.id)
    learnt = state.calibration is not before.calibration
    if state.head is None or not (whole or learnt or _grounds(state) != _grounds(before)):
        return []
    return [
        Checkpoint(
            "standing",
            state.head.number,
            bool(state.flicks.pending or state.flicks.entry or state.amendment),
            state.tally_chosen,
            state.flicks.window,
            state.terrain,
            state.calibration if whole or learnt else None,
            config if whole else None,
            True if state.tier == "camera" else None,
        )
    ]


def _grounds(state: TableState) -> tuple[object, ...]:
    faulty = {sensor for cursor in state.cursors for sensor in cursor.faulty}
    asked = (
        state.flicks.pending,
        state.flicks.entry,
        state.amendment is None,
        state.flicks.window.declared_at,
    )
    return state.head, asked, state.terrain, state.tally_chosen, faulty, state.tier == "camera"
