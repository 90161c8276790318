"""A match that one press ends, and the next press of the same flick ends otherwise."""

import uuid

import pytest

from live import wait_until


@pytest.mark.parametrize("asked", [False, True])
def test_a_win_that_further_presses_make_a_draw_reaches_the_hub_as_the_draw(live_event, asked):
    """Pressed once, A1 may only have fallen. Pressed twice, it has surely lost its last life."""
    organiser, bus = live_event.organiser, live_event.tables["1"].bus
    players = [{"name": name, "discs": 1} for name in ("Ana", "Bo")]
    match = bus.do(
        {"do": "start", "players": players, "first": "A", "options": {"setup_round": False}},
        *({"do": "adjust", "disc": disc, "life": 1} for disc in ("A1", "B1")),
        {"do": "activate", "disc": "A1"},
    )["match"]
    for disc in ["B1", "A1"] + ["A1"] * (not asked):
        bus.publish("command", {"id": uuid.uuid4().hex, "do": "hit", "disc": disc})
    if asked:
        (question,) = bus.wait("state", lambda s: s["prompts"][0]["kind"] == "ruling")["prompts"]
        answers = [choice["command"] for choice in question["choices"]]
        bus.do(next(a for a in answers if a["do"] == "flick" and not a["fell"]))
    last = bus.wait(f"match/{match}", lambda result: result["over"] and not result["winners"])
    assert bus.all(f"match/{match}")[0]["winners"] == ["A"]

    def overs(report):
        return [each["text"] for each in report.get("timeline", ()) if each["kind"] == "over"]

    def draws():
        endings = (e for e in bus.all("event") if (e["kind"], e["match"]) == ("over", match))
        return [event for event in endings if not event["winners"]]

    (told,) = wait_until(draws, "the draw")
    report = organiser.sees(
        f"/api/matches/{match}",
        lambda said: said.get("rev") == last["rev"] and told["text"] in overs(said),
    )
    assert (report["over"], report["winners"], overs(report)) == (True, [], [told["text"]])
    assert [each["kind"] for each in report["timeline"]].count("flick") == 1
