"""The overlay: the track, the hands, and a reveal played out a moment at a time."""

import json
from functools import cache
from itertools import combinations

import pygame
import pytest

from dueltable.messages.playout import MOMENT_SECONDS
from dueltable_display.frame import Frame
from dueltable_display.frame_builder import FrameBuilder
from dueltable_display.picture import draw_frame
from dueltable_display.view import View
from games.battlecon.pictures import Match, screens

LONG_NAMES = ("Maximiliana Wolfeschlegelsteinhausen-Bergerdorff", "W" * 40)
shown_to = cache(screens)


def draw(frame, size=(1280, 720), layout="wall"):
    surface = pygame.Surface(size, depth=32)
    return surface, draw_frame(surface, frame, layout).written


def words(frame):
    return {written.text for written in draw(frame)[1]}


def column_of(frame, seat):
    """The space whose number is nearest to that seat's largest letter."""
    written = draw(frame)[1]
    letter = max((w for w in written if w.text == seat), key=lambda w: w.size).box
    numbers = [w for w in written if w.text.isdigit() and 0 < w.box.y - letter.centery < 90]
    return int(min(numbers, key=lambda w: abs(w.box.centerx - letter.centerx)).text)


class Screen:
    """An overlay that hears each state of a match."""

    def __init__(self, match):
        self.match, self.builder = match, FrameBuilder()
        self.builder.connected(0)
        self.hear(0)

    def hear(self, moments):
        state = json.dumps(self.match.rig.state).encode()
        self.builder.receive("state", state, moments * MOMENT_SECONDS)

    def at(self, moments):
        self.builder.receive("health/daemon", b'{"online": true}', moments * MOMENT_SECONDS)
        return self.builder.frame(moments * MOMENT_SECONDS)


@pytest.mark.parametrize(
    ("size", "layout", "names"),
    [
        ((800, 480), "wall", ("Ana", "Bo")),
        ((1920, 1080), "facing", LONG_NAMES),
        ((1080, 1920), "wall", LONG_NAMES),
        ((3840, 2160), "wall", ("Ana", "Bo")),
    ],
)
def test_no_text_is_clipped_or_overlaps(size, layout, names):
    for screen, frame in shown_to(names).items():
        surface, written = draw(frame, size, layout)
        for each in written:
            assert surface.get_rect().contains(each.box), (screen, each)
            assert each.whole or "Max" in each.text or "WW" in each.text, (screen, each)
        for one, other in combinations(written, 2):
            assert not one.box.colliderect(other.box), (screen, one, other)


@pytest.mark.parametrize("size", [(1, 1), (40, 700), (700, 40)])
def test_a_window_too_small_to_read_is_still_drawn(size):
    for frame in shown_to().values():
        surface, written = draw(frame, size)
        assert all(surface.get_rect().contains(each.box) for each in written if each.text)


def test_a_state_of_the_wrong_shape_still_shows_a_track():
    odd = {"players": [{"space": 99, "max_life": 0}] * 2, "reveal": 3, "wins_needed": 0}
    assert set("1234567") <= words(Frame(View.lenient(Match().rig.state | odd)))


def test_hands_tokens_the_beat_and_the_house_label_are_shown():
    shown = words(shown_to()["locked"])
    assert {"Cindrel", "Ember 3/3", "LOCKED IN", "Ashen", "Dash", "16", "Beat 2/15"} <= shown
    assert "BattleCON: house set" in shown
    assert "Overdrive" in words(shown_to()["overdrive"]) - shown


def test_the_picture_is_the_same_whatever_was_locked_in():
    one, other = (Match().lock("A", attack).frame() for attack in ("Ashen Dash", "Kindled Shot"))
    assert pygame.image.tobytes(draw(one)[0], "RGB") == pygame.image.tobytes(draw(other)[0], "RGB")


def test_a_reveal_plays_out_and_a_move_queues_behind_it():
    screen = Screen(Match())
    screen.match.beat("Searing Drive", "Hooked Shot")
    screen.hear(0)
    screen.match.do("move", "A", space=4)
    screen.hear(0.5)
    assert {"Searing Drive", "Hooked Shot", "3–6"} <= (turned := words(screen.at(0.9)))
    assert not {"FIRST", "16", "Bo is stunned"} & turned
    assert {"FIRST", "Ana goes first: priority 4 to 2"} <= words(screen.at(1.5))
    assert [column_of(screen.at(moments), "A") for moments in (2, 2.22, 2.9)] == [2, 3, 4]
    assert {"\N{MINUS SIGN}4", "16", "Ana hits Bo for 4"} <= words(screen.at(3.5))
    assert {"STUNNED", "Beat 1/15"} <= words(screen.at(4.5))
    assert {"Cindrel", "Beat 2/15"} <= words(screen.at(5.1))


def test_a_screen_that_joins_late_or_sees_an_undo_plays_nothing():
    assert Screen(Match().beat("Searing Shot", "Hooked Shot")).at(0.1).effects == ()
    screen = Screen(Match())
    screen.match.beat("Searing Shot", "Hooked Shot")
    screen.hear(0)
    assert screen.at(0.1).effects
    screen.match.rig.send({"do": "undo"})
    screen.hear(0.2)
    assert screen.at(0.3).effects == ()


def test_the_last_blow_of_a_duel_is_shown_before_the_fighters_change_ends():
    screen = Screen(Match().do("adjust", "B", life=2))
    screen.match.beat("Searing Shot", "Netted Burst")
    screen.hear(0)
    during, after = screen.at(0.9), screen.at(20)
    assert ("Duel 1" in words(during), column_of(during, "A")) == (True, 2)
    assert ("Duel 2" in words(after), column_of(after, "A")) == (True, 5)


def test_the_result_and_its_fanfare_wait_for_the_last_blow():
    screen = Screen(Match(best_of=1).do("adjust", "B", life=2))
    screen.match.beat("Searing Shot", "Netted Burst")
    screen.hear(0)
    screen.builder.receive("event", b'{"kind": "over"}', 0)
    assert not {"WINS", "Play again?"} & words(screen.at(2.5))
    view, sounds = screen.at(0).view, []
    for half in range(12):
        sounds += screen.builder.playout.sounds(
            view, [] if half else ["over"], half / 2 * MOMENT_SECONDS
        )
    assert sounds == ["reveal", "order", "damage", "stun", "duel-over", "over"]
    assert screen.at(5.5).effect("over")
    assert {"WINS", "Play again?"} <= words(screen.at(5.5))
