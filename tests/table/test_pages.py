from random import Random

import pytest

from dueltable.games.registry import working_games
from dueltable.games.setup import SEATS
from dueltable.messages.readings import Reading
from dueltable.sim.rig import VirtualRig
from dueltable.sim.simulate import Plan
from dueltable.table.step import DeviceReading
from dueltable.table.view import view


@pytest.mark.parametrize("game", working_games(), ids=lambda game: game.id)
def test_a_page_is_the_same_whether_or_not_the_way_to_it_was_remembered(game):
    file, rng = Plan(0, sensors="panels").table_file(), Random(5)
    running, restarting = rigs = VirtualRig(file), VirtualRig(file)
    seats = SEATS[: min(game.modes[0].player_counts)]
    for rig in rigs:
        rig.send(
            {"do": "start", "game": game.id, "seed": 3, "players": [{"name": "X"}] * len(seats)}
        )
    deepest = 0
    for _ in range(250):
        button = rng.choice([*"112233456", "ok", "back"])
        restarting.table_state.places = {}
        for rig in rigs:
            for value in (1, 0):
                rig.take(DeviceReading("keyboard", Reading(value=value, button=button)))
        for seat in (None, *seats):
            assert view(running.table_state, seat) == view(restarting.table_state, seat)
        assert running.table_state.paths == restarting.table_state.paths
        deepest = max([deepest, *(len(p.buttons) for p in running.table_state.paths.values())])
    assert deepest >= 2
