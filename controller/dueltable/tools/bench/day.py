"""`bench --day`: memory through a long day of play, on a stepped clock."""

import itertools
import subprocess
import sys
import threading
from collections.abc import Callable
from random import Random

import psutil

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError
from dueltable.games.bots import bot_of
from dueltable.games.protocol import AnyGame
from dueltable.games.registry import DEFAULT_GAME, working_games
from dueltable.games.setup import SEATS
from dueltable.messages.wire import Json
from dueltable.sim.noise import NOISES
from dueltable.sim.simulate import Plan
from dueltable.sim.table import SimTable
from dueltable.sim.wired_rig import WiredRig, wired_rig
from dueltable.tools.bench.machine import described, resident_mib

MOST_GROWTH = 0.05
_SAMPLES = 12
TIMEOUT_SECONDS = 30
_BREAK_SECONDS = 30
_LONGEST_MATCH_SECONDS = 1800


def measure(hours: float, seed: int, progress: Callable[[int], None] = lambda _: None) -> Json:
    """`progress` is told the minutes played."""
    plan = Plan(seed, calibrated=False)
    file, rng = plan.table_file(), Random(seed)
    others = [game for game in working_games() if game.id != DEFAULT_GAME and bot_of(game)]
    memory: dict[str, list[float]] = {"table": [], "overlay": []}
    with wired_rig(file) as rig, Overlay(rig.simulated.stack.broker, file.table.id) as overlay:
        table, began = SimTable(file, rig, NOISES[plan.noise], rng), rig.simulated.clock()
        processes = {"table": psutil.Process(), "overlay": psutil.Process(overlay.pid)}

        def sample() -> None:
            played = rig.simulated.clock() - began
            progress(int(played / 60))
            while len(memory["table"]) < min(int(played / 3600 / hours * _SAMPLES), _SAMPLES):
                overlay.await_frame(rig.state["seq"])
                for name, process in processes.items():
                    memory[name].append(resident_mib(process, apart_from=overlay.pid))

        games, matches = itertools.cycle([None, *others]), 0
        while len(memory["table"]) < _SAMPLES:
            if game := next(games):
                _let_bots_play(rig, game, rng, sample)
            else:
                bots = plan.prepare(table)
                bots.after_flick = sample
                bots.play_match(plan.start_command(rng.getrandbits(64)))
            matches += 1
            rig.advance(_BREAK_SECONDS)
            sample()
    growths = {name: growth(samples) for name, samples in memory.items()}
    missed = [name for name, share in growths.items() if share > MOST_GROWTH]
    report = {"hours": hours, "matches": matches, "memory_mib": memory, "growth": growths}
    return report | {"missed": missed, "seed": seed} | described()


def growth(samples: list[float]) -> float:
    """From the peak of the first quarter, when every game is new, to the peak of the last."""
    quarter = len(samples) // 4
    return round(max(samples[-quarter:]) / max(samples[:quarter]) - 1, 3)


def _let_bots_play(rig: WiredRig, game: AnyGame, rng: Random, sample: Callable[[], None]) -> None:
    seats = SEATS[: min(game.modes[0].player_counts)]
    players = [{"name": f"Bot {rng.randrange(1000)}{seat}", "bot": True} for seat in seats]
    rig.send({"do": "start", "game": game.id, "seed": rng.getrandbits(64), "players": players})
    for _ in range(_LONGEST_MATCH_SECONDS // 10):
        rig.advance(10)
        sample()
        if rig.state["over"]:
            return
    rig.send({"do": "abandon"})


class Overlay(subprocess.Popen[bytes]):
    def __init__(self, broker: BrokerAddress, table_id: str) -> None:
        module = ["dueltable.tools.bench.screen", str(broker), table_id, "1280", "720"]
        super().__init__([sys.executable, "-m", *module], stdout=subprocess.PIPE)
        self._drawn = -1
        self._news = threading.Condition()
        threading.Thread(target=self._follow, daemon=True).start()

    def await_frame(self, seq: int) -> None:
        """The memory of an overlay that has stopped drawing would be flat too."""
        with self._news:
            if not self._news.wait_for(lambda: self._drawn >= seq, TIMEOUT_SECONDS):
                raise DuelTableError("The benchmark's overlay stopped drawing.")

    def __exit__(self, *_: object) -> None:
        self.kill()
        self.wait()

    def _follow(self) -> None:
        assert self.stdout is not None
        with self.stdout as frames:
            for frame in frames:
                with self._news:
                    self._drawn = int(frame.split()[0])
                    self._news.notify()


def print_report(report: Json) -> None:
    print(f"{report['hours']:g} simulated hours, {report['matches']} matches. Resident MiB:")
    for name, samples in report["memory_mib"].items():
        verdict = "MISSED" if name in report["missed"] else "met"
        print(f"  {name:<8}{' '.join(f'{mib:5.1f}' for mib in samples)}")
        print(f"  {'':<8}grew {report['growth'][name]:.1%}; at most {MOST_GROWTH:.0%}: {verdict}")
