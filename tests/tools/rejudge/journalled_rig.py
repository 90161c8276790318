"""The daemon's batch and journal in virtual time, fed as the bridge feeds them."""

import asyncio
import itertools
import json

from dueltable.bus.client import Message
from dueltable.errors import Refusal
from dueltable.services.daemon import inbox
from dueltable.services.daemon.journalled_table import JournalledTable
from dueltable.storage.data_folder import TableFiles
from dueltable.table.config import TableConfig
from dueltable.table.step import Opened, Tick, awaits_time
from dueltable.table.view import view

BEAT_SECONDS = 0.25
SOURCE_CLOCK_AHEAD = 500
IN_TRANSIT = 0.1


class JournalledRig:
    def __init__(self, file, folder, seq=0):
        self._config, self._files = TableConfig.of(file), TableFiles(folder, file.table.id)
        self._runner, self._ids = asyncio.Runner(), itertools.count()
        self._now, self._seq = 10.0, seq
        self._view = {"seq": None}
        self.down = []
        self._open()

    def _open(self):
        self.journalled = JournalledTable(self._config, self._files, lambda: self._now)
        # These tests are not about power cuts, and a match is thousands of commits.
        self.journalled.journal.db.execute("PRAGMA synchronous = OFF")
        self._take(inbox.Arrival("opened", Opened()))

    def restart(self):
        self.journalled.close()
        self._open()

    def close(self):
        self.journalled.close()
        self._runner.close()

    @property
    def state(self):
        if self._view["seq"] != self.journalled.state.seq:
            self._view = view(self.journalled.state)
        return self._view

    @property
    def table_state(self):
        return self.journalled.state

    def send(self, command):
        (reply,) = self._publish("command", command | {"id": next(self._ids)}).replies
        if not reply["ok"]:
            raise Refusal(**reply["error"])

    def signal(self, device, value, button=None):
        self._seq += 1
        self._publish(f"reading/{device}", self._stamp(0) | {"value": value, "button": button})

    def see(self, observation):
        self._seq += 1
        self._publish(
            "reading/camera", self._stamp(0) | {"value": 1, "sight": observation.model_dump()}
        )

    def advance(self, seconds):
        end = self._now + seconds
        while True:
            stride = BEAT_SECONDS if awaits_time(self.journalled.state) else 4 * BEAT_SECONDS
            if (beat := (self._now // stride + 1) * stride) > end:
                break
            self._now = beat
            promise = {"oldest": self._seq + 1, "down": self.down}
            self._publish("heard/bridge", self._stamp(IN_TRANSIT) | promise)
            self._take(inbox.Arrival("tick", Tick()))
        self._now = end

    def _stamp(self, age):
        sent = self._now + SOURCE_CLOCK_AHEAD
        return {"source": "bridge", "boot": 1, "seq": self._seq, "t": sent - age, "sent": sent}

    def _publish(self, topic, body):
        return self._take(inbox.read(Message(topic, json.dumps(body).encode(), False)))

    def _take(self, arrival):
        return self._runner.get_loop().run_until_complete(self.journalled.take([arrival]))
