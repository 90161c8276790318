"""`run`, `demo` and `init` on a Python that lacks what it lacks on Windows."""

import os
import signal
import sys
from pathlib import Path

import psutil
import pytest

from dueltable.bus.broker import free_port
from live import START, TIMEOUT, dueltable, wait_until
from tools.doctor.threaded_node import ThreadedNode


@pytest.fixture
def env():
    path = [str(Path(__file__).with_name("without_posix")), os.environ.get("PYTHONPATH")]
    drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    return os.environ | drivers | {"PYTHONPATH": os.pathsep.join(filter(None, path))}


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_run_keeps_its_children_stops_on_ctrl_c_and_resumes(lab, env):
    table, url = lab.table_file('[camera]\nsource = "absent.mp4"'), lab.mosquitto().url
    arguments = ("run", table, "--broker", url, "--web", f"127.0.0.1:{free_port()}")
    bus, states = lab.watch(url), []
    for stop in (signal.SIGINT, signal.SIGKILL):
        run = lab.service(*arguments, env=env)
        for service in ("daemon", "display", "camera"):
            bus.wait(f"health/{service}", lambda health: health["online"])
        states.append(bus.state if states else bus.do(START))
        children = psutil.Process(run.pid).children()
        # The statistics have a process too, which may not have started yet.
        services = [child for child in children if "--parent" in child.cmdline()]
        assert [has_ended(child) for child in services] == [False, False]
        run.send_signal(stop)
        assert run.wait(TIMEOUT) == (0 if stop == signal.SIGINT else -stop), run.errors()
        wait_until(lambda: all(map(has_ended, children)), "the children to end")  # noqa: B023
        bus.wait("health/daemon", lambda health: not health["online"])
        assert "Traceback" not in run.errors()
    assert states[0]["match"] == states[1]["match"]


def test_demo_plays_through_its_simulated_nodes(lab, env):
    command = (sys.executable, "-u", "-m", "dueltable", "demo", "--headless", "--seed", 1)
    demo = lab.spawn(*command, env=env)
    assert any(" attacks: " in line for line in demo.stdout), demo.errors()


def test_init_finds_a_node_and_writes_a_table_file(lab, env):
    table, node = lab.folder / "table.toml", lab.enter_context(ThreadedNode(None))
    done = dueltable("init", table, "--port", node.port, input="q\n", env=env)
    assert 'Found node "north"' in done.stdout
    assert done.stderr.startswith("Stopped early.")
    assert dueltable("check", table, env=env).returncode == 0
