"""Chooses the evidence source, and hands it the knocks and the passing time."""

from collections.abc import Mapping

from dueltable.messages.observations import CAMERA, Observation
from dueltable.referee.beams import Beam, matters
from dueltable.referee.sounds import BEAM, KIND_BY_ROLE, Knock
from dueltable.table.context import Context, EvidenceSource
from dueltable.table.flicks import declarations, entries, learning, terrain
from dueltable.table.flicks.camera_source import CameraSource, release_press
from dueltable.table.flicks.impact_source import ButtonSource, ImpactSource
from dueltable.table.state import Tier
from dueltable.table.trace import window_input

SOURCES: Mapping[Tier, EvidenceSource] = {
    "panels": ButtonSource(),
    "impact": ImpactSource(),
    "camera": CameraSource(),
}


def tier_of(ctx: Context) -> Tier:
    """The best source that works now."""
    state = ctx.state
    if state.tally_chosen:
        return "panels"
    if ctx.config.camera and state.camera.condition == "ok" and CAMERA not in state.down:
        return "camera"
    return "impact" if set(ctx.config.piezos) - state.down else "panels"


def observe(ctx: Context, observation: Observation, t: float) -> None:
    for source in SOURCES.values():
        source.observe(ctx, observation, t)


def knock(ctx: Context, sensor: str, t: float, peak: float) -> None:
    state, kind = ctx.state, KIND_BY_ROLE.get(ctx.config.roles[sensor])
    ctx.trace.append(window_input(ctx.config, state, "knock", t, sensor, peak))
    learning.sensor_rang(ctx, sensor)
    beam = ctx.config.beams.get(sensor)
    if state.tally_chosen or not (kind or (beam and _matters(ctx, beam))):
        return
    heard = Knock(sensor, kind or BEAM, t, peak)
    if state.terrain.tapped is not None:
        if kind == "T":
            terrain.tap(ctx, sensor)
    elif not state.flicks.window.is_thump(heard):
        ctx.source.hear(ctx, heard)


def _matters(ctx: Context, beam: Beam) -> bool:
    turn = ctx.active_turn()
    return matters(beam, turn) if turn else ctx.source.sees_pieces


def time_passes(ctx: Context) -> None:
    entries.time_passes(ctx)
    declarations.time_passes(ctx)
    # The camera may have failed since it took the press.
    release_press(ctx)
    ctx.source.time_passes(ctx)
