"""Plays every installed game at random, by commands, presses and knocks, through any fault."""

import asyncio
import contextlib
import itertools
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from random import Random

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Bus, Message
from dueltable.bus.commands import CommandSender
from dueltable.games.registry import working_games
from dueltable.games.setup import SEATS
from dueltable.messages.readings import BRIDGE, BUTTONS, Button
from dueltable.messages.wire import Json, decode
from dueltable.sim.fake_node import FakeNode
from dueltable.tools.bench.faults.ledger import Ledger
from dueltable.tools.bench.wiring import PANEL

SENSOR = "surface"
_RESEND_SECONDS = _PRESS_SECONDS = 0.15
_THINKING_SECONDS = 0.015
_KNOCK_SECONDS = 1.0
"""Any more often, and the sensor would be set aside as chattering."""
_MOST_MOVES = 200


class Player:
    def __init__(
        self,
        broker: BrokerAddress,
        table_id: str,
        panel: FakeNode,
        sensor_node: FakeNode,
        rng: Random,
    ) -> None:
        self.ledger = Ledger()
        topics = ("state", "seat/+", "result", f"ack/{BRIDGE}")
        self.bus = Bus(broker, table_id, topics, self._receive)
        self._commands = CommandSender(partial(self.bus.publish, "command"), _RESEND_SECONDS)
        self._panel, self._sensor_node, self._rng = panel, sensor_node, rng
        self._games = itertools.cycle(working_games())
        self._ids = itertools.count(1)
        self._seats: dict[str, Json] = {}
        self._recent: deque[Json] = deque(maxlen=20)
        self._news = asyncio.Event()
        self._moves = self._turns_of_corrections = 0
        self._knocked_at = 0.0
        self._trial: asyncio.Future[None] | None = None
        self._stopping = False

    async def play(self) -> None:
        await self._until(lambda: self.ledger.state["seq"] >= 0)
        await self._start()
        while not self._stopping:
            if trial := self._trial:
                await self._try_everything()
                self._trial = None
                if not trial.done():
                    trial.set_result(None)
            else:
                await self._move()
                await asyncio.sleep(self._rng.uniform(0, 2 * _THINKING_SECONDS))

    def stop(self) -> None:
        self._stopping = True

    async def resumed(self) -> None:
        """Returns once two presses and a command, all made from now on, have had their effect."""
        self._trial = asyncio.get_running_loop().create_future()
        await self._trial

    async def _try_everything(self) -> None:
        # Back opens and closes the corrections in every game. The second press meets a prompt
        # that is newer than the fault, and so shows that the clocks agree again.
        wanted = self._turns_of_corrections + 2
        while self._turns_of_corrections < wanted:
            if not self.ledger.state["match"]:
                await self._start()
            # In a half-made choice it first goes back a page at a time, and each is an answer.
            seq = self.ledger.state["seq"]
            self._press("back")
            await self._until(lambda: self.ledger.state["seq"] > seq, _PRESS_SECONDS)  # noqa: B023
        await self._send({"do": "back", "all": True})
        # As a client would whose answers were lost.
        for command in self._rng.sample(self._recent, min(3, len(self._recent))):
            self.bus.publish("command", command)

    async def _move(self) -> None:
        state, chance = self.ledger.state, self._rng.random()
        self._moves += 1
        if state["correcting"]:
            await self._send({"do": "back", "all": True})
        elif state["over"] or not state["match"]:
            await self._start()
        elif self._moves > _MOST_MOVES:
            await self._send({"do": "abandon"})
        elif chance < 0.03 and state["can_undo"]:
            if await self._send({"do": "undo"}) and not await self._send({"do": "redo"}):
                self.ledger.undone.add(state["match"])
        elif chance < 0.2 and time.monotonic() - self._knocked_at > _KNOCK_SECONDS:
            self._knocked_at, peak = time.monotonic(), self._rng.randint(50, 500)
            self.ledger.written[SENSOR].append((None, peak))
            self._sensor_node.strike(0, peak)
        elif prompts := self._prompts():
            prompt = self._rng.choice(prompts)
            # The Table menu could stop the daemon that is being tested.
            choice = self._rng.choice(
                [
                    c
                    for c in prompt["choices"]
                    if c["command"]["do"] not in ("table-menu", "players")
                ]
            )
            if chance < 0.6 and [prompt] == state["prompts"][:1]:
                self._press(choice["button"])
                await self._until(lambda: self.ledger.state is not state, _PRESS_SECONDS)
            else:
                await self._send(choice["command"])

    def _prompts(self) -> list[Json]:
        views = [self.ledger.state, *self._seats.values()]
        current = (view for view in views if view["seq"] == self.ledger.state["seq"])
        return list({p["id"]: p for view in current for p in view["prompts"]}.values())

    async def _start(self) -> None:
        game, self._moves = next(self._games), 0
        players = [{"name": seat} for seat in SEATS[: min(game.modes[0].player_counts)]]
        seed = self._rng.getrandbits(32)
        await self._send({"do": "start", "game": game.id, "seed": seed, "players": players})

    def _press(self, button: Button) -> None:
        for value in (1, 0):
            self.ledger.written[PANEL].append((button, value))
            self._panel.say("PIN", BUTTONS.index(button), value)

    async def _send(self, command: Json) -> bool:
        """Again and again under one id, until it has an answer that is not a storage error."""
        key, results = f"c{next(self._ids)}", self.ledger.results
        while key not in results:
            await self._commands.send(command | {"id": key}, None)
            await self._until(lambda: key in results, _RESEND_SECONDS)
        self._recent.append(command | {"id": key})
        await self._until(lambda: self.ledger.state["seq"] >= results[key].get("seq", 0), 2)
        return bool(results[key]["ok"])

    async def _until(self, condition: Callable[[], bool], seconds: float | None = None) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self._news.clear()
                    await self._news.wait()

    def _receive(self, message: Message) -> None:
        self._news.set()
        if not message.payload:
            self._seats.pop(message.topic, None)
            return
        said, ledger = decode(message.payload, len(message.payload)), self.ledger
        if message.topic == "state":
            self._turns_of_corrections += said["correcting"] != ledger.state.get("correcting")
            if said["epoch"] != ledger.state.get("epoch"):
                # If it was lost, it would now be carried out, with nothing to redo it.
                kept = (command for command in self._recent if command["do"] != "undo")
                self._recent = deque(kept, self._recent.maxlen)
            ledger.take_state(said)
        elif message.topic == "result":
            ledger.take_result(said)
            self._commands.receive(message.payload)
        elif message.topic.startswith("ack/"):
            ledger.take_ack(said)
        else:
            self._seats[message.topic] = said
