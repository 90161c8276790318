"""A seat's secrets are on the screen while its button is held, and at no other time."""

import json
import time

import pygame
import pytest

from display.test_picture import SHAPES, assert_legible, draw, pixels, words
from dueltable.bus.address import BrokerAddress
from dueltable_display import app, picture, window
from dueltable_display.frame_builder import SILENCE_SECONDS, TOPICS, FrameBuilder
from dueltable_display.keys import Keys
from live import TIMEOUT

PLAYERS = [{"seat": "A", "name": "Ana"}, {"seat": "B", "name": "Bo"}]
PUBLIC = {
    "epoch": "one",
    "seq": 1,
    "match": "first",
    "game": "later",
    "players": PLAYERS,
    "waiting": [{"seat": seat, "text": "choosing a card"} for seat in "AB"],
    "at_panel": "A",
}
LOOKING = PUBLIC | {"seq": 2, "peeking": "A"}
CHOICES = [{"button": str(n), "label": "Lunge", "detail": "Scores 2 on a win"} for n in range(1, 7)]
SECRETS = {
    "prompts": [{"id": 1, "seat": "A", "text": "Ana: play a card", "choices": CHOICES}],
    "secrets": [{"title": "Your hand", "cards": [{"name": "Feint", "text": "Draw a card"}] * 5}],
}


def tell(builder, topic, payload, now=0):
    builder.receive(topic, json.dumps(payload).encode(), now)


def fed(*states):
    builder = FrameBuilder()
    builder.connected(0)
    for state in states:
        tell(builder, "state", state)
    tell(builder, "seat/A", states[-1] | SECRETS)
    return builder


def shows_secrets(builder, now=0):
    return bool({"Lunge", "Feint"} & set(words(builder.frame(now))))


def test_until_someone_looks_the_screen_says_only_who_is_choosing():
    builder = fed(PUBLIC)
    shown = set(words(builder.frame(0)))
    assert {"Ana: choosing a card", "Also choosing: Bo", "Hold to look"} <= shown
    assert not shows_secrets(builder)
    assert builder.hand.seat is None and not any("seat" in topic for topic in TOPICS)


def test_while_only_bots_choose_the_panel_tells_what_they_did():
    log = ["Ana rolls 3", "Bo rolls 5", "Bo hits"]
    shown = words(fed(PUBLIC | {"game": "disc-duelers", "at_panel": None, "log": log}).frame(0))
    assert set(log[1:]) <= set(shown)


@pytest.mark.parametrize("button", ["1", "6", "ok"])
def test_a_key_pressed_for_a_secret_changes_no_pixel(button):
    builder = fed(PUBLIC)
    assert pixels(draw(builder.frame(0, frozenset([button])))[0]) == pixels(
        draw(builder.frame(0))[0]
    )


def test_a_look_shows_the_hand_and_its_choices_and_warns_the_others():
    shown = set(words(fed(PUBLIC, LOOKING).frame(0)))
    assert {"Lunge", "Feint", "For Ana only. Everyone else, look away"} <= shown


@pytest.mark.parametrize(("size", "layout"), SHAPES[:5])
def test_nothing_is_clipped_or_overlaps(size, layout):
    for builder in (fed(PUBLIC), fed(PUBLIC, LOOKING)):
        assert_legible(builder.frame(0), size, layout)


@pytest.mark.parametrize(
    "change", [{"peeking": None}, {"peeking": "B"}, {"over": True}, {"match": "second"}]
)
def test_the_hand_goes_with_the_state_that_ends_the_look(change):
    builder = fed(PUBLIC, LOOKING)
    tell(builder, "state", LOOKING | {"seq": 3} | change)
    assert not shows_secrets(builder)


def test_the_hand_goes_when_the_daemon_falls_silent_and_does_not_come_back_with_it():
    builder = fed(PUBLIC, LOOKING)
    assert not shows_secrets(builder, SILENCE_SECONDS)
    tell(builder, "state", LOOKING, SILENCE_SECONDS)
    tell(builder, "seat/A", LOOKING | SECRETS, SILENCE_SECONDS)
    assert not shows_secrets(builder, SILENCE_SECONDS)


def test_an_overlay_opened_during_a_look_shows_nothing():
    assert not shows_secrets(fed(LOOKING))


def test_a_person_who_is_alone_among_bots_sees_the_hand_unless_it_is_on_a_phone():
    alone = PUBLIC | {"players": [PLAYERS[0], PLAYERS[1] | {"bot": True}]}
    assert shows_secrets(fed(alone))
    assert not shows_secrets(fed(alone | {"at_panel": None}))
    assert not shows_secrets(fed(PUBLIC))


def test_a_look_at_another_overlays_keyboard_is_not_shown():
    assert shows_secrets(fed(PUBLIC, LOOKING | {"peeking_from": "bridge"}))
    assert not shows_secrets(fed(PUBLIC, LOOKING | {"peeking_from": "display-other"}))


def test_a_click_holds_the_look_until_the_seat_has_chosen():
    sent = []
    keys = Keys(lambda button, change, t: sent.append((button, change)))

    def click(button):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            keys.handle(pygame.event.Event(kind, button=pygame.BUTTON_LEFT), button)

    keys.follow(fed(PUBLIC).frame(0))
    click("move")
    keys.follow(fed(PUBLIC, LOOKING).frame(0))
    click("2")
    assert keys.held == {"move"}
    keys.follow(fed(PUBLIC, LOOKING | {"waiting": PUBLIC["waiting"][1:]}).frame(0))
    assert sent == [("move", "down"), ("2", "down"), ("2", "up"), ("move", "up")]


def test_two_people_choose_in_turn_at_one_keyboard_against_a_real_daemon(lab, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    broker, frames = lab.service("daemon").broker, []
    bus = lab.watch(broker)
    bus.do({"do": "start", "game": "duelists-club", "players": [{"name": "Ana"}, {"name": "Bo"}]})

    def draw_frame(surface, frame, *how):
        frames.append(frame)
        return picture.draw_frame(surface, frame, *how)

    def key(key, *kinds):
        for kind in kinds or (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.event.Event(kind, key=key, mod=0))

    def script():
        yield lambda: frames and frames[-1].view
        while not frames[-1].view.waiting:
            seq = frames[-1].view.seq
            key(pygame.K_1)
            yield lambda seq=seq: frames[-1].view.seq > seq
        for seat in "AB":
            key(pygame.K_m, pygame.KEYDOWN)
            yield lambda seat=seat: frames[-1].hand_seat == seat and frames[-1].hand.secrets
            seq = frames[-1].view.seq
            key(pygame.K_1)
            yield lambda seq=seq: frames[-1].view.seq > seq
            key(pygame.K_m, pygame.KEYUP)
            yield lambda: frames[-1].hand is None
        yield lambda: any(event["kind"] == "reveal" for event in bus.all("event"))

    steps, deadline = script(), time.monotonic() + TIMEOUT
    condition = next(steps)

    def finished():
        nonlocal condition
        assert time.monotonic() < deadline, "the overlay never got there"
        condition = next(steps, None) if condition() else condition
        return condition is None

    monkeypatch.setattr(window, "draw_frame", draw_frame)
    app.run(BrokerAddress.parse(broker), "main", size=(800, 480), sound=False, until=finished)
    assert all(frame.hand_seat == frame.view.peeking for frame in frames if frame.hand)
