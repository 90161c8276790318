"""What the players should know of the table's condition."""

from dueltable.table.context import Context
from dueltable.table.flicks import learning, measurements
from dueltable.table.match import dropped_presses, time_limit, timeline
from dueltable.table.prompts import phones
from dueltable.table.state import TableState


def _journal_warnings(state: TableState) -> list[str]:
    warnings = [state.recovery] if state.recovery else []
    if (loss := state.loss) and loss.text not in warnings:
        steps = state.head.lineage() if state.head else None
        if steps is None or any(step.number <= loss.steps_made + 1 for step in steps):
            warnings.insert(0, loss.text)
    return warnings


def warnings_of(ctx: Context) -> tuple[str, ...]:
    state = ctx.state
    warnings = _journal_warnings(state)
    if state.head and state.head.last_round is not None and state.unfinished:
        warnings.append(time_limit.WARNING)
    if state.reveal_undone and state.unfinished:
        warnings.append(timeline.REVEAL_UNDONE)
    warnings += dropped_presses.warnings(state) + phones.warnings(ctx)
    warnings += [
        f'Sensor "{sensor}" has never been heard. Trigger it once to check it.'
        for sensor in ctx.config.roles
        if sensor not in ctx.config.bridged and sensor not in state.sensors_heard
    ]
    warnings += measurements.warnings(ctx)
    if ctx.flick_game() and ctx.config.piezos and not state.tally_chosen:
        warnings += [
            f'Sensor "{sensor}" seems dead, and is set aside. Tap it to try it.'
            for sensor in state.dead
            if sensor in ctx.config.roles
        ]
        if not ctx.source.detects_flicks:
            warnings.append("No sensor is working: press each disc that is hit.")
        elif not ctx.source.sees_pieces and not learning.sensor_model(ctx).hears_clacks:
            warnings.append("The table may not hear discs collide: declare every flick.")
    return tuple(warnings)
