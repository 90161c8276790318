"""A table's state as it comes back after a restart, with no journal."""

from dueltable.storage import serialization


def restored(state):
    steps = sorted(serialization.reachable_steps(state), key=lambda step: step.number)
    rows = list(map(serialization.step_row, steps))
    parts = dict(serialization.changed_parts(state, None))
    return serialization.restore_state(
        parts, lambda match, _: [r for r in rows if r.match == match]
    )
