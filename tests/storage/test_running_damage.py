"""A real daemon whose disk fails, whose folder goes, or whose table another daemon takes."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from dueltable.storage.data_folder import TableFiles
from live import START, dueltable, needs_program, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and LD_PRELOAD")

POINT = {"do": "adjust", "player": "A", "score": 1}


@pytest.mark.parametrize(("failures", "code"), [(1, "storage"), (1000, "unconfirmed")])
def test_a_failed_flush_is_called_a_refusal_only_if_it_is_known_to_be_one(lab, failures, code):
    library, switch = lab.folder / "failing_fsync.so", lab.folder / "failures"
    source = Path(__file__).with_name("failing_fsync.c")
    subprocess.run(
        [needs_program("gcc", "gcc"), "-shared", "-fPIC", "-o", library, source], check=True
    )
    env = os.environ | {"LD_PRELOAD": str(library), "FAIL_FSYNC": str(switch)}
    daemon = lab.service("daemon", env=env)
    bus = lab.watch(daemon.broker)
    before = bus.do(START)
    switch.write_bytes(bytes(failures))
    assert bus.send(POINT, id="point")["error"]["code"] == code
    daemon.kill()
    daemon.wait()
    bus = lab.watch(lab.service("daemon").broker)
    assert bus.state == before
    assert bus.send(POINT, id="point")["seq"] == before["seq"] + 1


def test_a_removed_folder_comes_back_unasked_with_its_lock(lab):
    daemon = lab.service("daemon")
    bus, files = lab.watch(daemon.broker), TableFiles(lab.data, "main")
    match = bus.do(START)["match"]
    shutil.rmtree(lab.data.rename(lab.folder / "gone"))
    bus.wait("state", lambda state: state["warnings"])
    assert "already running" in dueltable("daemon", "--data", lab.data).stderr
    wait_until(files.broker_note.exists)
    daemon.kill()
    daemon.wait()
    assert match[:8] in dueltable("history", "--data", lab.data).stdout


@pytest.mark.parametrize("ending", ["gives way", "is killed"])
def test_a_second_daemon_does_not_leave_its_lobby_behind(lab, ending):
    broker = lab.mosquitto().url
    first = lab.service("daemon", "--broker", broker)
    bus = lab.watch(broker)
    playing = bus.do(START)
    first.send_signal(signal.SIGSTOP)
    second = lab.service("daemon", "--broker", broker, "--data", lab.folder / "second")
    bus.wait("state", lambda state: state["match"] is None)
    if ending == "is killed":
        second.kill()
    first.send_signal(signal.SIGCONT)
    wait_until(lambda: second.poll() is not None)
    bus.wait("state", lambda state: state == playing)
    assert lab.watch(broker).state == playing
