"""`bench --event`: the hub's figures, each beside its target."""

import os
import platform
import time
from collections import Counter, defaultdict
from random import Random

import psutil

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError
from dueltable.messages.wire import Json
from dueltable.services.hub.formats import swiss
from dueltable.services.hub.formats.points import DRAW, WIN
from dueltable.services.runner.loop import run_loop
from dueltable.tools.bench.event import COMMANDS_A_SECOND, Load, measure_event

_FULL, _QUICK = Load(64, 200, 60), Load(6, 20, 6)
_SWISS_PLAYERS, _SWISS_ROUNDS = 256, 8
_DRAWN_SHARE = 0.1


def slowest_pairing(rounds: int) -> float:
    """Seconds for the worst round of a Swiss tournament with random results."""
    players, rng, slowest = list(range(1, _SWISS_PLAYERS + 1)), Random(1), 0.0
    points: Counter[int] = Counter()
    met: dict[int, set[int]] = defaultdict(set)
    for number in range(1, rounds + 1):
        began = time.monotonic()
        pairs = swiss.pair(players, points, met, Counter(), _SWISS_ROUNDS - number)
        slowest = max(slowest, time.monotonic() - began)
        if pairs is None:
            raise DuelTableError("The benchmark's Swiss tournament could not be paired.")
        for a, b in pairs:
            met[a].add(b)
            met[b].add(a)
            drawn = rng.random() < _DRAWN_SHARE
            points.update({a: DRAW, b: DRAW} if drawn else {rng.choice((a, b)): WIN})
    return round(slowest, 3)


def measure(broker: BrokerAddress | None, *, quick: bool) -> Json:
    load, load_before = _QUICK if quick else _FULL, psutil.getloadavg()[0]
    try:
        report = load._asdict() | run_loop(measure_event(broker, load))
    except TimeoutError:
        raise DuelTableError(
            "The benchmark's tables stopped answering. Is the broker up?"
        ) from None
    report |= {
        "swiss_s": slowest_pairing(2 if quick else _SWISS_ROUNDS),
        "broker": str(broker or "Mosquitto on loopback"),
        "machine": f"{platform.machine()}, {os.cpu_count()} cores",
        "load_before": round(load_before, 1),
        "python": platform.python_version(),
    }
    return report | {"missed": [name for name, _, _, met in _rows(report) if not met]}


def _loss(name: str, lost: int, total: int) -> tuple[str, str, str, bool]:
    """Losing none of none shows nothing."""
    figure = f"{lost:,} of {total:,}" if total else "there were none to lose"
    return f"{name} lost", figure, "none", total > 0 and not lost


def _rows(report: Json) -> list[tuple[str, str, str, bool]]:
    delay = report["state_to_browser_ms"]
    late = f"{delay['p99']} ms (p50 {delay['p50']}, most {delay['max']})" if delay else "none came"
    losses = [
        _loss(name, report[lost], report[total])
        for name, lost, total in (
            ("Commands", "unanswered", "commands"),
            ("States", "undelivered", "deliveries"),
            ("Results", "results_missing", "matches"),
        )
    ]
    memory, pairing = report["hub_memory_mib"], report["swiss_s"]
    # A command that crosses the hub's own is rightly refused. Many refusals would ease the load.
    done = report["commands"] - report["refused"] - report["unanswered"]
    rate, wanted = done / report["seconds"], COMMANDS_A_SECOND * report["tables"]
    return [
        ("Commands carried out", f"{rate:.1f} a second", f"95% of {wanted}", rate >= 0.95 * wanted),
        ("State to browser, p99", late, "at most 250 ms", bool(delay) and delay["p99"] <= 250),
        *losses,
        ("The hub's memory", f"{memory} MiB", "at most 200 MiB", memory <= 200),
        (f"Swiss, {_SWISS_PLAYERS} players", f"{pairing} s", "at most 2 s", pairing <= 2),
    ]


def print_report(report: Json) -> None:
    print(
        f"{report['tables']} simulated tables at {COMMANDS_A_SECOND} commands a second, "
        f"{report['spectators']} spectators, {report['seconds']} s. {report['broker']}; "
        f"{report['machine']}, load {report['load_before']} beforehand."
    )
    for name, figure, target, met in _rows(report):
        print(f"  {name:<24}{figure:<40}{target:<18}{'met' if met else 'MISSED'}")
