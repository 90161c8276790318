"""Runs every measurement, and sets each beside its target."""

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError
from dueltable.messages.wire import Json
from dueltable.services.runner.loop import run_loop
from dueltable.tools.bench import live, pure
from dueltable.tools.bench.machine import described


def measure(broker: BrokerAddress | None, presses: int, effort: float, *, plain: bool) -> Json:
    try:
        report = run_loop(
            live.measure_live(broker, max(round(presses * effort), 10), effort, plain=plain)
        )
    except TimeoutError:
        raise DuelTableError("The benchmark's table stopped answering. Is the broker up?") from None
    report |= {
        "applies_per_s": pure.applies_per_second(3 * effort),
        "flicks_per_s": pure.flicks_per_second(round(2000 * effort)),
        "broker": str(broker or "embedded"),
        **described(),
    }
    return report | {"missed": [name for name, _, _, met in _rows(report) if not met]}


def _rows(report: Json) -> list[tuple[str, str, str, bool]]:
    rows = []
    for cut, most in (("p50", 1.5), ("p99", 2)):
        ours, bare, ratio = (report[name][cut] for name in ("press_ms", "relay_ms", "ratio"))
        figure = f"{ours} ms, {ratio}× the relay's {bare} ms"
        rows.append((f"Press to state, {cut}", figure, f"at most {most}×", ratio <= most))
    screen, on_time = report["state_to_screen_ms"], report["within_one_frame"]
    figure = f"{on_time:.0%}; p50 {screen['p50']} ms, p99 {screen['p99']} ms"
    applies, flicks = report["applies_per_s"], report["flicks_per_s"]
    ready, memory, idle = report["ready_s"], report["memory_mib"], report["idle_cpu_percent"]
    return [
        *rows,
        ("On screen in a frame", figure, "95%, at 60 Hz", on_time >= 0.95),
        ("Rules", f"{applies:,} applies per CPU-second", "at least 25,000", applies >= 25_000),
        ("Simulator", f"{flicks} flicks per CPU-second", "at least 80", flicks >= 80),
        ("Ready in", f"{ready} s", "at most 2 s", ready <= 2),
        ("Memory, headless", f"{memory} MiB", "at most 150 MiB", memory <= 150),
        ("Idle load", f"{idle}% of a core", "under 3%", idle < 3),
    ]


def print_report(report: Json) -> None:
    print(f"Simulated nodes, {report['broker']} broker, {report['machine']}.")
    for name, figure, target, met in _rows(report):
        print(f"  {name:<22}{figure:<42}{target:<18}{'met' if met else 'MISSED'}")
    if (load := report["tracker_cpu_percent"]) is None:
        print("The screen was timed with no tracker running, since the camera extra is missing.")
    else:
        print(f"The screen was timed while a 1080p tracker used {load}% of a core.")
