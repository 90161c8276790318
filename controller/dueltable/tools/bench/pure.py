"""Measures what needs no other process: the rules and the simulator, in CPU time."""

import time
from random import Random

from dueltable.games.setup import Setup
from dueltable.messages.wire import Json
from dueltable.sim.noise import NOISES
from dueltable.sim.rig import VirtualRig
from dueltable.sim.simulate import Plan, simulate
from dueltable.sim.table import SimTable
from dueltable.sim.truth import RULES


def classic_script() -> list[Json]:
    """One whole match, as bots play it on the simulated table."""
    plan = Plan(seed=7)
    rig = VirtualRig(file := plan.table_file())
    bots = plan.prepare(SimTable(file, rig, NOISES[plan.noise], Random(plan.seed)))
    bots.play_match(plan.start_command(plan.seed))
    assert rig.table_state.head is not None
    return [step.command for step in rig.table_state.head.lineage()][::-1]


def applies_per_second(seconds: float) -> int:
    start, *commands = classic_script()
    opening = RULES.start(Setup.model_validate(start))[0]
    began, applied = time.process_time(), 0
    while (spent := time.process_time() - began) < seconds:
        match = opening
        for command in commands:
            match = RULES.apply(match, command)[0]
        applied += len(commands)
    return round(applied / spent)


def flicks_per_second(flicks: int) -> int:
    """With the practice flicks' time counted, but not their number."""
    began = time.process_time()
    simulate(Plan(seed=7), None, flicks)
    return round(flicks / (time.process_time() - began))
