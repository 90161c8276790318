"""A node on a pty, driven from the test's own thread."""

import asyncio
import contextlib
import threading
import time

from dueltable.sim.fake_node import BEAT_SECONDS, FakeNode


def wired_table(port, table_id="club"):
    return f"""
[table]
id = '{table_id}'
[[node]]
id = "north"
port = "{port}"
[[sensor]]
id = "block 1"
role = "terrain"
node = "north"
piezo = 0
[[panel]]
id = "shared"
node = "north"
buttons = {{ ok = 8, back = 9 }}
"""


class ThreadedNode(contextlib.AbstractContextManager):
    def __init__(self, folder, node_id="north"):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._node = self._call(lambda: FakeNode(node_id, time.monotonic, folder))
        self.port = self._node.port
        self._call(self._beat)

    def __exit__(self, *_):
        self._call(self._node.close)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def say(self, *fields):
        self._call(lambda: self._node.say(*fields))

    def press(self, number):
        self.say("PIN", number, 1)
        self.say("PIN", number, 0)

    def _beat(self):
        self._node.say("BEAT")
        self._loop.call_later(BEAT_SECONDS, self._beat)

    def _call(self, job):
        async def call():
            return job()

        return asyncio.run_coroutine_threadsafe(call(), self._loop).result()
