"""Tells a game that has `sensed` of each sensor's trigger, and plays the command that it gives."""

from dueltable.errors import Refusal
from dueltable.games.protocol import Trigger
from dueltable.table.context import Context
from dueltable.table.match import timeline


def pass_on(ctx: Context, sensor: str, t: float, value: float) -> None:
    state, config = ctx.state, ctx.config
    sensed = getattr(state.match and state.match.game, "sensed", None)
    if sensed is None or not state.unfinished:
        return
    last = state.triggered.get(sensor)
    state.triggered = {**state.triggered, sensor: t}
    # A ball that rattles in a goal is one goal, and a game has no clock to tell that by.
    if last is not None and abs(t - last) < config.settle:
        return
    trigger = Trigger(sensor, config.roles[sensor], config.sensor_seats.get(sensor), value)
    try:
        if (command := sensed(ctx.current()[1].game_state, trigger)) is not None:
            timeline.play(ctx, command)
    except Refusal as refusal:
        ctx.notice(refusal.message)
