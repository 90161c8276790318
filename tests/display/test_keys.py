import pygame
import pytest

from dueltable_display.keys import Keys


def key(kind, meaning, place, mod=0):
    return pygame.event.Event(kind, key=meaning, scancode=place, mod=mod)


def sent_for(*events):
    sent = []
    keys = Keys(lambda button, change, t: sent.append((button, change)))
    for event in events:
        keys.handle(event)
    return sent


@pytest.mark.parametrize(
    ("meaning", "place", "button"),
    [
        (pygame.K_6, pygame.KSCAN_6, "6"),
        (pygame.K_KP_3, pygame.KSCAN_KP_3, "3"),
        (ord("é"), pygame.KSCAN_2, "2"),
        (pygame.K_a, pygame.KSCAN_Q, "attack"),
        (ord("ь"), pygame.KSCAN_M, "move"),
        (pygame.K_SPACE, pygame.KSCAN_SPACE, "ok"),
        (pygame.K_ESCAPE, pygame.KSCAN_ESCAPE, "back"),
    ],
)
def test_a_key_is_one_press_and_one_release_on_any_layout(meaning, place, button):
    down, up = key(pygame.KEYDOWN, meaning, place), key(pygame.KEYUP, meaning, place)
    assert sent_for(down, down, up, up) == [(button, "down"), (button, "up")]


def test_losing_focus_releases_what_is_held():
    down = key(pygame.KEYDOWN, pygame.K_BACKSPACE, pygame.KSCAN_BACKSPACE)
    assert sent_for(down, pygame.event.Event(pygame.WINDOWFOCUSLOST)) == [
        ("back", "down"),
        ("back", "up"),
    ]


def test_a_desktop_shortcut_presses_nothing():
    assert sent_for(key(pygame.KEYDOWN, pygame.K_1, pygame.KSCAN_1, pygame.KMOD_LALT)) == []


@pytest.mark.parametrize(
    ("frames", "then"), [([0.03], [("up", 0.03)]), ([0.5, 1.0, 1.2], [("held", 1.0), ("up", 1.0)])]
)
def test_back_is_held_only_for_as_long_as_it_was_seen_down(frames, then):
    sent, clock = [], iter([0, 9])
    keys = Keys(lambda button, *change: sent.append(change), lambda: next(clock))
    keys.handle(key(pygame.KEYDOWN, pygame.K_BACKSPACE, pygame.KSCAN_BACKSPACE))
    for now in frames:
        keys.all_handled(now)
    keys.handle(key(pygame.KEYUP, pygame.K_BACKSPACE, pygame.KSCAN_BACKSPACE))
    assert sent == [("down", 0), *then]


def test_while_a_name_is_entered_letters_are_text_and_the_panels_keys_stay_buttons():
    sent = []
    keys = Keys(lambda b, change, t: sent.append(b), send_text=lambda text, t: sent.append([text]))

    def strike(character, place):
        down = {"key": ord(character), "scancode": place, "mod": 0, "unicode": character}
        keys.handle(pygame.event.Event(pygame.KEYDOWN, down))
        if character.isprintable():
            keys.handle(pygame.event.Event(pygame.TEXTINPUT, text=character))

    strike("z", pygame.KSCAN_Z)
    keys.typing = True
    strike("a", pygame.KSCAN_A)
    strike(" ", pygame.KSCAN_SPACE)
    strike("é", pygame.KSCAN_2)
    strike("3", pygame.KSCAN_3)
    strike("\r", pygame.KSCAN_RETURN)
    assert sent == [["a"], [" "], ["é"], "3", "ok"]
