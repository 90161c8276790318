from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from display.screens import frame
from dueltable_display.frame import Effect
from dueltable_display.frame_builder import EFFECT_SECONDS
from dueltable_display.picture import draw_frame
from dueltable_display.view import View
from games.duel.sample_states import TableMatch, crowded_states, sample_states


def draw(shown, size=(1280, 720), layout="wall"):
    surface = pygame.Surface(size, depth=32)
    return surface, draw_frame(surface, shown, layout)


def words(state):
    return [written.text for written in draw(frame(state))[1].written]


def pixels(shown):
    return pygame.image.tobytes(draw(shown, (800, 480))[0], "RGB")


def with_player(state, **changes):
    return state | {"players": [state["players"][0] | changes, state["players"][1]]}


@pytest.mark.parametrize(
    ("size", "layout"),
    [
        ((800, 480), "wall"),
        ((1080, 1920), "wall"),
        ((1920, 1080), "facing"),
        ((3840, 2160), "wall"),
    ],
)
def test_no_text_is_clipped_or_overlaps(size, layout):
    for crowded, states in ((False, sample_states()), (True, crowded_states())):
        for name, state in states.items():
            surface, picture = draw(frame(state), size, layout)
            for written in picture.written:
                assert surface.get_rect().contains(written.box), (name, written)
                assert written.whole or crowded or name == "sheet", (name, written)
            for one, other in combinations(picture.written, 2):
                assert not one.box.colliderect(other.box), (name, one, other)


def test_each_phase_shows_what_it_needs():
    assert {"1 Back", "2 Centre", "3 Front", "Locked in"} <= set(
        words(sample_states()["weighting"])
    )
    assert {"Flank left", "Retreat", "House set", "ADVANTAGE"} <= set(
        words(sample_states()["path"])
    )
    assert {"5+", "4+", "3+", "2+", "2: Flank left"} <= set(words(sample_states()["move"]))
    assert "Hit 5+ · Parry 4+" in [
        " ".join(text.split()) for text in words(sample_states()["stance"])
    ]


def test_the_dice_stay_out_into_the_next_round_and_beside_the_result():
    assert {"2 hits", "hit", "parry", "miss", "Deals 1"} <= set(
        words(sample_states()["next-round"])
    )
    assert {"2 hits", "Deals 2", "WINS"} <= set(words(sample_states()["won"]))
    assert "Deals 1" not in words(sample_states()["next-round"] | {"phase": "move"})


def test_a_move_is_picked_by_touching_its_hex():
    keys = {b: box for box, b in reversed(draw(frame(sample_states()["move"]))[1].buttons)}
    # Bo, coming from the east, may end 4, 3 or 2 hexes along the same row.
    assert keys["2"].centerx < keys["1"].centerx < keys["3"].centerx < 640
    assert keys["2"].centery == pytest.approx(keys["3"].centery, abs=1)


def test_the_board_follows_a_fighters_hex_and_facing():
    state = sample_states()["path"]
    others = with_player(state, facing="south-east"), with_player(state, hex=[0, 1])
    assert len({pixels(frame(shown)) for shown in (state, *others)}) == 3


@pytest.mark.parametrize(("kind", "seat"), [("move", "A"), ("damage", "B"), ("dice", "")])
def test_moves_wounds_and_dice_are_animated(kind, seat):
    still = frame(sample_states()["next-round"])
    early, late = (replace(still, effects=(Effect(kind, seat, 1, t),)) for t in (0.2, 0.7))
    assert kind in EFFECT_SECONDS
    assert len({pixels(still), pixels(early), pixels(late)}) == 3


def test_a_locked_path_is_drawn_only_while_its_player_looks():
    def shown(path, *, looking):
        at = TableMatch()
        at.do("weighting", "A", weighting="centre")
        at.do("weighting", "B", weighting="centre")
        public = frame(at.do("path", "A", path=path))
        hand = View.lenient(at.seen_by("A") | {"peeking": "A"})
        return pixels(replace(public, hand=hand, hand_seat="A") if looking else public)

    assert shown(1, looking=False) == shown(2, looking=False)
    assert shown(1, looking=True) != shown(2, looking=True)


@pytest.mark.parametrize("size", [(1, 1), (40, 700), (700, 40), (800, 480)])
def test_a_state_of_the_wrong_shape_or_a_tiny_window_still_draws(size):
    odd = with_player(
        sample_states()["move"], hex="here", facing=3, dice=[9], trail=[[99, 0]], sheet=1
    )
    for state in (
        odd | {"radius": -1, "routes": [{"trail": []}], "paths": [{}]},
        sample_states()["won"],
    ):
        surface, picture = draw(frame(state), size)
        assert all(surface.get_rect().colliderect(box) for box, _ in picture.buttons if box)


def test_a_player_who_looks_after_locking_in_is_shown_how_to_change_it():
    at = TableMatch()
    public = frame(at.do("weighting", "A", weighting="centre"))
    hand = View.lenient(at.seen_by("A") | {"peeking": "A"})
    written = draw(replace(public, hand=hand, hand_seat="A"))[1].written
    assert hand.second_thoughts[0].text in [line.text for line in written]
