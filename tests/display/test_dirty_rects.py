from random import Random

import pygame
import pytest

from dueltable.games.registry import working_games
from dueltable.games.setup import SEATS
from dueltable.messages.readings import Reading
from dueltable.messages.wire import encode
from dueltable.sim.rig import VirtualRig
from dueltable.sim.simulate import Plan
from dueltable.table.step import DeviceReading
from dueltable.table.view import announcement
from dueltable_display.frame_builder import FrameBuilder
from dueltable_display.paint.dirty_rects import DirtyRectPainter
from dueltable_display.picture import draw_frame

SIZE = (800, 481)
RED, BLUE = (200, 0, 0), (0, 0, 200)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def frames_of_random_play(game):
    rig, rng, builder = (
        VirtualRig(Plan(0, sensors="panels").table_file()),
        Random(2),
        FrameBuilder(),
    )
    players = [{"name": seat} for seat in SEATS[: min(game.modes[0].player_counts)]]
    rig.send({"do": "start", "game": game.id, "seed": 1, "players": players})
    builder.connected(0)
    for press in range(40):
        now, button = press / 10, rng.choice([*"11223", "ok", "ok"])
        stepped = rig.take(DeviceReading("keyboard", Reading(value=1, button=button)))
        builder.receive("state", encode(rig.state), now)
        for event in stepped.events:
            builder.receive("event", encode(announcement(stepped.state, event)), now)
        yield builder.frame(now)


@pytest.mark.parametrize("layout", ["wall", "facing"])
@pytest.mark.parametrize("game", working_games(), ids=lambda game: game.id)
def test_a_picture_painted_over_the_last_is_the_same_as_one_painted_afresh(game, layout):
    kept, fresh, picture = pygame.Surface(SIZE, depth=32), pygame.Surface(SIZE, depth=32), None
    for frame in frames_of_random_play(game):
        picture = draw_frame(kept, frame, layout, picture)
        draw_frame(fresh, frame, layout)
        assert pixels(kept) == pixels(fresh)


def paint(surface, underneath, *fills):
    painter = DirtyRectPainter(surface, underneath)
    for colour, box in fills:
        painter.fill(colour, pygame.Rect(box))
    return painter.finish()


def test_pixels_under_unchanged_marks_are_left_alone():
    surface, ground = pygame.Surface((100, 100), depth=32), (BLUE, (0, 0, 100, 100))
    marks = paint(surface, None, ground, (RED, (0, 0, 10, 10)))
    surface.set_at((90, 90), RED)
    paint(surface, marks, ground)
    assert (surface.get_at((5, 5))[:3], surface.get_at((90, 90))[:3]) == (BLUE, RED)


def test_the_same_marks_in_another_order_are_painted_again():
    surface, red, blue = pygame.Surface((9, 9), depth=32), (RED, (0, 0, 9, 9)), (BLUE, (0, 0, 9, 9))
    paint(surface, paint(surface, None, red, blue), blue, red)
    assert surface.get_at((5, 5))[:3] == RED
