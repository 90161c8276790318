from types import SimpleNamespace

import pytest

from dueltable.services.runner import camera_process


@pytest.mark.parametrize(("reading_for", "fed"), [(1, True), (60, True), (125, False)])
def test_a_slow_picture_feeds_the_watchdog_but_a_stuck_one_does_not(monkeypatch, reading_for, fed):
    clock = iter([reading_for, reading_for + 5])
    monkeypatch.setattr(camera_process, "time", SimpleNamespace(monotonic=clock.__next__))
    assert (camera_process.progress(0) != camera_process.progress(0)) == fed
