from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from display.screens import OUTCOMES, SCREENS, asking, frame, prompt, question, state
from dueltable.errors import DuelTableError
from dueltable_display.frame import Effect
from dueltable_display.frame_builder import EFFECT_SECONDS
from dueltable_display.paint.theme import PAPER_SHADE, seat_colour, seat_shape
from dueltable_display.picture import draw_frame
from dueltable_display.snapshot import save_png

SHAPES = [
    ((800, 480), "wall"),
    ((800, 480), "facing"),
    ((1056, 1080), "wall"),
    ((1080, 1920), "wall"),
    ((1920, 1080), "wall"),
    ((1920, 1080), "facing"),
    ((3840, 2160), "wall"),
]


def draw(shown, size=(1280, 720), layout="wall"):
    surface = pygame.Surface(size, depth=32)
    return surface, draw_frame(surface, shown, layout)


def words(shown):
    return [written.text for written in draw(shown)[1].written]


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def places(shown):
    return {button: box for box, button in draw(shown)[1].buttons}


def assert_legible(shown, size, layout, name=""):
    surface, picture = draw(shown, size, layout)
    assert picture.written, name
    for written in picture.written:
        assert surface.get_rect().contains(written.box), (name, written)
        assert written.whole or name.startswith(("odd", "crowd")), (name, written)
    for one, other in combinations(picture.written, 2):
        assert not one.box.colliderect(other.box), (name, one, other)


@pytest.mark.parametrize(("size", "layout"), SHAPES)
def test_no_text_is_clipped_or_overlaps_on_any_screen(size, layout):
    for name, shown in SCREENS.items():
        assert_legible(shown, size, layout, name)


@pytest.mark.parametrize("size", [(1, 1), (40, 700), (700, 40)])
def test_a_window_too_small_to_read_offers_nothing_outside_itself(size):
    for layout in ("wall", "facing"):
        for shown in SCREENS.values():
            surface, picture = draw(shown, size, layout)
            assert all(surface.get_rect().colliderect(box) for box, _ in picture.buttons if box)


def test_a_turn_shows_life_actions_the_ruling_and_its_reason():
    shown = words(SCREENS["turn-2"])
    assert {"Ana", "14", "Bo", "13", "A1", "B5", "Ana: flick A1", "End turn"} <= set(shown)
    assert {"moves", "attack", "A1 attacks: B2 takes 2 and falls"} <= set(shown)
    assert "Referee: a clack, then block-3 rang" in shown


def test_disc_ids_and_answers_are_large_at_1080p():
    for name, wanted in (("turn-2", "B3"), ("turn-4", "D4"), ("question", OUTCOMES[0])):
        written = draw(SCREENS[name], (1920, 1080))[1].written
        assert max(w.size for w in written if w.text == wanted) >= 52


def test_a_long_name_leaves_room_for_the_instruction():
    assert "Maximiliana Wolfe…: flick A1" in words(SCREENS["odd-names"])


@pytest.mark.parametrize(("size", "layout"), [SHAPES[0], SHAPES[3]])
def test_a_number_that_is_not_on_offer_takes_no_room(size, layout):
    def boxes(*numbers):
        shown = frame(asking(2, "Choose", {n: f"A{n}" for n in numbers}))
        buttons = draw(shown, size, layout)[1].buttons
        return [(box, int(button)) for box, button in buttons if button.isdigit()]

    assert [number for _, number in boxes(5, 2, 4)] == [2, 4, 5]
    assert [box for box, _ in boxes(5, 2, 4)] == [box for box, _ in boxes(1, 2, 3)]


def test_no_answer_is_lit_as_the_likeliest():
    surface, picture = draw(frame(question(2, OUTCOMES[:3])))
    answers = [box for box, button in picture.buttons if button.isdigit()]
    assert [surface.get_at(box.move(-3, 0).midright)[:3] for box in answers] == [PAPER_SHADE] * 3


def test_an_aside_is_hidden_and_a_second_prompt_is_mentioned():
    prompts = [prompt("Secret", {1: "x"}, aside=True), prompt("First", {}), prompt("Second", {})]
    shown = words(frame(state(prompts=prompts)))
    assert {"First", "Second"} <= set(shown)
    assert "Secret" not in shown


def test_a_stale_state_says_so_and_cannot_be_clicked():
    assert "NOT LIVE. The daemon is not answering." in words(SCREENS["stale"])
    assert not places(SCREENS["stale"])


@pytest.mark.parametrize(
    ("name", "verdict"),
    [("winner", "WINS"), ("draw", "It’s a draw"), ("abandoned", "The last match was abandoned")],
)
def test_the_end_gives_its_verdict_and_a_rematch(name, verdict):
    assert {verdict, "Rematch", "New match"} <= set(words(SCREENS[name]))


def test_an_unknown_game_shows_its_scores_and_log():
    assert {"A later game", "22", "Bo ends the turn"} <= set(words(SCREENS["other-game"]))


def test_facing_players_see_and_touch_the_same():
    surface, picture = draw(SCREENS["question"], layout="facing")
    assert pixels(surface) == pixels(pygame.transform.rotate(surface, 180))
    x, y = next(box for box, button in picture.buttons if button == "2").center
    assert picture.button_at((x, y)) == picture.button_at((1280 - x, 720 - y)) == "2"


@pytest.mark.parametrize(
    "kind", ["damage", "heal", "fall", "defeat", "activate", "turn", "flick", "question", "over"]
)
def test_every_effect_is_visible(kind):
    """Those of other games are tested with their scenes."""
    assert kind in EFFECT_SECONDS
    still = SCREENS[{"over": "winner", "question": "question"}.get(kind, "turn-2")]
    target = {"turn": "A", "defeat": "B2", "flick": "", "over": "", "question": ""}.get(kind, "B1")
    moving = replace(still, effects=(Effect(kind, target, 2, 0.4),))
    assert pixels(draw(moving)[0]) != pixels(draw(still)[0])


def test_seats_differ_by_more_than_colour():
    assert len({seat_shape(seat) for seat in "ABCDEF"}) == 6
    assert len({(seat_shape(seat), seat_colour(seat)) for seat in "ABCDEFGHIJKLMNOPQRSTU"}) == 21


def test_a_snapshot_gives_the_side_pane_the_left(tmp_path):
    class Felt:
        def draw(self, surface):
            surface.fill("green")

    save_png(state(), tmp_path / "shot.png", size=(1000, 500), side=Felt())
    image = pygame.image.load(tmp_path / "shot.png")
    assert image.get_size() == (1000, 500)
    assert image.get_at((449, 250)) == pygame.Color("green") != image.get_at((450, 250))


def test_a_snapshot_that_cannot_be_saved_is_a_sentence(tmp_path):
    with pytest.raises(DuelTableError, match="cannot be written: No such file"):
        save_png(state(), tmp_path / "missing" / "shot.png", size=(800, 480))


def test_what_happened_since_the_ruling_is_shown_beside_it():
    shown = words(frame(state(log=["A1 attacks: B2 takes 2 and falls", "B1 takes 1"])))
    assert {"A1 attacks: B2 takes 2 and falls", "B1 takes 1"} <= set(shown)


def test_two_choices_with_details_share_a_low_panel_side_by_side():
    asked = prompt("Ana: choosing a card", {"move": "Hold to look", "attack": "Next player"})
    asked["detail"] = "Also choosing: Bo"
    for choice in asked["choices"]:
        choice["detail"] = "The others look away"
    shown = frame({"seq": 1, "game": "later", "prompts": [asked]})
    assert min(each.size for each in draw(shown, (800, 480))[1].written) >= 12
