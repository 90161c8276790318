"""The demo of a game without flicks: the real broker and journal, and the table's own bots."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError
from dueltable.messages.wire import Json
from dueltable.sim.demo.opening import free_table
from dueltable.sim.demo.phones import Phones, serving_phones
from dueltable.sim.fake_node import BEAT_SECONDS
from dueltable.sim.flickless import MOST_STEPS
from dueltable.sim.simulate import Plan
from dueltable.sim.wired_rig import WiredRig
from dueltable.table_file.loader import parse_table


@contextlib.contextmanager
def _started(
    plan: Plan, broker: BrokerAddress | None, data: Path | None, *, people: int, stepped: bool
) -> Iterator[tuple[WiredRig, str]]:
    """The rig with its match begun, and the table's id."""
    file = plan.table_file() if plan.table else parse_table('[table]\nid = "demo"')
    with free_table(file, broker, data, stepped=stepped) as rig:
        if data is None:
            # The bots' chance comes from the salt. A journal that is kept keeps its own.
            journalled = rig.simulated.stack.daemon.journalled
            rig.call(lambda: setattr(journalled.state, "salt", str(plan.seed)))
        start = plan.start_command(plan.seed, people)
        players = [p | {"bot": place >= people} for place, p in enumerate(start["players"])]
        rig.send(start | {"players": players})
        yield rig, file.table.id


def play_in_window(
    plan: Plan,
    broker: BrokerAddress | None,
    data: Path | None,
    *,
    watch: bool,
    size: tuple[int, int] | None,
    sound: bool,
    phones: Phones | None = None,
) -> None:
    from dueltable_display import app

    with (
        _started(plan, broker, data, people=0 if watch else 1, stepped=False) as (rig, table_id),
        serving_phones(rig, table_id, phones),
    ):
        app.run(rig.simulated.stack.broker, table_id, size=size, sound=sound)


def play_unattended(
    plan: Plan,
    broker: BrokerAddress | None,
    data: Path | None,
    screenshot: Path | None,
    tell: Callable[[Json], None],
) -> None:
    with _started(plan, broker, data, people=0, stepped=True) as (rig, _):
        journalled, seen = rig.simulated.stack.daemon.journalled, [rig.state]
        tell(rig.state)
        reveals = []
        while not rig.state["over"]:
            if rig.state["paused"] or len(seen) > MOST_STEPS:
                raise DuelTableError("The bots could not finish the match.")
            rig.advance(BEAT_SECONDS)
            if rig.state["seq"] != seen[-1]["seq"]:
                seen.append(rig.state)
                tell(rig.state)
                if (
                    journalled.state.head
                    and journalled.state.head.revealed
                    and not rig.state["over"]
                ):
                    reveals.append(rig.state)
    if screenshot:
        from dueltable_display.snapshot import save_png

        moments = reveals or seen
        save_png(moments[len(moments) // 2], screenshot)
