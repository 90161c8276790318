"""Secrets and bots, with the daemon in a process of its own."""

import pytest

from dueltable.games.bots import bot_of
from dueltable.games.registry import working_games
from live import wait_until

GAMES = [game for game in working_games() if bot_of(game)]


def start(game, bots=False):
    count = min(game.modes[0].player_counts)
    players = [{"name": f"P{n}", "bot": bots} for n in range(count)]
    return {"do": "start", "game": game.id, "seed": 4, "players": players}


def seat_views(bus):
    seq, seats = bus.state["seq"], [player["seat"] for player in bus.state["players"]]
    return {seat: bus.wait(f"seat/{seat}", lambda seen: seen["seq"] == seq) for seat in seats}


def answer(bus):
    """Takes the first choice of the first seat that is waited for, and gives its prompt."""
    views = seat_views(bus)
    seat, prompt = next(
        (seat, prompt)
        for seat, seen in views.items()
        for prompt in seen["prompts"]
        if prompt["seat"] == seat and not prompt.get("optional")
    )
    bus.do(prompt["choices"][0]["command"] | {"seat": seat})
    bus.wait(f"seat/{seat}", lambda seen: prompt not in seen["prompts"])
    return prompt


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_match_killed_between_lock_in_and_reveal_resumes_and_its_end_clears_the_seats(lab, game):
    daemon = lab.service("daemon")
    bus = lab.watch(daemon.broker)
    bus.do(start(game))
    while not (answer(bus).get("secret") and 0 < len(bus.state["waiting"]) < len(seat_views(bus))):
        pass
    before = seat_views(bus)
    assert before["A"] != bus.state
    daemon.kill()
    daemon.wait()

    bus = lab.watch(lab.service("daemon").broker)
    assert seat_views(bus) == before
    while not any(event["kind"] == "reveal" for event in bus.all("event")):
        answer(bus)
    bus.do("undo")
    assert "past a reveal" in bus.state["warnings"][0]
    ended = bus.do("abandon")
    assert all(seen == ended for seen in seat_views(bus).values())


def test_a_page_turned_in_secret_is_published_to_that_seat_alone(lab):
    bus = lab.watch(lab.service("daemon").broker)
    bus.do(start(next(game for game in GAMES if game.id == "battlecon")))
    while not bus.state["waiting"]:
        answer(bus)
    seat_views(bus)
    before = len(bus.messages)
    assert answer(bus)["choices"][0]["command"]["do"] == "choose"
    assert not bus.send({"do": "back", "seat": "B"})["ok"]
    topics = [topic for topic, _ in bus.messages[before:] if not topic.startswith("health")]
    assert set(topics) - {"heard/bridge"} == {"command", "result", "seat/A"}
    assert topics.index("seat/A") < topics.index("result")


def test_bots_play_on_after_a_kill(lab):
    daemon = lab.service("daemon")
    bus = lab.watch(daemon.broker)
    begun = bus.do(start(GAMES[0], bots=True))
    bus.wait("state", lambda state: state["seq"] > begun["seq"])
    daemon.kill()
    daemon.wait()
    bus = lab.watch(lab.service("daemon").broker)
    resumed = bus.state
    assert (resumed["match"], resumed["can_undo"]) == (begun["match"], True)
    wait_until(lambda: bus.state["seq"] > resumed["seq"], "a bot's next step")
