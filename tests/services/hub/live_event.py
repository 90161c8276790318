"""A real hub and real tables, as an organiser and the players meet them."""

import json
import os
import sys
import time
import urllib.error
import urllib.request

from dueltable.bus.broker import free_port
from live import TIMEOUT, wait_until

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "DUELTABLE_BROKER"}


class Organiser:
    def __init__(self, lab, broker):
        self._lab, self._broker = lab, broker
        self.url = f"http://127.0.0.1:{free_port()}"
        self.token = ""
        self.start_hub()
        self.password = (lab.data / "hub" / "password").read_text().strip()
        self.token = self.post("/api/login", {"password": self.password})[1]["token"]

    def start_hub(self):
        where = ("--broker", self._broker, "--web", self.url.removeprefix("http://"))
        self.hub = self._lab.service("hub", *where, "--rest", 0, env=_ENVIRONMENT)

    def fetch(self, path, body=None, **headers):
        request = urllib.request.Request(self.url + path, body, headers)
        try:
            with _DIRECT.open(request, timeout=TIMEOUT) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            with error:
                return error.status, error.read()

    def get(self, path):
        return json.loads(self.fetch(path)[1])

    def post(self, path, body, **headers):
        headers = {"Authorization": f"Bearer {self.token}"} | headers
        status, said = self.fetch(path, json.dumps(body).encode(), **headers)
        return status, json.loads(said)

    def do(self, verb, **fields):
        status, said = self.post("/api/action", {"do": verb, **fields})
        assert status == 200, said
        return said

    def sees(self, path, condition):
        """It asks ten times a second, which costs the hub little."""

        def look():
            return [said] if condition(said := self.get(path)) else time.sleep(0.1)

        return wait_until(look, path)[0]

    def sees_table(self, table_id, **facts):
        def shows(tables):
            return any(t.items() >= ({"id": table_id} | facts).items() for t in tables)

        return self.sees("/api/tables", shows)


class Players:
    """The people at one table. They play Duel, and settle it by a correction."""

    def __init__(self, lab, broker, table_id, folder=None):
        self._lab, self._broker = lab, broker
        self._folder = lab.folder / (folder or table_id)
        self._folder.mkdir()
        (self._folder / "table.toml").write_text(f'[table]\nid = "{table_id}"\n')
        self.start_daemon()
        self.bus = lab.watch(broker, table_id)

    def start_daemon(self):
        command = (sys.executable, "-m", "dueltable", "daemon", self._folder / "table.toml")
        where = ("--broker", self._broker, "--data", self._folder)
        self.daemon = self._lab.spawn(*command, *where, env=_ENVIRONMENT)

    def press_ok(self):
        offer = self.bus.wait("state", lambda state: state["offer"])["offer"]
        self.bus.publish("reading/keyboard", {"value": 1, "button": "ok"})
        self.bus.publish("reading/keyboard", {"value": 0, "button": "ok"})
        self.bus.wait("state", lambda state: state["ref"] == offer["ref"])
        return [player["name"] for player in offer["players"]]

    def win(self, name):
        loser = next(p["seat"] for p in self.bus.state["players"] if p["name"] != name)
        assert self.bus.do({"do": "adjust", "player": loser, "life": 0})["over"]
