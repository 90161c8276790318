"""Duelist's Club on panels, on the overlay and from the command line."""

import json
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pygame
import pytest
from typer.testing import CliRunner

from display.screens import ODD_NAMES, frame
from dueltable.cli.main import app
from dueltable.games.bots import offered
from dueltable.sim.rig import VirtualRig
from dueltable.table.view import view
from dueltable.table_file.model import TableFile
from dueltable_display.frame import Effect
from dueltable_display.games.duelists_club.model import Club
from dueltable_display.picture import draw_frame
from dueltable_display.view import View
from games.duelists_club.scripted import GAME

SHAPES = [
    ((800, 480), "wall"),
    ((1080, 1920), "wall"),
    ((1920, 1080), "facing"),
    ((3840, 2160), "wall"),
]


@pytest.mark.table(sensors="panels")
@pytest.mark.parametrize("how", ["Start", "Play a bot"])
def test_from_the_lobby_to_a_winner_by_presses_alone(table, how):
    table.choose("Duelist's Club", "Play to:", "3 points", how)
    for _ in range(300):
        if table.state["over"]:
            break
        table.advance(3)
        (table.press_looking if table.state["waiting"] else table.press)(1)
    winner = max(table.state["players"], key=lambda player: player["score"])
    assert (table.state["winners"], winner["score"] >= 3) == ([winner["seat"]], True)


@pytest.mark.table(sensors="panels")
def test_a_score_is_corrected_from_the_panel(table):
    table.start_from_lobby("Duelist's Club")
    table.press("back")
    table.choose("Adjust a score", "Player B", "One more", "One more", "Set it to 2")
    assert [player["score"] for player in table.state["players"]] == [0, 2]


def test_simulate_finishes_every_match():
    run = CliRunner().invoke(app, ["simulate", "--game", GAME.id, "--matches", "5", "--json"])
    assert json.loads(run.stdout)["finished"] == 5


@cache
def moments(names=("Ana", "Bo")):
    """A frame of each kind from one match: the public ones, then with a hand held open, the end."""
    rig = VirtualRig(TableFile())
    rig.send({"do": "start", "game": GAME.id, "seed": 3, "players": [{"name": n} for n in names]})
    public, held, rng = {}, {}, Random(1)
    while not rig.state["over"]:
        prompt = GAME.prompts(rig.table_state.head.game_state)[0]
        flip, sides = rig.state["flip"], rig.state["players"]
        has_rider = flip and any(card["rider"] for card in flip["cards"].values())
        public[has_rider, any(any(side["known"].values()) for side in sides)] = frame(rig.state)
        own = View.lenient(view(rig.table_state, prompt.seat))
        held[prompt.waiting] = frame(rig.state, hand=own, hand_seat=prompt.seat)
        rig.send(rng.choice(offered(prompt)))
    return [*public.values(), *held.values(), frame(rig.state)]


def drawn(shown, size=(1920, 1080), layout="wall"):
    surface = pygame.Surface(size, depth=32)
    return surface, draw_frame(surface, shown, layout).written


@pytest.mark.parametrize(("size", "layout"), SHAPES)
def test_no_text_is_clipped_or_overlaps(size, layout):
    ordinary = moments()
    for shown in [*ordinary, *moments(tuple(ODD_NAMES[:2]))[-2:]]:
        surface, words = drawn(shown, size, layout)
        for written in words:
            assert surface.get_rect().contains(written.box), written
            assert written.whole or shown not in ordinary, written
        for one, other in combinations(words, 2):
            assert not one.box.colliderect(other.box), (one, other)


def test_the_cards_are_named_once_they_have_turned_even_at_the_end():
    ended = moments()[-1]
    names = {card.name for card in ended.view.game_keys(Club).flip.cards.values()}
    turning = replace(ended, effects=(Effect("flip", "", 0, 0.2),))
    assert names <= {written.text for written in drawn(ended)[1] if written.size >= 40}
    assert not names & {written.text for written in drawn(turning)[1]}
