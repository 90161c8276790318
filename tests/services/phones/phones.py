"""A running table with its web server, and phones that speak plain HTTP to it."""

import json
import urllib.error
import urllib.request
import uuid
from urllib.parse import urlsplit

from live import TIMEOUT, wait_until

CLUB = {"do": "start", "game": "duelists-club", "players": [{"name": "Ana"}, {"name": "Bo"}]}
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class WebTable:
    """`bus` hears what the operator hears, the join codes included."""

    def __init__(self, lab, broker, table_id="main"):
        self.lab, self.broker = lab, broker
        self.bus = lab.watch(broker, table_id)

    @property
    def url(self):
        return self.bus.wait("join")["url"]

    def link(self, seat, taken=False):
        """What the seat's QR code holds, once the web server has caught up with the table."""

        def current():
            state, invitation = self.bus.state, self.bus.wait("join")
            caught_up = invitation["match"] == (None if state["over"] else state["match"])
            places = [place for place in invitation["seats"] if place["taken"] == taken]
            return caught_up and next((p["url"] for p in places if p["seat"] == seat), None)

        return wait_until(current, f"the code of seat {seat}")

    def request(self, path, body=None, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            reply = _DIRECT.open(
                urllib.request.Request(self.url + path, data, headers), timeout=TIMEOUT
            )
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            return reply.status, json.load(reply)

    def clear(self):
        """Back to an empty lobby, whatever the last test left."""
        if self.bus.state["match"] is None or self.bus.state["over"]:
            self.bus.do(CLUB)
        self.bus.do("abandon")
        self.link("A")

    def seated(self, seat):
        phone = Phone(self, seat)
        assert phone.scan(self.link(seat))[0] == 200
        return phone


class Phone:
    def __init__(self, web_table, seat):
        self.web_table, self.seat, self.key, self.token = web_table, seat, uuid.uuid4().hex, None

    def scan(self, link="", **more):
        body = {"seat": self.seat, "key": self.key, "code": urlsplit(link).fragment, **more}
        status, answer = self.web_table.request("/api/join", body)
        self.token = answer.get("token", self.token)
        return status, answer

    def send(self, command, **more):
        return self.web_table.request("/api/command", command | more, self.token)

    def view(self, condition=lambda view: True):
        def met():
            status, view = self.web_table.request("/api/seat", token=self.token)
            assert status == 200, view
            return condition(view) and view

        return wait_until(met, f"the view of seat {self.seat}")

    def choice(self, label=""):
        def offered(view):
            own = [p for p in view["prompts"] if p["seat"] in (self.seat, None)]
            return [c["command"] for p in own for c in p["choices"] if label in c["label"]]

        return offered(self.view(offered))[0]
