"""What the services tell systemd, read from a socket like its own."""

import asyncio
import os
import socket
import sys
import threading
import uuid

import pytest

from dueltable.bus.address import BrokerAddress
from dueltable.services.runner.loop import alongside, run_loop
from dueltable.services.runner.serving import serve_table
from dueltable.storage.data_folder import TableFiles
from dueltable.storage.journal import Journal
from dueltable.table_file.model import TableFile
from live import TIMEOUT
from tools.install.staging import TABLE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture
def systemd(monkeypatch):
    name = f"dueltable-test-{uuid.uuid4().hex}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
    monkeypatch.setenv("WATCHDOG_USEC", "200000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0{name}")
        listener.settimeout(TIMEOUT)
        yield listener


def hear(systemd, words):
    while words not in systemd.recv(500).decode():
        pass


@pytest.mark.parametrize("service", ["daemon", "bridge", "display", "web"])
def test_a_service_says_ready_and_feeds_on_without_its_broker(lab, systemd, service):
    broker = lab.mosquitto()
    unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    arguments = (lab.table_file(TABLE), "--broker", broker.url, "--data", lab.data)
    arguments += ("--web", "0") * (service == "web")
    environment = os.environ | unseen | {"GPIOZERO_PIN_FACTORY": "mock"}
    lab.spawn(sys.executable, "-m", "dueltable", service, *arguments, env=environment)
    hear(systemd, "READY=1")
    hear(systemd, "WATCHDOG=1")
    broker.kill()
    hear(systemd, "WATCHDOG=1" if service == "display" else "WATCHDOG=1\nSTATUS=Waiting for")


def test_a_daemon_whose_disk_hangs_starves_the_watchdog(lab, systemd, monkeypatch):
    broker, commit = lab.mosquitto(), Journal.commit
    disk_works, hung = threading.Event(), threading.Event()
    disk_works.set()

    def hanging_commit(journal, transaction):
        if not disk_works.is_set():
            hung.set()
        disk_works.wait(TIMEOUT)
        commit(journal, transaction)

    monkeypatch.setattr(Journal, "commit", hanging_commit)
    # As on an SD card, commits go to a thread, so the event loop lives on.
    monkeypatch.setattr("dueltable.services.daemon.journalled_table._QUICK_COMMIT_SECONDS", 0)

    def play():
        hear(systemd, "WATCHDOG=1")
        disk_works.clear()
        try:
            lab.watch(broker.url).publish("command", {"id": "1", "do": "undo"})
            assert hung.wait(TIMEOUT)
            systemd.settimeout(1)
            with pytest.raises(TimeoutError):
                # The socket holds ten, so a daemon that fed on would never time this out.
                for _ in range(12):
                    systemd.recv(500)
        finally:
            disk_works.set()
        systemd.settimeout(TIMEOUT)
        hear(systemd, "WATCHDOG=1")

    async def both():
        files, address = TableFiles(lab.data, "main"), BrokerAddress.parse(broker.url)
        async with alongside(serve_table(TableFile(), files, address, print, with_bridge=False)):
            await asyncio.to_thread(play)

    run_loop(both())
