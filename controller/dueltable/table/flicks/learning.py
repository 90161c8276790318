"""What each ruling, answer and correction teaches about the sensors."""

from collections.abc import Sequence
from dataclasses import replace

from dueltable.games.flicking import CRATE, TERRAIN
from dueltable.memo import last_result
from dueltable.messages.wire import Json
from dueltable.referee.calibration.rates import Calibration
from dueltable.referee.evidence import FlickEvidence
from dueltable.referee.impact.sensor_model import EDGES, SensorModel, sensor_model_of
from dueltable.referee.sounds import Sound, SoundKind, sounds_of
from dueltable.table.config import TableConfig
from dueltable.table.context import Context
from dueltable.table.flicks.terrain import blocks_in_play
from dueltable.table.state import Terrain

_BY_CHANCE = 0.002
"""A run of misses that is rarer than this is put down to a dead sensor."""
_LEAST_MISS_RATE, _MOST_MISS_RATE = 0.1, 0.3
_NONE_DOWN = frozenset[str]()
"""Empty sets can be different objects, which `last_result` would take for a change."""
_sounds_of = last_result(sounds_of)


def sensors_in_play(config: TableConfig, terrain: Terrain) -> dict[SoundKind, Sequence[str]]:
    return {**config.by_kind, "T": blocks_in_play(config, terrain)}


def sensor_model(ctx: Context) -> SensorModel:
    state = ctx.state
    return _sensor_model(state.calibration, ctx.config, state.terrain, state.down or _NONE_DOWN)


@last_result
def _sensor_model(
    rates: Calibration, config: TableConfig, terrain: Terrain, down: frozenset[str]
) -> SensorModel:
    return sensor_model_of(rates, sensors_in_play(config, terrain), down, terrain.unsensed)


def sounds_heard(ctx: Context, flick: FlickEvidence) -> list[Sound]:
    return _sounds_of(flick.knocks, ctx.state.calibration.crosstalk)


def learn(ctx: Context, flick: FlickEvidence, truth: Json, vague_kinds: frozenset[str]) -> None:
    """`truth` is the flick as it now stands in the match."""
    if flick.doubt or truth.get("stuck") or truth.get("toppled"):
        return
    state, sounds = ctx.state, sounds_heard(ctx, flick)
    kind = truth.get("kind") or flick.kind
    impacts: list[SoundKind] = [
        "T" if TERRAIN in pair else "C"
        for pair in truth.get("contacts", ())
        if not any(piece.startswith(CRATE) for piece in pair)
    ]
    impacts += ["F"] * len(truth.get("fell", ()))
    for impact in dict.fromkeys(impacts):
        _note_silence(ctx, impact, flick)

    rates = state.calibration
    if sounds:
        rates = replace(rates, undeclared=rates.undeclared.add(kind != flick.kind))
    # An undeclared flick is known only if it was heard, which would flatter the sensors, and an
    # answer about a move leaves out the impacts that did no harm.
    if (kind == flick.kind or flick.presses) and kind not in vague_kinds:
        if not impacts:
            rates = rates.after_nothing(
                [s for s in ctx.config.piezos if s not in state.down], sounds
            )
        elif len(impacts) == 1 and _all_listening(ctx, impacts[0]):
            sensors = sensors_in_play(ctx.config, state.terrain)[impacts[0]]
            listening = [s for s in sensors if s not in state.down]
            rates = rates.after_impact(impacts[0], listening, sounds)
    state.calibration = rates


def sensor_rang(ctx: Context, sensor: str) -> None:
    state = ctx.state
    if sensor in state.misses:
        state.misses = {other: n for other, n in state.misses.items() if other != sensor}
        state.dead = tuple(other for other in state.dead if other != sensor)


def _all_listening(ctx: Context, kind: SoundKind) -> bool:
    """Whether such an impact, wherever it was, had a working sensor to hear it."""
    sensors = sensors_in_play(ctx.config, ctx.state.terrain)[kind]
    if kind == "C":
        return True
    covered = not ctx.state.terrain.unsensed if kind == "T" else len(sensors) >= EDGES
    return covered and ctx.state.down.isdisjoint(sensors)


def _note_silence(ctx: Context, kind: SoundKind, flick: FlickEvidence) -> None:
    """Count a miss against each sensor that might have been the one to hear this impact."""
    state, sensors = ctx.state, sensors_in_play(ctx.config, ctx.state.terrain)[kind]
    rang = {knock.sensor for knock in flick.knocks}
    if not sensors or not _all_listening(ctx, kind) or (kind != "C" and rang.intersection(sensors)):
        return
    missed = min(max(1 - sensor_model(ctx).rates[kind].hears, _LEAST_MISS_RATE), _MOST_MISS_RATE)
    # The chance that a sound sensor sees one more miss before it next rings.
    innocent = missed if kind == "C" else missed / (missed + (1 - missed) / len(sensors))
    suspects = [sensor for sensor in sensors if sensor not in rang and sensor not in state.down]
    state.misses = {**state.misses, **{s: state.misses.get(s, 0) + 1 for s in suspects}}
    state.dead += tuple(s for s in suspects if innocent ** state.misses[s] < _BY_CHANCE)
