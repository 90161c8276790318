import asyncio
import shutil
import sys

import pytest

from dueltable.bus.address import BrokerAddress
from dueltable.services.runner import display_process
from dueltable.services.runner.loop import run_loop


@pytest.mark.skipif(sys.platform == "win32", reason="needs the program `false`")
@pytest.mark.parametrize(("steady_after", "expected"), [(1000, [0.5, 1, 2]), (0, [0.5, 0.5, 0.5])])
def test_only_a_child_that_crashes_at_once_is_started_ever_more_slowly(
    monkeypatch, steady_after, expected
):
    pauses = []

    async def pause(seconds):
        pauses.append(seconds)
        if len(pauses) == len(expected):
            raise TimeoutError

    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    monkeypatch.setattr(asyncio, "sleep", pause)
    monkeypatch.setattr(display_process, "_STEADY_SECONDS", steady_after)
    with pytest.raises(TimeoutError):
        run_loop(display_process.keep_display(BrokerAddress(), []))
    assert pauses == expected
