import asyncio
import inspect

import pytest

from dueltable.tools.init import learn_file, node_listener


@pytest.fixture(autouse=True)
def _keep_off_real_boards(monkeypatch):
    monkeypatch.setattr(learn_file, "usb_serial_ports", list)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")


@pytest.fixture
def unanswered_settings(monkeypatch):
    """A FakeNode answers only WHO, so waiting for more is wasted time."""
    monkeypatch.setattr(node_listener, "_SETTING_TRIES", 0)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(test := pyfuncitem.obj):
        return None
    asyncio.run(
        test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters})
    )
    return True
