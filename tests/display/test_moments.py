from dataclasses import replace

import pytest

from display.club import overlay
from display.disc_matches import TABLES, discs, pressed_moments, started
from display.screens import frame
from display.test_picture import draw, pixels, words
from dueltable.messages.wire import encode
from dueltable.table.step import Command
from dueltable.table.view import announcement
from dueltable_display.frame import Effect

KINDS = ("damage", "hit", "fall", "defeat", "triple")


class Watched:
    """A real table, and the overlay that hears it."""

    def __init__(self, **options):
        self.rig = started("classic", 2, draft="plain", setup_round=False, **options)
        self.rig.send({"do": "activate", "disc": "A1"})
        self.builder = overlay(self.rig.state)

    def after(self, do, **command):
        stepped = self.rig.take(Command({"do": do, **command}))
        self.builder.receive("state", encode(self.rig.state), 0)
        for event in stepped.events:
            self.builder.receive("event", encode(announcement(stepped.state, event)), 0)
        return self.shouts(0.5)

    def shouts(self, now):
        return [text for text in words(self.builder.frame(now)) if text.endswith("!")]


HIT = ["A1", "B1"]
THREE = {"kind": "attack", "contacts": [HIT, ["B1", "terrain"]], "fell": ["B1"]}


@pytest.mark.parametrize(
    ("life", "flick", "shout"),
    [
        (5, {"kind": "attack", "contacts": [HIT]}, "B1 HIT!"),
        (5, {"kind": "attack", "contacts": [HIT], "fell": ["B1"]}, "B1 FALLS!"),
        (1, {"kind": "attack", "contacts": [HIT]}, "B1 DEFEATED!"),
        (5, THREE, "TRIPLE on B1!"),
        (5, {"kind": "attack", "contacts": [HIT, ["A1", "B2"], ["A1", "B3"]]}, "B1 HIT!"),
    ],
)
def test_a_flick_has_its_greatest_moment_and_it_is_short(life, flick, shout):
    table = Watched(life=life)
    assert table.after("flick", **flick) == [shout]
    assert table.shouts(2) == []


def test_a_fall_is_counted_once_and_paying_for_it_is_no_hit():
    table = Watched()
    for _ in range(2):
        table.after("flick", kind="move")
    table.after("flick", kind="attack")
    assert table.after("flick", kind="attack", contacts=[HIT], fell=["B1"]) == ["B1 FALLS!"]
    table = Watched()
    table.rig.send({"do": "flick", **THREE})
    assert table.after("end-turn") == []
    assert table.builder.frame(0.5).effect("damage", "B1")


def test_three_presses_on_one_disc_make_a_triple():
    table = Watched()
    shouts = [table.after("touch", disc="B1") for _ in range(3)]
    assert [shout == ["TRIPLE on B1!"] for shout in shouts] == [False, False, True]


@pytest.mark.parametrize("name", TABLES)
def test_no_moment_touches_a_life_total_or_a_question(name):
    for moment, size in (("question", (800, 480)), ("turn", (800, 480)), ("turn", (720, 1280))):
        state = pressed_moments(name)[moment]
        surface, picture = draw(still := frame(state), size)
        lives = [each.box for each in picture.written if each.text.isdigit()]
        assert len(lives) >= len([disc for disc in discs(state) if disc["status"] == "table"])
        asked = [box for box, button in picture.buttons if not button.startswith("tile:")]
        asked += [each.box for each in picture.written if each.text == still.view.prompt.text]
        kept = [box.copy() for box in lives + asked]
        for progress in (0.03, 0.1, 0.5):
            effects = tuple(Effect(k, d["id"], 3, progress) for k in KINDS for d in discs(state))
            for some in (effects, tuple(e for e in effects if e.kind != "fall")):
                moving, _ = draw(replace(still, effects=some), size)
                assert pixels(moving) != pixels(surface)
                for box in kept:
                    assert pixels(moving.subsurface(box)) == pixels(surface.subsurface(box))
