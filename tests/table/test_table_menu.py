from dataclasses import replace

import pygame
import pytest

from dueltable.errors import Refusal
from dueltable_display.snapshot import draw_state

pytestmark = pytest.mark.table(sensors="panels")


@pytest.fixture
def asked(table):
    """In a match, at the question whether to shut down."""
    table.rig._config = replace(table.rig._config, shutdown="power-off")
    table.start()
    table.press("back", 6, "move")
    tap(table, "6")
    assert table.prompt["text"] == "Shut down?"
    return table


def tap(table, button, panel="keyboard"):
    table.rig.signal(panel, 1, button)
    table.rig.signal(panel, 0, button)


def closing(table):
    return table.rig.table_state.closing


def test_only_a_considered_press_of_another_button_shuts_down(asked):
    tap(asked, "1")
    asked.rig.advance(1)
    for button in ("5", "2", "move", "attack", "ok"):
        tap(asked, button)
    assert not closing(asked)
    tap(asked, "1")
    assert closing(asked)


def test_a_double_tap_backs_out_and_ok_returns_to_the_match(asked):
    tap(asked, "6")
    asked.press("ok")
    assert not (closing(asked) or asked.state["correcting"])
    assert asked.prompt["seat"] == "A"


@pytest.mark.parametrize("menu", [("back", 6, "move"), ("back",), ("back", 3)])
def test_a_double_tap_on_leaving_a_menu_does_not_end_the_turn(table, menu):
    table.rig._config = replace(table.rig._config, shutdown="power-off")
    table.start()
    table.press(1, *menu)
    for _ in range(2):
        tap(table, "ok")
        table.rig.advance(0.15)
    assert (table.state["correcting"], table.state["turn"]["disc"]) == (False, "A1")
    table.advance(1)
    table.press("ok")
    assert table.state["turn"]["seat"] == "B"


@pytest.mark.parametrize("sender", [{}, {"seat": "A"}])
def test_no_command_shuts_down_or_opens_the_menu(asked, sender):
    asked.rig.advance(1)
    offered = asked.prompt["choices"][0]["command"]
    for command in (offered, {"do": "shut-down"}, {"do": "table-menu", "page": "confirm"}):
        with pytest.raises(Refusal) as refused:
            asked.rig.send(command | sender)
        assert refused.value.code == ("not-your-seat" if sender else "not-allowed")
    assert not closing(asked)


def test_a_seats_own_panel_shuts_down_only_if_it_asked_to(asked):
    asked.rig._config = replace(asked.rig._config, panel_seats={"keyboard": None, "anas": "A"})
    asked.rig.advance(1)
    tap(asked, "1", "anas")
    assert not closing(asked) and "panel that asked" in asked.events[-1]["text"]
    for button in ("6", "6", "1"):
        asked.rig.advance(1)
        tap(asked, button, "anas")
    assert closing(asked)


def test_nothing_is_played_while_it_shuts_down(asked):
    asked.rig.advance(1)
    tap(asked, "1")
    before = asked.state
    for button in ("back", "ok", "1"):
        tap(asked, button)
    with pytest.raises(Refusal, match="shutting down"):
        asked.rig.send({"do": "abandon"})
    assert asked.state == before


def test_the_volume_stops_at_silence_and_at_full(asked):
    asked.press("back", *[1] * 6)
    assert asked.state["volume"] == 0
    asked.press(*[2] * 6)
    assert asked.prompt["detail"] == "Volume 100%"
    assert asked.events[-1]["kind"] == "notice"


def test_play_from_elsewhere_closes_the_menu(asked):
    asked.send("activate", disc="A1")
    assert asked.prompt["seat"] == "A"


@pytest.mark.parametrize("size", [(1920, 1080), (800, 480), (1080, 1920)])
@pytest.mark.parametrize("in_a_match", [True, False])
def test_a_second_touch_in_the_same_place_does_not_shut_down(table, size, in_a_match):
    def place_of(button):
        picture = draw_state(pygame.Surface(size), table.state)
        return next(box for box, name in picture.buttons if name == button)

    table.rig._config = replace(table.rig._config, shutdown="power-off")
    table.start() if in_a_match else table.press(1, "back")
    table.press(*("back", 6) * in_a_match, "move")
    first = place_of("6")
    table.press(6)
    assert not place_of("1").collidepoint(first.center)


def test_speech_is_turned_off_and_on_apart_from_the_volume(asked):
    asked.press(6, 5)
    assert (asked.state["speech"], asked.state["volume"]) == (False, 100)
    asked.choose("Turn speech on")
    assert asked.state["speech"]
