"""The topic `stats`, from a real daemon."""

import psutil

from live import wait_until
from stats.club import ACTIVATE, attack, beats, concede, start
from storage.stored_matches import STORED
from storage.test_stored import unpacked


def names(stats):
    return [player["name"] for league in stats["leagues"] for player in league["players"]]


def test_it_follows_results_and_names_and_outlives_its_worker(lab):
    daemon = lab.service("daemon")
    bus = lab.watch(daemon.broker)
    assert names(bus.wait("stats")) == []
    match = bus.do(start("Ana", "Bo"), ACTIVATE, attack("B1"), concede("B"))["match"]
    stats = bus.wait("stats", lambda stats: stats["last_match"])
    assert (names(stats), stats["last_match"]["match"]) == (["Ana", "Bo"], match)
    assert "history" not in stats["leagues"][0]["players"][0]
    bus.do(attack("B1", "B2") | {"do": "amend"})
    bus.wait("stats", lambda stats: stats["last_match"]["seats"][0]["damage"] == 2)

    (worker,) = psutil.Process(daemon.pid).children()
    worker.kill()
    bus.do({"do": "forget-player", "name": "Bo"})
    for topic in ("stats", "stats/full"):
        bus.wait(topic, lambda stats: names(stats) == ["Ana"])
    bus.do(beats("Cy", "Di")[0])
    bus.wait("stats", lambda stats: stats["last_match"] is None)

    (worker,) = psutil.Process(daemon.pid).children()
    daemon.kill()
    wait_until(lambda: has_ended(worker), "the worker to end with its daemon")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_last_releases_players_become_regulars_and_a_new_broker_is_told(lab):
    unpacked(STORED / "journal-2.sqlite3.gz", lab.data / "main.sqlite3")
    broker = lab.mosquitto()
    lab.service("daemon", "--broker", broker.url)
    bus = lab.watch(broker.url)
    stats = bus.wait("stats", lambda stats: not stats["uncounted"])
    assert names(stats) == ["Zoë", "Bo"]
    bus.do("abandon")
    bus.wait("state", lambda state: {"Zoë", "Bo"} <= set(state.get("regulars", ())))
    broker.kill()
    broker.wait()
    again = lab.mosquitto(int(broker.url.rpartition(":")[2]))
    assert lab.watch(again.url).wait("stats") == stats
