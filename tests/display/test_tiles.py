"""Touching discs, and what the overlay makes of a flick that is entered press by press."""

from dataclasses import replace

import pygame
import pytest

from display.disc_matches import TABLES, discs, moments, pressed_moments, started
from display.screens import frame, state
from display.test_picture import draw, pixels
from dueltable.messages.wire import encode
from dueltable.table.step import Command
from dueltable_display.frame import Effect
from dueltable_display.frame_builder import FrameBuilder
from dueltable_display.paint.text import write
from dueltable_display.paint.theme import team_colour

SHAPES = [
    ((800, 480), "wall"),
    ((1280, 720), "wall"),
    ((1920, 1080), "wall"),
    ((720, 1280), "wall"),
    ((1280, 720), "facing"),
]
LONG = "B2 Quartermaster takes 2 and falls, A1 Gunslinger takes 1"


def tiles(picture):
    return [(box, name[5:]) for box, name in picture.buttons if name.startswith("tile:")]


def with_statuses(state, **statuses):
    def changed(disc):
        return disc | {"status": statuses.get(disc["id"], disc["status"])}

    players = [p | {"discs": list(map(changed, p["discs"]))} for p in state["players"]]
    return state | {"players": players}


def with_long_labels(state):
    asked = state["prompts"][0]
    choices = [choice | {"label": LONG} for choice in asked["choices"]]
    return state | {"prompts": [asked | {"choices": choices}]}


@pytest.mark.parametrize("name", TABLES)
def test_each_disc_has_a_tile_that_never_moves_and_every_label_is_whole(name):
    found = pressed_moments(name)
    later = with_statuses(found["pressed"], A1="defeated", B1="bench") | {"warnings": []}
    states = [found["turn"], with_long_labels(found["question"]), found["else"], later]
    for size, layout in SHAPES:
        pictures = [draw(frame(s, warnings=tuple(s["warnings"])), size, layout)[1] for s in states]
        for shown, picture in zip(states, pictures, strict=True):
            assert tiles(picture) == tiles(pictures[0]), (size, layout)
            whole = {each.text.upper() for each in picture.written}
            assert {c["label"].upper() for c in shown["prompts"][0]["choices"]} <= whole
        ids = {disc["id"] for disc in discs(found["turn"])}
        under_id = {w.text: w.box.center for w in pictures[0].written[::-1] if w.text in ids}
        assert set(under_id) == ids
        for disc, (x, y) in under_id.items():
            points = [(x, y), (size[0] - x, size[1] - y)][: 1 + (layout == "facing")]
            assert {pictures[0].button_at(point) for point in points} == {f"tile:{disc}"}


@pytest.mark.parametrize("name", ["plain", "cards", "soccer", "race"])
def test_a_touched_tile_lights_up(name):
    still = frame(pressed_moments(name)["turn"])
    touched = replace(still, effects=(Effect("touch", "B1", 0, 0),))
    assert pixels(draw(touched)[0]) != pixels(draw(still)[0])


def test_a_finished_race_has_no_tiles():
    assert not tiles(draw(frame(moments("race-2")["over"]))[1])


def test_teammates_share_a_colour():
    state = pressed_moments("teams")["turn"]
    surface, picture = draw(frame(state), (1920, 1080))
    for player in state["players"][1:]:
        name = next(w.box for w in picture.written if w.text == player["discs"][0]["id"])
        assert surface.get_at(name.midtop)[:3] == pytest.approx(team_colour(player["team"]), abs=4)


def test_a_figure_stays_on_the_line_of_its_word():
    surface = pygame.Surface((400, 200))
    line = write(surface, "Gunslinger takes", surface.get_rect(), 40).box
    wrapped = write(surface, "Gunslinger takes 1", pygame.Rect(0, 0, line.w + 4, 200), 40, lines=2)
    assert wrapped.box.w == write(surface, "Gunslinger", surface.get_rect(), 40).box.w


def test_a_flicks_presses_add_up_to_one_figure_and_the_next_flick_starts_again():
    rig, builder = started("classic", 2, draft="plain", setup_round=False), FrameBuilder()
    rig.send({"do": "activate", "disc": "A1"})

    def touch(disc, now):
        rig.advance(0.8)
        events = rig.take(Command({"do": "touch", "disc": disc})).events
        builder.receive("state", encode(rig.state), now)
        told = [encode({"kind": e.kind, "seq": rig.state["seq"], **e.data}) for e in events]
        sounded = [builder.receive("event", event, now) for event in told]
        return builder.frame(now).effect("damage", disc).amount, [e.kind for e in sounded if e]

    assert touch("B1", 0) == (1, ["flick", "damage"])
    assert touch("B2", 0.8) == (1, ["damage"])
    assert touch("B1", 1.6) == (2, ["damage"])
    rig.advance(20)
    assert touch("B1", 2) == (1, ["flick", "damage"])


@pytest.mark.parametrize("name", ["plain", "plain-4", "soccer"])
def test_the_numbers_are_not_dimmed_while_they_keep_their_meaning(name):
    builder = FrameBuilder()
    for moment in ("turn", "question", "else"):
        builder.receive("state", encode(pressed_moments(name)[moment]), 0)
        assert not builder.frame(0.1).effect("question")


@pytest.mark.parametrize(("heals", "figure"), [(False, 2), (True, 3)])
def test_damage_that_a_later_press_took_back_leaves_the_figure_but_healing_does_not(heals, figure):
    builder = FrameBuilder()

    def step(seq, life, **amounts):
        shown = state(seq=seq)
        shown["players"][1]["discs"][0]["life"] = life
        builder.receive("event", encode({"kind": "flick", "seq": seq, "replaces": seq > 1}), 0)
        for kind, amount in amounts.items():
            event = {"kind": kind, "seq": seq, "disc": "B1", "amount": amount}
            builder.receive("event", encode(event), 0)
        builder.receive("state", encode(shown), 0)

    step(1, 3, damage=2)
    step(2, 4, **{"heal": 1} if heals else {})
    step(3, 3, damage=1)
    assert builder.frame(0).effect("damage", "B1").amount == figure
