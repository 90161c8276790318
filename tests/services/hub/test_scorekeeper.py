"""A tournament that is played with the players' own cards."""

from services.hub.live_event import Organiser, Players


def test_a_tournament_takes_its_results_and_scores_from_a_scorekeeper(lab):
    broker = lab.mosquitto().url
    table, organiser = Players(lab, broker, "1"), Organiser(lab, broker)
    organiser.do("add-players", names=["Ana", "Bo"])
    rules = {"game": "duelists-club", "mode": "scorekeeper", "options": {"target": 2}}
    organiser.do("begin", format="single", **rules)
    first, second = table.press_ok()
    for seat in "BAB":
        table.bus.do({"do": "point", "player": seat})
    rows = organiser.sees("/api/results.json", len)
    told = {row["name"]: (row["result"], row["score"]) for row in rows}
    assert told == {first: ("loss", 1), second: ("win", 2)}
