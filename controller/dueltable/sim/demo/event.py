"""An event on simulated tables: the real hub, broker and journals, with bots for people."""

import asyncio
import contextlib
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice, product, takewhile
from operator import is_not
from pathlib import Path
from random import Random

from dueltable.bus.address import BrokerAddress
from dueltable.bus.broker import embedded_broker
from dueltable.cards.library import PathLibrary
from dueltable.errors import Refusal, UsageError
from dueltable.messages.wire import Json, decode, encode
from dueltable.services.bridge.service import Hardware
from dueltable.services.hub import progress
from dueltable.services.hub.actions import act
from dueltable.services.hub.actions.base import ChoosesRules
from dueltable.services.hub.event_state import EventState, Header
from dueltable.services.hub.formats.standings import standings
from dueltable.services.hub.service import Hub
from dueltable.services.hub.serving import running_hub
from dueltable.services.runner.stack import Stack, running_stack
from dueltable.services.web.address import WebAddress
from dueltable.sim.event_players import EventPlayers
from dueltable.sim.noise import NOISES
from dueltable.sim.rig import VirtualRig
from dueltable.sim.simulate import Plan
from dueltable.sim.simulated_stack import SimulatedStack
from dueltable.sim.table import SimTable
from dueltable.storage.data_folder import TableFiles, data_folder

_NAMES = (
    "Ana Bo Cleo Dev Edie Femi Gus Hana Ivo Jun Kira Lev Mina Noor Otto Pia "
    "Quinn Rafa Suki Teo Uma Vik Wren Xia Yara Zed Aiko Bram Cora Dario Esme Finn"
)
_PACE_SECONDS = 0.3
_REST_SECONDS = 4.0
_MINUTES, _HURRIED_MINUTES = 2.0, 0.05
_UPDATE_SECONDS = 0.2


@dataclass(frozen=True)
class DemoEvent:
    plan: Plan
    tables: int
    entrants: int
    format: str | None
    hurried: bool
    """At full speed, with a round clock to suit, and stopping at the end."""

    @cached_property
    def rates(self) -> Json:
        """The tables are alike, so one round of practice flicks calibrates them all."""
        plan = self.plan
        rig = VirtualRig(file := plan.table_file())
        plan.prepare(SimTable(file, rig, NOISES[plan.noise], Random(plan.seed)))
        return decode(encode(rig.table_state.calibration))

    def actions(self) -> list[Json]:
        """What the organiser does. Raises UsageError for an event that cannot be played."""
        plan, event = self.plan, EventState(Header("trial"))
        initials = ["", *(f" {letter}." for letter in "ABCDEFGHJKLMNPRSTW")]
        everyone = (name + initial for initial, name in product(initials, _NAMES.split()))
        names = list(islice(everyone, self.entrants))
        Random(plan.seed).shuffle(names)
        start = plan.start_command(plan.seed)
        rules = {key: start[key] for key in ("game", "mode", "options")}
        try:
            usual = "swiss" if 2 in ChoosesRules(**rules).mode_info().player_counts else "pods"
            begin = {"do": "begin", "title": "Demo night", "format": self.format or usual, **rules}
            begin |= {"seeded": True, "minutes": _HURRIED_MINUTES if self.hurried else _MINUTES}
            actions: list[Json] = [{"do": "add-players", "names": names}, begin]
            for action in actions:
                act(event, action)
        except Refusal as refusal:
            raise UsageError(refusal.message) from None
        return actions


async def play(
    demo: DemoEvent, broker: BrokerAddress | None, data: Path | None, web: WebAddress
) -> None:
    actions, plan = demo.actions(), demo.plan
    rng = Random(plan.seed)
    pace, rest = (0, 0) if demo.hurried else (_PACE_SECONDS, _REST_SECONDS)
    async with contextlib.AsyncExitStack() as parts:
        scratch = Path(parts.enter_context(tempfile.TemporaryDirectory(prefix="dueltable-")))
        folder = data_folder(data or scratch)
        broker = broker or await parts.enter_async_context(embedded_broker())
        running = await parts.enter_async_context(running_hub(folder, broker, web, rest))
        running.announce()
        print(f"A simulated evening, seed {plan.seed}. Ctrl+C stops.", flush=True)
        await (hub := running.hub).table_bus.bus.connected.wait()
        for table_id in map(str, range(1, demo.tables + 1)):
            stack = await parts.enter_async_context(_table(demo, table_id, folder, broker))
            people = EventPlayers(stack, table_id, plan, Random(rng.getrandbits(64)), pace)
            await parts.enter_async_context(people.seated())
        if hub.event.tournament is None:
            await hub.change(lambda event: [("The demo", act(event, each)) for each in actions])
        await _commentate(hub)
        if not demo.hurried:
            print("The tables stay open: begin another tournament, or queue a match.", flush=True)
            await asyncio.Event().wait()


@contextlib.asynccontextmanager
async def _table(
    demo: DemoEvent, table_id: str, folder: Path, broker: BrokerAddress
) -> AsyncIterator[Stack]:
    """Its simulated nodes are there for the organiser to see, so a hurried event has none."""
    file = demo.plan.table_file()
    file = file.model_copy(update={"table": file.table.model_copy(update={"id": table_id})})
    if demo.hurried:
        files, card_library = TableFiles(folder, table_id), PathLibrary()
        async with running_stack(
            file, files, broker, Hardware(), with_bridge=False, card_library=card_library
        ) as stack:
            yield stack
    else:
        simulated = SimulatedStack(file, stepped=False)
        async with simulated.running(folder, broker):
            await simulated.send({"do": "calibrate", "rates": demo.rates})
            yield simulated.stack


async def _commentate(hub: Hub) -> None:
    told = None
    while True:
        playing = progress.running(hub.event)
        lines = list(hub.log)
        for line in reversed(list(takewhile(partial(is_not, told), lines))):
            print(f"{line.who}: {line.text}", flush=True)
        told = next(iter(lines), None)
        if not playing:
            break
        await asyncio.sleep(_UPDATE_SECONDS)
    print("\nFinal standings")
    for row in standings(hub.event, hub.event.tournament) if hub.event.tournament else ():
        record = f"{row.wins + row.byes}-{row.draws}-{row.losses}"
        unit = "pt" if row.points == 1 else "pts"
        print(f"{row.rank:>4}  {row.name:<12}{record:>8}{row.points:>4} {unit}", flush=True)
