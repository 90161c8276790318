"""Measures `dueltable run` from outside: start-up, latency, the screen, memory and idle load."""

import asyncio
import contextlib
import statistics
import tempfile
import time
import uuid
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from random import Random

import psutil

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Bus, Message
from dueltable.errors import DuelTableError
from dueltable.hardware.camera import extra
from dueltable.messages.health import CameraHealth
from dueltable.messages.readings import BUTTONS
from dueltable.messages.wire import Json
from dueltable.services.runner.loop import alongside
from dueltable.sim.fake_node import HAS_PTY, FakeNode
from dueltable.table.inputs.panel import DOUBLE_TAP_SECONDS
from dueltable.table.prompts.open_prompts import QUESTION_GUARD_SECONDS
from dueltable.tools.bench import relay
from dueltable.tools.bench.machine import resident_mib
from dueltable.tools.bench.measured_process import MeasuredProcess, child
from dueltable.tools.bench.wiring import table_file

FRAME_SECONDS = 1 / 60
_PLAIN_MATCH = {"do": "start", "players": [{"name": "A", "discs": 5}, {"name": "B", "discs": 5}]}
_WARM_UP_PRESSES = 20
_RENDERING_SECONDS = 120
_PATIENCE_SECONDS, _MOST_UNANSWERED = 5.0, 3
_REST_SECONDS = 0.012
"""Between presses, so that each meets a process at rest."""


async def measure_live(
    broker: BrokerAddress | None, presses: int, effort: float, *, plain: bool
) -> Json:
    with (
        tempfile.TemporaryDirectory(prefix="dueltable-") as scratch,
        contextlib.ExitStack() as hardware,
    ):
        folder, url = Path(scratch), [broker.with_account()] if broker else []
        *nodes, relay_node = (
            hardware.enter_context(
                contextlib.closing(FakeNode(name, time.monotonic, folder if HAS_PTY else None))
            )
            for name in ("panel", "north", "south", "east", "relay")
        )
        product, baseline = (
            MeasuredProcess(f"bench-{uuid.uuid4().hex[:8]}", nodes),
            MeasuredProcess(relay.TABLE_ID, [relay_node]),
        )
        file = table_file(folder, product.table_id, nodes)
        run = [
            "dueltable",
            "run",
            str(file),
            "--headless",
            "--data",
            scratch,
            *(f"--broker={u}" for u in url),
        ]
        bare = [relay.__name__, relay_node.port, str(folder / "relay.db")]
        async with product.running(broker, *run):
            async with baseline.running(product.broker, *bare, product.broker.with_account()):
                # Time for the bridge to find its nodes.
                await asyncio.sleep(1)
                if plain:
                    await product.send(_PLAIN_MATCH)
                report = await _latency(product, baseline, presses, plain)
            async with _tracker(product) as tracker:
                report |= await _screen(product, max(presses // 5, 10), plain)
                report["tracker_cpu_percent"] = tracker and round(tracker.cpu_percent())
            process = psutil.Process(product.pid)
            return report | {
                "ready_s": round(product.ready_seconds, 2),
                "memory_mib": resident_mib(process),
                "idle_cpu_percent": await _idle_load(process, 20 * effort),
            }


def _is_asking(state: Json) -> bool:
    return any(prompt["kind"] == "ruling" for prompt in state["prompts"])


def _acting_disc(state: Json) -> str | None:
    disc: str | None = (state["turn"] or {}).get("disc")
    return disc


def _buttons_to_try(state: Json, plain: bool) -> list[str]:
    """In the lobby it picks the first game and its first mode, with the usual options."""
    if not state["prompts"]:
        return ["1"]  # A secret choice.
    prompt = state["prompts"][0]
    if plain and state["over"]:
        return ["attack"]  # A rematch.
    # A hit with no attack left, or a quick second ATTACK, would leave the match as it is.
    may_hit = _acting_disc(state) and state["turn"].get("attacks")
    idle = ("rule-again",) if may_hit else ("rule-again", "hit")
    useful = [choice for choice in prompt["choices"] if choice["command"]["do"] not in idle]
    buttons = [choice["button"] for choice in useful or prompt["choices"]]
    in_lobby = prompt["text"] in ("Which game?", "Which mode?", "Ready to start?")
    return buttons[:1] if in_lobby else buttons


class _Player:
    """Plays whole matches at random."""

    def __init__(self, product: MeasuredProcess, seed: int, plain: bool) -> None:
        self._product, self._rng, self._plain = product, Random(seed), plain
        self._acting: str | None = None
        self.unanswered = 0
        """How many of the latest presses brought no state."""

    async def _timed(self, button: str) -> float:
        """The table may take a random press for a double tap. That counts as a slow one."""
        try:
            seconds = await self._product.press(BUTTONS.index(button), _PATIENCE_SECONDS)
        except TimeoutError:
            self.unanswered += 1
            if self.unanswered > _MOST_UNANSWERED:
                raise
            return _PATIENCE_SECONDS
        self.unanswered = 0
        return seconds

    async def press(self) -> float:
        product = self._product
        button = self._rng.choice(_buttons_to_try(product.state, self._plain))
        # The table ignores a press that comes straight after a question, or a disc's choosing.
        acted, self._acting = self._acting, _acting_disc(product.state)
        if _is_asking(product.state) or self._acting not in (None, acted):
            await asyncio.sleep(max(DOUBLE_TAP_SECONDS, QUESTION_GUARD_SECONDS))
        if secret := not product.state["prompts"]:
            await product.press(BUTTONS.index("move"))
            await asyncio.sleep(_REST_SECONDS)
        seconds = await self._timed(button)
        await asyncio.sleep(_REST_SECONDS)
        product.release(BUTTONS.index(button))
        if secret:
            product.release(BUTTONS.index("move"))
            await product.until(lambda: not product.state["peeking"])
        await asyncio.sleep(_REST_SECONDS)
        return seconds


async def _latency(
    product: MeasuredProcess, baseline: MeasuredProcess, presses: int, plain: bool
) -> Json:
    """The two take turns, so that whatever else the machine is doing falls on both."""
    player, ours, bare = _Player(product, 1, plain), [], []
    for _ in range(_WARM_UP_PRESSES + presses):
        ours.append(await player.press())
        bare.append(await baseline.press(0))
        await asyncio.sleep(_REST_SECONDS)
    press_ms, relay_ms = (
        _percentiles(ours[_WARM_UP_PRESSES:]),
        _percentiles(bare[_WARM_UP_PRESSES:]),
    )
    ratio = {name: round(press_ms[name] / relay_ms[name], 2) for name in press_ms}
    return {"presses": presses, "press_ms": press_ms, "relay_ms": relay_ms, "ratio": ratio}


@contextlib.asynccontextmanager
async def _tracker(product: MeasuredProcess) -> AsyncIterator[psutil.Process | None]:
    """It watches a table of another name, so that its flicks stay out of the match."""
    if not extra.is_installed():
        yield None
        return
    table_id, seeing = f"{product.table_id}-camera", asyncio.Event()

    def receive(message: Message) -> None:
        if (health := CameraHealth.read(message.payload)) and health.condition == "ok":
            seeing.set()

    bus = Bus(product.broker, table_id, ["health/camera"], receive)
    url = product.broker.with_account()
    async with alongside(bus.run()), child("dueltable.tools.bench.tracking", url, table_id) as run:
        process = psutil.Process(run.pid)
        try:
            await asyncio.wait_for(seeing.wait(), _RENDERING_SECONDS)
        except TimeoutError:
            raise DuelTableError("The benchmark's tracker did not find its table.") from None
        process.cpu_percent()
        yield process


async def _screen(product: MeasuredProcess, presses: int, plain: bool) -> Json:
    player, delays = _Player(product, 2, plain), []
    async with child(
        "dueltable.tools.bench.screen",
        product.broker.with_account(),
        product.table_id,
        "1920",
        "1080",
    ) as display:
        assert display.stdout is not None
        drawn: dict[int, float] = {}
        for press in range(_WARM_UP_PRESSES + presses):
            if press:
                await player.press()
            while product.state["seq"] not in drawn:
                seq, at = (await asyncio.wait_for(display.stdout.readline(), 20)).split()
                drawn.setdefault(int(seq), float(at))
            delay = max(drawn[product.state["seq"]] - product.arrived_at, 0)
            delays.append(_PATIENCE_SECONDS if player.unanswered else delay)
            await asyncio.sleep(0.1)
    delays = delays[_WARM_UP_PRESSES:]
    on_time = sum(delay <= FRAME_SECONDS for delay in delays) / len(delays)
    return {"state_to_screen_ms": _percentiles(delays), "within_one_frame": round(on_time, 3)}


async def _idle_load(process: psutil.Process, seconds: float) -> float:
    # The bridge stays brisk for a while after the last press.
    await asyncio.sleep(min(seconds, 4))
    process.cpu_percent()
    await asyncio.sleep(seconds)
    return round(float(process.cpu_percent()), 1)


def _percentiles(seconds: Sequence[float]) -> dict[str, float]:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return {"p50": round(cuts[49] * 1000, 2), "p99": round(cuts[98] * 1000, 2)}
