"""The idle table, and the lobby's pages."""

import math
from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from display.club import JOIN, frame_at, lobby, overlay, stats
from display.disc_matches import moments, started
from display.screens import frame
from display.test_picture import SHAPES, assert_legible, draw, pixels, places, words
from display.tracked_matches import TrackedTable
from dueltable.messages.wire import encode
from dueltable_display.attract import CLIP_SECONDS, DOZE_SECONDS, FRAMES_A_SECOND
from dueltable_display.exhibition import exchange
from dueltable_display.picture import draw_frame
from dueltable_display.replay import replay_of

SMALL = (800, 480)


def choose(rig, label):
    choices = rig.state["prompts"][0]["choices"]
    rig.send(next(choice for choice in choices if choice["label"] == label)["command"])
    return rig.state


def idle_after(table):
    """An overlay that has watched the table, which is then left alone."""
    builder = overlay(table.state)
    builder.receive("state", encode(lobby().state | {"epoch": "later"}), 0)
    return builder


@pytest.mark.parametrize(("size", "layout"), SHAPES[:-1])
def test_the_attract_screen_is_legible_with_or_without_leaders_and_codes(size, layout):
    for figures, join, clip in ((None, None, 0), (stats(), None, 1), (stats(), JOIN, 5)):
        shown = frame_at(overlay(lobby().state, figures), clip * CLIP_SECONDS + 0.1)
        _, picture = draw(replace(shown, join=join), size, layout)
        written = {each.text: each for each in picture.written}
        assert (
            max(picture.written, key=lambda each: each.size * (len(each.text) > 1))
            is written["Press OK"]
        )
        assert {"ok", "1", "5"} <= {button for _, button in picture.buttons}
        assert ("Seat F" in written) == bool(join)
        for one, other in combinations((w for w in picture.written if len(w.text) > 2), 2):
            assert not one.box.colliderect(other.box)


@pytest.mark.parametrize("join", [None, JOIN])
def test_the_leaders_and_the_records_come_round_on_a_small_screen(join):
    builder, seen = overlay(lobby().state, stats()), set()
    for clip in range(8):
        shown = replace(frame_at(builder, clip * CLIP_SECONDS), join=join)
        seen |= {each.text for each in draw(shown, SMALL)[1].written}
    assert {"Zoë", "won 11 of 14", "Records", "Simulated"} <= seen


@pytest.mark.parametrize("payload", [b"", b"{}", b"[1]", b'{"leagues": [{}]}', b'{"leagues": 3}'])
def test_it_needs_no_statistics(payload):
    builder = overlay(lobby().state)
    builder.receive("stats", payload, 0)
    assert "Press OK" in words(frame_at(builder, 7))


def test_it_gives_way_to_a_later_page_a_match_and_a_lost_daemon():
    rig = lobby()
    assert overlay(rig.state).frame(1).show
    assert not overlay(rig.state).frame(60).show
    assert not overlay(choose(rig, "Disc Duelers") | {"idle": True}).frame(1).show
    assert not overlay(started("classic", 2).state | {"idle": True}).frame(1).show


def test_a_flick_that_was_seen_is_replayed_unless_it_was_undone():
    table = TrackedTable().knock_b1_off()
    shown = frame_at(idle_after(table), 1)
    assert {"Replay", table.state["ruling"]["text"]} <= set(words(shown))
    builder = overlay(table.state)
    table.send("undo")
    builder.receive("state", encode(table.state), 0)
    builder.receive("state", encode(lobby().state | {"epoch": "later"}), 0)
    assert not frame_at(builder, 1).show.real


def test_made_up_discs_follow_on_and_never_pass_through_each_other():
    for seed in range(12):
        lying = None
        for clip in exchange(seed):
            table, replay = clip.table, replay_of(clip.table.flick)
            if lying:
                assert all(lying[path.id] == path.points[0] for path in table.flick.paths)
            lying = {piece.id: piece.at for piece in table.pieces}
            for ms in range(0, 1200, 20):
                moving = {path.id: replay.so_far(path, ms)[-1] for path in table.flick.paths}
                gone = {p.id for p in table.flick.paths if p.gone and ms >= p.ms[-1]}
                discs = [at for disc, at in (lying | moving).items() if disc not in gone]
                assert min(math.dist(*pair) for pair in combinations(discs, 2)) > table.disc * 0.9


def test_it_draws_few_frames_and_fewer_once_it_dozes():
    def frames_a_second(start):
        builder = overlay(lobby().state)
        return len({frame_at(builder, start + tick / 60).show for tick in range(1800)}) / 30

    assert 3 < frames_a_second(0) <= FRAMES_A_SECOND
    assert 0 < frames_a_second(DOZE_SECONDS) < 3


def test_left_alone_it_dims_and_no_pixel_stays_bright():
    builder, darkest = overlay(lobby().state, stats()), None
    for clip in range(12):
        surface, _ = draw(frame_at(builder, DOZE_SECONDS + clip * 30), SMALL)
        assert max(pixels(surface)) < 160
        darkest = darkest or surface
        darkest.blit(surface, special_flags=pygame.BLEND_RGB_MIN)
    assert max(pixels(darkest)) < 64


def test_its_frames_painted_over_each_other_leave_no_trace():
    builder, kept, picture = overlay(lobby().state, stats()), pygame.Surface(SMALL, depth=32), None
    for now in (0, 1, 1.1, 2, 7, 25, DOZE_SECONDS + 1, DOZE_SECONDS + 2):
        picture = draw_frame(kept, shown := frame_at(builder, now), over=picture)
        assert pixels(kept) == pixels(draw(shown, SMALL)[0])


def test_each_line_about_a_game_or_a_mode_can_be_read_on_a_small_screen():
    rig = lobby()
    pages = [frame_at(overlay(rig.state), 0), frame(rig.state)]
    pages += [frame(choose(rig, "Disc Duelers")), frame(choose(lobby(), "BattleCON"))]
    for shown in pages:
        sizes = {each.text: each.size for each in draw(shown, SMALL)[1].written}
        details = [choice.detail for choice in shown.view.prompt.choices if choice.detail]
        assert min(sizes[detail] for detail in details) >= 12
        assert_legible(replace(shown, show=None, stats=stats()), SMALL, "wall")


def test_the_next_match_is_chosen_in_the_lobby_and_not_under_the_last():
    rig = started("classic", 2)
    rig.send({"do": "abandon"})
    assert "Duel Table" in words(frame(choose(rig, "New match")))
    won = moments("classic")["over"] | {"prompts": rig.state["prompts"]}
    assert "WINS" not in words(frame(won))
    assert places(frame(won)) == places(frame(rig.state))
