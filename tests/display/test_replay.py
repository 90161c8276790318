from functools import cache

import pygame
import pytest

from display.screens import frame
from display.tracked_matches import TrackedTable
from dueltable.messages.join import Join
from dueltable.messages.live_map import MapFlick
from dueltable.messages.wire import encode
from dueltable.table.step import Command
from dueltable.table.view import announcement
from dueltable_display.frame_builder import FrameBuilder
from dueltable_display.games.disc_duelers.live_map import draw_map
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import AMBER
from dueltable_display.picture import draw_frame
from dueltable_display.replay import replay_of

SMALL = (800, 480)


@cache
def after_the_flick(trust=1):
    return TrackedTable().knock_b1_off(trust).state


def showing(state):
    builder = FrameBuilder()
    builder.connected(0)
    builder.receive("state", encode(state), 0)
    return builder


def times(builder, start, stop):
    """The replay's time in each tenth of a second."""
    found = []
    for tenth in range(start * 10, stop * 10):
        builder.connected(tenth / 10)
        found.append(builder.frame(tenth / 10).replay_ms)
    return found


def drawn(shown, size=SMALL, layout="wall"):
    surface = pygame.Surface(size, depth=32)
    draw_frame(surface, shown, layout)
    return surface


def changed(one, other):
    """The smallest box round the pixels that differ."""
    differing = pygame.mask.from_threshold(one, (0, 0, 0), (1, 1, 1, 255), other)
    differing.invert()
    first, *rest = differing.get_bounding_rects()
    return first.unionall(rest)


def test_a_disc_slows_evenly_on_every_leg():
    # From 2 mm/ms, losing 0.002 mm/ms each ms.
    path = {"id": "A1", "ms": [0, 400, 1000], "points": [[0, 0], [640, 0], [640, 360]]}
    flick = MapFlick(paths=[path])
    for ms, place in ((0, (0, 0)), (200, (360, 0)), (700, (640, 270)), (2000, (640, 360))):
        assert replay_of(flick).so_far(flick.paths[0], ms)[-1] == pytest.approx(place)


@pytest.mark.parametrize("order", [1, -1])
def test_a_ruled_flick_plays_once_and_slowly_at_its_contact(order):
    state = after_the_flick()
    builder = showing(state | {"seq": 1, "map": state["map"] | {"flick": None}})
    for topic, said in [("state", state), ("event", {"kind": "flick", "seq": state["seq"]})][
        ::order
    ]:
        builder.receive(topic, encode(said), 0)
    played = [ms for ms in times(builder, 0, 9) if ms is not None]
    assert played == sorted(played) and (played[0], played[-1]) == (0, 950) and len(played) < 40
    assert sum(110 < ms < 190 for ms in played) > 3 * sum(400 < ms < 480 for ms in played) > 0


def test_it_loops_beside_a_question_until_that_is_gone():
    builder = showing(after_the_flick(0.3))
    played = times(builder, 0, 12)
    assert None not in played and {0, 950} <= set(played[-40:])
    builder.receive("state", encode(after_the_flick() | {"seq": 999}), 12)
    assert builder.frame(12).replay_ms is None


@pytest.mark.parametrize(("kind", "loops"), [("ball", True), ("bench", False)])
def test_it_loops_beside_a_question_of_the_rules_that_awaits_an_answer(kind, loops):
    builder = showing(after_the_flick() | {"asking": {"kind": kind}})
    assert (None not in times(builder, 8, 9)) == loops


def test_the_menu_has_it_played_again_and_changes_nothing_else():
    table = TrackedTable().knock_b1_off()
    before, builder = table.state, showing(table.state)
    assert set(times(builder, 0, 1)) == {None}
    table.press("back")
    table.choose("More")
    choice = table.prompt["choices"][0]
    assert choice["label"] == "Replay the last flick"
    stepped = table.rig.take(Command(choice["command"] | {"prompt": table.prompt["id"]}))
    for event in stepped.events:
        builder.receive("event", encode(announcement(stepped.state, event)), 1)
    assert builder.frame(1.5).replay_ms > 0
    for key in ("players", "turn", "map", "correcting", "log"):
        assert table.state[key] == before[key]


def test_the_winning_flick_is_replayed_beside_the_result():
    table = TrackedTable().knock_b1_off(to_win=True)
    won = table.state
    assert won["winners"] == ["A"] and won["map"]["pieces"] == [{"id": "A1", "at": [620, 720]}]
    assert table.see({}).state["map"] == won["map"], "clearing the table changes nothing"
    table.press("back")
    table.choose("More")
    table.choose("Replay the last flick")
    builder = showing(table.state)
    builder.replay(0)
    assert builder.frame(0.6).replay_ms > 0
    early, late, ended = (drawn(frame(won, replay_ms=ms)) for ms in (100, 600, None))
    assert changed(early, late).w > 20
    bare = drawn(frame(won | {"map": None}))
    assert pygame.image.tobytes(ended, "RGB") == pygame.image.tobytes(bare, "RGB")


def test_a_disc_is_ringed_only_while_the_question_shows():
    table = TrackedTable().start().see({"x": (1000, 200), "y": (300, 500)}, named=False)
    for ringed in (None, [1000, 200]):
        table.press("back")
        assert table.state["map"].get("ringed") == ringed


def test_with_no_tracked_flick_a_request_says_so():
    table = TrackedTable().start()
    assert table.rig.take(Command({"do": "replay-flick"})).refusal.code == "no-flick"
    builder = showing(table.state)
    builder.replay(0)
    assert builder.frame(0).toast == "There is no flick to replay"


@pytest.mark.parametrize("ms", [[], [0], [9, 3], [-1, 5], [0, 10**400]])
def test_a_path_without_sensible_times_is_only_drawn(ms):
    state = after_the_flick(0.3)
    flick = {"asked": True, "paths": [{"id": "A1", "points": [[0, 0], [99, 99]], "ms": ms}]}
    shown = showing(state | {"map": state["map"] | {"flick": flick}}).frame(1)
    bare = frame(state | {"map": state["map"] | {"flick": None}})
    assert shown.replay_ms is None and changed(drawn(shown), drawn(bare))


def test_a_replay_repaints_only_the_map_and_as_if_afresh():
    state = after_the_flick(0.3)
    kept = pygame.Surface(SMALL, depth=32)
    picture = draw_frame(kept, frame(state))
    for ms in (0, 100, 155, 400, 700, 950):
        last, shown = kept.copy(), frame(state, replay_ms=ms)
        before, picture = picture, draw_frame(kept, shown, over=picture)
        assert pygame.image.tobytes(kept, "RGB") == pygame.image.tobytes(drawn(shown), "RGB")
        repainted = [pygame.Rect(box) for _, box, _ in set(before.marks) ^ set(picture.marks)]
        taken = [box for box, _ in picture.buttons]
        assert changed(last, kept).unionall(repainted).collidelist(taken) == -1


def test_a_flick_is_played_in_any_box_and_nothing_leaves_it():
    table = frame(after_the_flick()).view.map.model_copy(update={"ringed": (0, 0)})
    surface, box = pygame.Surface(SMALL, depth=32), pygame.Rect(300, 100, 150, 150)
    blank = surface.copy()
    draw_map(Canvas(surface), box, table, table.flick, 900)
    assert changed(blank, surface) == box


@pytest.mark.parametrize(
    ("mode", "players", "discs"),
    [("classic", 4, 4), ("team", 8, 1), ("soccer", 2, 5), ("volleyball", 2, 3), ("racing", 3, 2)],
)
def test_the_ring_is_large_and_in_the_same_corner_for_everyone(mode, players, discs):
    table = TrackedTable().start(mode, players, discs)
    state = table.see({"x": (1000, 200), "y": (300, 500)}, named=False).state
    unringed = frame(state | {"map": state["map"] | {"ringed": None}})
    for layout, height in (("wall", 480), ("facing", 240)):
        ringed, plain = (drawn(each, SMALL, layout) for each in (frame(state), unringed))
        for top in range(0, 480, height):
            one, other = (each.subsurface(0, top, 800, height) for each in (ringed, plain))
            chart = changed(one, other)
            amber = pygame.mask.from_threshold(one.subsurface(chart), AMBER, (9, 9, 9))
            x, y = amber.centroid()
            assert min(chart.size) > height / 2 and amber.count() > height * 2
            assert x > chart.w * 0.6 and y < chart.h * 0.4


def test_the_phones_codes_leave_the_map_its_room_while_discs_are_named():
    join = Join(url="http://table", opening=True, seats=[{"seat": "A", "url": "http://table/A"}])
    table = TrackedTable().start()
    for covers in (False, True):
        plain, coded = (drawn(frame(table.state, join=each)) for each in (None, join))
        assert (pygame.image.tobytes(plain, "RGB") != pygame.image.tobytes(coded, "RGB")) == covers
        table.press(6)
