"""A venue wired with the shipped Mosquitto files, at an event where everything fails."""

import contextlib
import os
import socket
import threading

import pytest

from dueltable.bus.address import BrokerAddress
from dueltable.bus.broker import free_port
from dueltable.errors import UsageError
from dueltable.services.hub import exports
from dueltable.tools.install.accounts import password_line
from dueltable.tools.install.venue import bridge_file, write_venue
from live import listens, wait_until
from services.hub.live_event import Organiser, Players
from services.hub.offline_event import OfflineEvent
from system import needs_program

# Mosquitto gives up root for a user who cannot read the test's folder.
AS_WE_ARE = "user root\n" if os.geteuid() == 0 else ""
LOCAL = BrokerAddress(username="local", password="secret")


class Link:
    """The network between a table and the venue. It can stall without closing, or be cut."""

    def __init__(self, to_port):
        self.flowing, self.connections = threading.Event(), 0
        self.flowing.set()
        self._to, self._ends = ("127.0.0.1", to_port), []
        self._door = socket.create_server(("127.0.0.1", 0))
        self.port = self._door.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        while self._door.fileno() >= 0:
            with contextlib.suppress(OSError):
                self._ends.append(near := self._door.accept()[0])
                try:
                    self._ends.append(far := socket.create_connection(self._to))
                except OSError:
                    near.close()
                    continue
                self.connections += 1
                for way in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink):
        with contextlib.suppress(OSError):
            while (data := source.recv(65536)) and self.flowing.wait():
                sink.sendall(data)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def cut(self):
        for end in self._ends[:]:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._door.shutdown(socket.SHUT_RDWR)
        self.cut()
        self.flowing.set()
        for end in (self._door, *self._ends):
            end.close()


class Venue:
    def __init__(self, lab):
        self._lab, self._folder, self.port = lab, lab.folder / "venue", free_port()
        write_venue(self._folder, BrokerAddress(port=self.port), ["1", "2"])
        with (self._folder / "venue.conf").open("a") as settings:
            settings.write(AS_WE_ARE)
        # Were a bridge to send a secret, the venue would let it through to the test.
        with (self._folder / "venue.acl").open("a") as rights:
            for topic in ("reading/+", "command", "result", "seat/+", "join"):
                rights.write(f"\npattern readwrite dueltable/+/{topic}\n")
        self.url = (self._folder / "hub.env").read_text().split("=", 1)[1].split()[0]
        self.start()

    def start(self):
        program = needs_program("mosquitto", "mosquitto")
        self.broker = self._lab.spawn(program, "-c", self._folder / "venue.conf")
        wait_until(lambda: listens(self.port), "the venue's broker")

    def table(self, table_id, folder=None):
        """Its own broker has accounts and rights, as an installed table's does."""
        lab, link = self._lab, self._lab.enter_context(contextlib.closing(Link(self.port)))
        (passwords := lab.folder / "local.passwd").write_text(password_line(LOCAL))
        (rights := lab.folder / "local.acl").write_text("user local\ntopic readwrite #\n")
        bridge = bridge_file(self._folder, table_id).read_text()
        bridge = bridge.replace(f":{self.port}\n", f":{link.port}\n")
        settings = f"{AS_WE_ARE}password_file {passwords}\nacl_file {rights}\n{bridge}"
        broker = lab.mosquitto(settings=settings)
        players = Players(lab, f"mqtt://local:secret@127.0.0.1:{broker.port}", table_id, folder)
        players.link, players.broker = link, broker
        players.start_broker = lambda: lab.mosquitto(broker.port, settings)
        return players


def better_of(names):
    """Not the order of seeding, so that the pairings depend on the results."""
    return max(names, key=lambda name: name[::-1])


def kill(*processes):
    for process in processes:
        process.kill()
        process.wait()


def test_the_standings_come_out_the_same_whatever_is_killed_or_cut(lab):
    calm = OfflineEvent(8, "swiss")
    calm.play_out(lambda names: [better_of(names)])
    venue = Venue(lab)
    tables = one, two = venue.table("1"), venue.table("2")
    organiser, crossed = Organiser(lab, venue.url), lab.watch(venue.url, "1")
    organiser.do("add-players", names=calm.names)
    organiser.do("begin", format="swiss", game="duel", seeded=True)

    @contextlib.contextmanager
    def both_tables_playing():
        pairs = [table.press_ok() for table in tables]
        yield pairs
        for table, pair in zip(tables, pairs, strict=True):
            table.win(better_of(pair))

    with both_tables_playing() as (pair, _):
        one.win(next(name for name in pair if name != better_of(pair)))
        organiser.sees("/api/results.json", len)
        one.bus.do("undo")

    with both_tables_playing():
        kill(organiser.hub)
    organiser.start_hub()

    with both_tables_playing():
        kill(venue.broker)
    venue.start()

    with both_tables_playing():
        kill(one.daemon, one.broker)
        organiser.sees_table("1", online=False)
        one.bus.messages.clear()
        one.start_broker()
        one.start_daemon()
        one.bus.wait("state")

    with both_tables_playing():
        organiser.sees_table("2", online=True)
        two.link.flowing.clear()
    organiser.sees_table("2", online=False)
    two.link.flowing.set()

    with both_tables_playing():
        one.link.cut()
    for _ in range(3):
        before = one.link.connections
        one.link.cut()
        wait_until(lambda: one.link.connections > before, "the bridge")  # noqa: B023

    organiser.sees("/api/event", lambda event: not event["tournament"]["running"])
    final, expected = organiser.get("/api/standings.json"), exports.rows_of(calm.event, "standings")
    assert [row | {"margin": 0} for row in final] == expected
    assert len(organiser.get("/api/results.json")) == 24
    families = {topic.partition("/")[0] for topic, _ in crossed.messages}
    assert families == {"state", "match", "health", "hub", "event"}
    assert "Traceback" not in organiser.hub.errors()


def test_results_made_while_the_hub_was_down_each_arrive_once(lab):
    broker = lab.mosquitto().url
    table, organiser = Players(lab, broker, "1"), Organiser(lab, broker)
    organiser.do("walk-up", names=["Ana", "Bo"], game="duel")
    table.press_ok()
    kill(organiser.hub)
    table.win("Ana")
    for name in ("Cleo", "Dev"):
        table.bus.do({"do": "start", "game": "duel", "players": [{"name": name}, {"name": "Bo"}]})
        table.win(name)
    for _ in range(2):
        organiser.start_hub()
        organiser.sees_table("1", online=True)
        results = organiser.sees("/api/results.json", lambda rows: len(rows) >= 6)
        assert sorted(row["name"] for row in results if row["result"] == "win") == [
            "Ana",
            "Cleo",
            "Dev",
        ]
        kill(organiser.hub)


def test_two_tables_with_one_id_are_flagged(lab):
    venue = Venue(lab)
    venue.table("1")
    venue.table("1", folder="copy")
    organiser = Organiser(lab, venue.url)
    (table,) = organiser.sees_table("1", twin=True)
    undo = {"table": "1", "if_seq": table["state"]["seq"], "command": {"do": "undo"}}
    assert "shares its id" in organiser.post("/api/command", undo)[1]["error"]["message"]


def test_more_tables_can_join_a_venue_without_changing_a_password(tmp_path):
    def password():
        return [
            line
            for line in bridge_file(tmp_path, "1").read_text().split("\n")
            if "remote_password" in line
        ]

    write_venue(tmp_path, BrokerAddress(), ["1"])
    (before,) = password()
    write_venue(tmp_path, BrokerAddress(), ["1", "2"])
    assert password() == [before]
    with pytest.raises(UsageError, match="given twice"):
        write_venue(tmp_path, BrokerAddress(), ["1", "1"])
