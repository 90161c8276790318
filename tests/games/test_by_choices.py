"""Each card game, played by a program that knows no rules and reads only the seats' views."""

from random import Random

import pytest

from dueltable.errors import Refusal
from dueltable.sim.rig import VirtualRig
from dueltable.table.view import view
from dueltable.table_file.model import TableFile

SHORT_MATCHES = {
    "battlecon": ("AB", {"best_of": 1}),
    "gladiator": ("ABC", {"rounds": 1}),
    "duel": ("AB", {"radius": 1}),
    "duelists-club": ("AB", {"target": 3}),
}


def started(game):
    (seats, options), rig = SHORT_MATCHES[game], VirtualRig(TableFile())
    players = [{"name": seat} for seat in seats]
    rig.send({"do": "start", "game": game, "seed": 1, "players": players, "options": options})
    return rig, seats


def answer_the_first_seat_with_a_prompt(rig, seats, rng):
    prompt = next(p for seat in seats for p in view(rig.table_state, seat)["prompts"])
    rig.send(rng.choice(prompt["choices"])["command"])


@pytest.mark.parametrize("game", SHORT_MATCHES)
def test_answering_the_first_seat_that_has_a_prompt_finishes_the_match(game):
    (rig, seats), rng = started(game), Random(1)
    for _ in range(300):
        if not rig.state["over"]:
            answer_the_first_seat_with_a_prompt(rig, seats, rng)
    assert rig.state["over"]


@pytest.mark.parametrize("game", SHORT_MATCHES)
def test_a_seat_that_has_locked_in_is_asked_nothing_and_may_have_second_thoughts(game):
    (rig, seats), rng = started(game), Random(1)
    while not rig.state["players"][0].get("locked"):
        answer_the_first_seat_with_a_prompt(rig, seats, rng)
    own, others = view(rig.table_state, "A"), (rig.state, view(rig.table_state, "B"))
    assert own["prompts"] == []
    assert not any("second_thoughts" in seen for seen in others)
    while not rig.state["seq"] > own["seq"]:
        (prompt,) = view(rig.table_state, "A")["second_thoughts"]
        rig.send(prompt["choices"][-1]["command"] | {"seat": "A"})
    assert rig.state["players"][0]["locked"]


def test_a_game_with_one_mode_is_named_in_a_refusal_of_its_players():
    with pytest.raises(Refusal, match="Gladiator takes 3, 4, 5 or 6 players, not 1"):
        VirtualRig(TableFile()).send(
            {"do": "start", "game": "gladiator", "players": [{"name": "A"}]}
        )
