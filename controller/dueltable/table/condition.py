"""How flicks can be judged now, and what the players should know about that."""

from dueltable.table import (
    dropped_presses,
    learning,
    phones,
    surveying,
    time_up,
    timeline,
    watching,
)
from dueltable.table.state import TableState, Tier
from dueltable.table.work import Work


def tier_of(work: Work) -> Tier:
    if watching.is_seeing(work) and not work.state.tally_chosen:
        return "camera"
    working = set(work.layout.ears) - work.state.down
    return "impact" if working and not work.state.tally_chosen else "panels"


def _journal_warnings(state: TableState) -> list[str]:
    warnings = [state.recovery] if state.recovery else []
    if (loss := state.loss) and loss.text not in warnings:
        steps = state.head.lineage() if state.head else None
        if steps is None or any(step.number <= loss.steps_made + 1 for step in steps):
            warnings.insert(0, loss.text)
    return warnings


def warnings_of(work: Work) -> tuple[str, ...]:
    state = work.state
    warnings = _journal_warnings(state)
    if state.head and state.head.last_round is not None and state.unfinished:
        warnings.append(time_up.WARNING)
    if state.reveal_undone and state.unfinished:
        warnings.append(timeline.REVEAL_UNDONE)
    warnings += dropped_presses.warnings(state) + phones.warnings(work)
    warnings += [
        f'Sensor "{sensor}" has never been heard. Trigger it once to check it.'
        for sensor in work.layout.roles
        if sensor not in work.layout.bridged and sensor not in state.sensors_heard
    ]
    warnings += surveying.warnings(work)
    if work.flick_game() and work.layout.ears and not state.tally_chosen:
        warnings += [
            f'Sensor "{sensor}" seems dead, and is set aside. Tap it to try it.'
            for sensor in state.dead
            if sensor in work.layout.roles
        ]
        if state.tier == "panels":
            warnings.append("No sensor is working: tally the damage by hand.")
        elif state.tier == "impact" and not learning.hearing(work).hears_clacks:
            warnings.append("The table may not hear discs collide: declare every flick.")
    return tuple(warnings)
