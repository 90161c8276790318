"""The winner's screen."""

from dataclasses import replace

import pytest

from display.club import JOIN, stats
from display.disc_matches import moments
from display.screens import ended, frame
from display.test_picture import SHAPES, assert_legible, places, words

FLICKS = {"Damage", "23", "Hits", "14", "Best flick, by Ana: A1 attacks: B2 takes 3 and falls"}
RATINGS = {"Head to head", "4 of 6", "2 of 6", "1371 (+42)", "1095 (–18)"}
WON = ended(winners=["A"], match="m")


def shown(state=WON, **figures):
    return set(words(frame(state, stats=stats(state, **figures))))


def test_it_shows_the_matchs_figures_and_the_league():
    assert FLICKS | RATINGS | {"WINS", "Disc Duelers league", "Records", "Rematch"} <= shown()


def test_another_matchs_figures_are_not_shown():
    assert not (FLICKS - {"14"} | RATINGS) & shown(match="earlier")


def test_a_game_without_flicks_and_a_match_of_guests_show_only_what_they_have():
    cards = shown(has_flicks=False, best_flick=None)
    assert cards >= RATINGS and not {"Damage", "Hits"} & cards
    guests = shown(meetings=0, seats=[{"seat": "A", "damage": 23}, {"seat": "B"}])
    assert "Damage" in guests and not {"Head to head", "Rating"} & guests


def test_no_button_moves_when_the_figures_arrive():
    assert places(frame(WON, stats=stats())) == places(frame(WON, stats=stats(WON)))


def test_the_codes_leave_the_figures_in_sight():
    assert FLICKS | {"Seat B"} <= set(words(frame(WON, stats=stats(WON), join=JOIN)))


@pytest.mark.parametrize(("size", "layout"), SHAPES[:-1])
def test_it_is_legible_at_every_size(size, layout):
    for state in (WON, ended(6, winners=["B"], match="m"), moments("classic")["over"]):
        name = "crowd" * (len(state["players"]) > 2 and layout == "facing")
        assert_legible(replace(frame(state), stats=stats(state)), size, layout, name)
