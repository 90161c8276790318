"""Simulated people at an event's table: they take the match that is offered, and play it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from itertools import takewhile
from random import Random

from dueltable.bus.commands import with_new_id
from dueltable.bus.table_client import TableClient
from dueltable.errors import DuelTableError, Refusal
from dueltable.games.bots import bot_of, offered, random_bot
from dueltable.games.chance import Chance
from dueltable.games.flicking import as_flick_game
from dueltable.messages.wire import Json
from dueltable.services.runner.loop import alongside
from dueltable.services.runner.stack import Stack
from dueltable.sim.bots import Bots
from dueltable.sim.noise import NOISES
from dueltable.sim.rig import VirtualRig
from dueltable.sim.simulate import Plan
from dueltable.sim.table import SimTable
from dueltable.table.match.bots import blocks
from dueltable.table.state import MatchInfo, Step, TableState

_POLL_SECONDS = 0.1
_TIMEOUT_SECONDS = 10
_STEPS_TO_SIT_DOWN = 12


class EventPlayers:
    def __init__(self, stack: Stack, table_id: str, plan: Plan, rng: Random, pace: float) -> None:
        """`pace` is the seconds between their commands."""
        self._journalled = stack.daemon.journalled
        self._client = TableClient(stack.broker, table_id)
        self._plan = plan
        self._rng = rng
        self._pace = pace
        self._virtual_match: _VirtualMatch | None = None
        self._left_at: Step | None = None

    @property
    def _state(self) -> TableState:
        return self._journalled.state

    @contextlib.asynccontextmanager
    async def seated(self) -> AsyncIterator[None]:
        async with alongside(self._client.bus.run()), alongside(self._keep_playing()):
            await self._client.bus.connected.wait()
            yield

    async def _send(self, command: Json, if_seq: int) -> None:
        await self._client.commands.apply(
            with_new_id(command) | {"if_seq": if_seq}, _TIMEOUT_SECONDS
        )

    async def _keep_playing(self) -> None:
        while True:
            state = self._state
            # The organiser or the clock may change the match meanwhile, so they start again.
            with contextlib.suppress(Refusal, TimeoutError):
                if state.unfinished and state.match and state.head:
                    await self._play(state.match, state.head)
                    continue
                if state.offer:
                    await asyncio.sleep(self._pace * _STEPS_TO_SIT_DOWN)
                    await self._send(state.offer["start"], state.seq)
            self._virtual_match = None
            await asyncio.sleep(_POLL_SECONDS)

    async def _play(self, match: MatchInfo, head: Step) -> None:
        if as_flick_game(match.game) is None:
            commands = [self._choose(match, head)]
        else:
            if self._virtual_match is None or head is not self._left_at:
                self._virtual_match, self._left_at = (
                    _VirtualMatch(self._plan, head, self._rng),
                    head,
                )
            commands = await asyncio.to_thread(self._virtual_match.next_turn)
        for command in commands:
            await asyncio.sleep(self._pace * self._rng.uniform(0.5, 1.5))
            if self._state.head is not head:
                raise Refusal("stale", "The match has moved on.")
            await self._send(command, self._state.seq)
            latest = self._state.head
            if latest is None or latest.parent is not head:
                raise Refusal("stale", "The match has moved on.")
            head = self._left_at = latest

    def _choose(self, match: MatchInfo, head: Step) -> Json:
        game = match.game
        prompt = next(filter(blocks, game.prompts(head.game_state)))
        seat, bot = prompt.seat or "A", bot_of(game) or random_bot
        chance = Chance(self._rng.getrandbits(64))
        return bot(game.view(head.game_state, seat), seat, offered(prompt), chance)


class _VirtualMatch:
    """Flicks take seconds, so they are played in virtual time on a copy, and then called out."""

    def __init__(self, plan: Plan, head: Step, rng: Random) -> None:
        file = plan.table_file()
        self._rig = VirtualRig(file)
        for step in reversed(list(head.lineage())):
            self._rig.send(step.command)
        table = SimTable(file, self._rig, NOISES[plan.noise], rng)
        self._bots = Bots(table)
        self._seated = False

    def next_turn(self) -> list[Json]:
        before = self._head()
        try:
            if self._seated:
                self._bots.play_turn()
            else:
                self._seated = True
                self._bots.sit_down()
                self._bots.set_up()
        except (DuelTableError, LookupError, TypeError, ValueError):
            # The bots know the rules but not the clock, which can end a match within their turn.
            if self._rig.table_state.unfinished:
                raise
        made = takewhile(lambda step: step.number > before.number, self._head().lineage())
        return [step.command for step in made if step.command["do"] != "declare"][::-1]

    def _head(self) -> Step:
        assert self._rig.table_state.head is not None
        return self._rig.table_state.head
