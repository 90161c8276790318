"""A port that will not open at first."""

import asyncio
import contextlib
import time

import pytest
import serial

from dueltable.hardware.serial import port_reader
from dueltable.hardware.serial.ports import Ports
from dueltable.services.runner.loop import run_loop
from dueltable.sim.fake_node import FakeNode

DENIED = serial.SerialException(13, "could not open port: [Errno 13] Permission denied")


def search(tmp_path, monkeypatch, node_id, refusals):
    """The times at which the port was tried in 5 s of the search's clock, and the result."""
    tried, now, open_port = [], 0.0, port_reader.open_port

    def refusing(*arguments):
        tried.append(now)
        if len(tried) <= refusals:
            raise DENIED
        return open_port(*arguments)

    async def scenario():
        nonlocal now
        node = FakeNode(node_id, time.monotonic, tmp_path)
        changed = asyncio.Event()

        def change(*_):
            changed.set()

        ports = Ports({"north": None}, lambda: now, change, change, lambda: [node.port])
        with contextlib.closing(node), contextlib.closing(ports):
            while now < 5 and not tried[refusals:] * (node_id == "north"):
                changed.clear()
                ports.poll()
                if ports._links:
                    await asyncio.wait_for(changed.wait(), 30)
                now += 0.5
            return ports.nodes["north"].port == node.port

    monkeypatch.setattr(port_reader, "open_port", refusing)
    return run_loop(scenario()), tried


def test_a_searched_port_that_would_not_open_is_tried_again_each_second(tmp_path, monkeypatch):
    assert search(tmp_path, monkeypatch, "north", refusals=2) == (True, [0, 1, 2])


def test_another_tables_board_is_not_reset_again_and_again(tmp_path, monkeypatch):
    assert search(tmp_path, monkeypatch, "stranger", refusals=0) == (False, [0])


@pytest.mark.parametrize(
    ("mode", "error", "advice"),
    [
        (0o600, DENIED, "has not yet given it"),
        (0o660, DENIED, "add this user"),
        (0o660, OSError("could not open port 'COM3': PermissionError(13, 'Nein')"), "another"),
        (0o660, OSError("could not open port 'COM3': FileNotFoundError(2, 'Nein')"), "not plugged"),
    ],
)
def test_the_advice_fits_the_cause(tmp_path, mode, error, advice):
    (port := tmp_path / "tty").touch()
    port.chmod(mode)
    assert advice in port_reader.trouble_in_words(error, str(port))
