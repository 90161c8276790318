"""Bots play one match through the whole stack, at full speed and with no window."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError
from dueltable.messages.wire import Json
from dueltable.sim.bots import MOST_TURNS
from dueltable.sim.demo.filmed_table import FilmedTable
from dueltable.sim.demo.opening import free_table
from dueltable.sim.noise import NOISES
from dueltable.sim.simulate import Plan

_AIMING_SECONDS = (2, 3)
_MID_MATCH_TURN = 7


def play(
    plan: Plan,
    broker: BrokerAddress | None,
    data: Path | None,
    screenshot: Path | None,
    tell: Callable[[Json], None],
) -> None:
    file = plan.table_file()
    with free_table(file, broker, data, stepped=True) as rig:
        table = FilmedTable(file, rig, NOISES[plan.noise], Random(plan.seed))
        bots = plan.prepare(table)
        bots.aiming = _AIMING_SECONDS

        def after_flick() -> None:
            nonlocal screenshot
            tell(table.state)
            under_way = table.state["turn"] and table.state["turn"]["disc"]
            if screenshot and (
                table.state["over"] or (under_way and bots.figures.turns >= _MID_MATCH_TURN)
            ):
                _save(table, screenshot)
                screenshot = None

        bots.after_flick = after_flick
        bots.play_match(plan.start_command(plan.seed))
        after_flick()
    if not bots.figures.finished:
        raise DuelTableError(f"The bots had not finished after {MOST_TURNS:,} turns.")


def _save(table: FilmedTable, path: Path) -> None:
    from dueltable.sim.demo.pane import TablePane
    from dueltable_display.snapshot import save_png

    table.refresh()
    table.picture.stop()
    save_png(table.state, path, side=TablePane(table.picture, lambda *_: None))
