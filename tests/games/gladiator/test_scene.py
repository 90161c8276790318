from functools import cache
from itertools import combinations

import pygame
import pytest

from display.screens import NAMES, ODD_NAMES
from dueltable.games.bots import offered, random_bot
from dueltable.games.chance import Chance
from dueltable.messages.wire import encode
from dueltable.sim.rig import VirtualRig
from dueltable.table_file.model import TableFile
from dueltable_display.frame import Frame
from dueltable_display.frame_builder import FrameBuilder
from dueltable_display.games.gladiator.combat import WAYS_TO_PASS
from dueltable_display.picture import draw_frame
from dueltable_display.view import View
from games.gladiator.scripted import GAME, ScriptedMatch

SCREENS = [
    (NAMES, (800, 480)),
    (ODD_NAMES, (800, 480)),
    (NAMES, (1056, 1080)),
    (ODD_NAMES, (1080, 1920)),
    (NAMES, (1920, 540)),
    (NAMES[:3], (3840, 2160)),
]


@cache
def moments(*names):
    """The published state at the busiest moment of each phase, in a match of random choices."""
    rig, busiest = VirtualRig(TableFile()), {}
    players, options = [{"name": name} for name in names], {"dice": "physical", "rounds": 2}
    rig.send({"do": "start", "game": GAME.id, "seed": 5, "players": players, "options": options})
    while not (state := rig.state)["over"]:
        busy = len(state["combat"]["played"]) if state["combat"] else len(state["asked"]) == 2
        if busy >= busiest.get(state["phase"], (0,))[0]:
            busiest[state["phase"]] = busy, state
        prompt = GAME.prompts(rig.table_state.head.game_state)[0]
        rig.send(random_bot({}, prompt.seat, offered(prompt), Chance(state["seq"])))
    return {phase: state for phase, (_, state) in busiest.items()}


def draw(state, size=(1280, 720), effects=()):
    surface = pygame.Surface(size, depth=32)
    return surface, draw_frame(surface, Frame(View.lenient(state), effects=effects)).written


def words(state, **more):
    return [written.text for written in draw(state, **more)[1]]


def shown(script):
    return {"seq": 1, "game": "gladiator", **script.view()}


@pytest.mark.parametrize(("names", "size"), SCREENS)
def test_no_text_is_clipped_or_overlaps_in_any_phase(names, size):
    assert len(moments(*names)) == 8
    for phase, state in moments(*names).items():
        surface, written = draw(state, size)
        for line in written:
            assert surface.get_rect().contains(line.box), (phase, line)
            assert line.whole or names is ODD_NAMES, (phase, line)
        for one, other in combinations(written, 2):
            assert not one.box.colliderect(other.box), (phase, one, other)


def test_a_combat_shows_its_totals_its_techniques_and_who_is_ahead():
    script = ScriptedMatch().holding(B=["Net"], C=["Insult"])
    assert "44%" in words(shown(script))
    script.attack("B")
    script.play("C", "Insult")
    script.roll(9, 10)
    expected = {"9", "8", "Insult \N{MINUS SIGN}2", "HIT", "so far", "15 wins · house set"}
    assert expected <= set(words(shown(script)))
    script.all_pass()
    assert "crowd: B +1" in words(shown(script))


def test_the_ways_to_pass_are_shown_on_the_buttons_that_a_secret_prompt_gives_them():
    script = ScriptedMatch().holding(C=["Insult"])
    script.attack("B")
    (prompt,) = GAME.prompts(script.state)
    keys = {str(choice.key).upper(): choice.label for choice in prompt.choices}
    for button, label in WAYS_TO_PASS:
        assert label in words(shown(script)) and label.startswith(keys[button])


def test_the_dice_tumble_before_the_verdict_and_a_stolen_token_flies():
    script, builder = ScriptedMatch().holding(), FrameBuilder()
    script.fight("B", 9, 2)
    for event in script.events:
        builder.receive("event", encode({"kind": event.kind, **event.data}), now=0)
    assert "HIT" not in words(shown(script), effects=builder.frame(0.1).effects)
    assert "HIT" in words(shown(script), effects=builder.frame(1).effects)
    pictures = (draw(shown(script), effects=builder.frame(now).effects)[0] for now in (0.8, 1, 5))
    assert len({pygame.image.tobytes(picture, "RGB") for picture in pictures}) == 3


@pytest.mark.parametrize("size", [(1, 1), (40, 700), (700, 40), (1280, 720)])
def test_tiny_windows_and_keys_of_the_wrong_shape_still_draw(size):
    state = moments(*NAMES)["market"]
    for broken in ({}, {"players": 7}, {"combat": {"attacker": {"dice": [9]}}, "market": None}):
        written = draw(state | broken, size)[1]
        assert size != (1280, 720) or "MARKET" in [line.text for line in written]


def test_one_who_has_conceded_is_shown_as_out_and_not_as_playing_on(table):
    table.start("Ana", "Bo", "Cy", game="gladiator")
    table.send("concede", player="A")
    written = set(words(table.state))
    assert {"OUT", "Ana concedes"} <= written
    assert "LOCKED IN" not in written
