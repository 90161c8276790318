"""The keyboard and the pointer, as a panel of buttons."""

import time
from collections.abc import Callable
from typing import Literal

import pygame

from dueltable.messages.readings import BUTTONS, HOLD_SECONDS, NUMBER_BUTTONS, Button
from dueltable_display.frame import Frame

# Digits go by position: AZERTY's need Shift, and the keypad's need Num Lock.
_BY_POSITION: dict[int, Button] = {
    first + offset: button
    for first in (pygame.KSCAN_1, pygame.KSCAN_KP_1)
    for offset, button in enumerate(NUMBER_BUTTONS)
}
_BY_MEANING: dict[int, Button] = {
    **{ord(button): button for button in NUMBER_BUTTONS},
    pygame.K_m: "move",
    pygame.K_a: "attack",
    pygame.K_RETURN: "ok",
    pygame.K_KP_ENTER: "ok",
    pygame.K_SPACE: "ok",
    pygame.K_BACKSPACE: "back",
    pygame.K_ESCAPE: "back",
}
_SHORTCUT_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI
_LONGEST_TEXT = 40
_POINTER, _LATCH = -1, -2

Change = Literal["down", "held", "up"]


def key_of(event: pygame.event.Event) -> int:
    """The key's meaning; on a layout without Latin letters, the one that QWERTY has there."""
    place = getattr(event, "scancode", 0)
    if event.key > 127 and pygame.KSCAN_A <= place <= pygame.KSCAN_Z:
        return pygame.K_a + place - pygame.KSCAN_A
    return int(event.key)


class Keys:
    def __init__(
        self,
        send: Callable[[Button, Change, float], None],
        clock: Callable[[], float] = time.monotonic,
        send_text: Callable[[str, float], None] = lambda text, t: None,
    ) -> None:
        self.typing = False
        """A name is being entered, so letters are text and no shortcuts."""
        self._send, self._send_text = send, send_text
        self._clock = clock
        self._back_pressed_at: float | None = None
        """None once the hold has been reported."""
        self._back_seen_at = 0.0
        self._down: dict[int, Button] = {}
        self._move_looks = self._looking = self._choosing = False

    @property
    def held(self) -> frozenset[str]:
        return frozenset(self._down.values())

    def all_handled(self, until: float) -> None:
        """Events carry no time, so BACK counts as down only up to a moment when it was seen so."""
        if self._back_pressed_at is not None:
            self._back_seen_at = max(until, self._back_seen_at)
            if until - self._back_pressed_at >= HOLD_SECONDS:
                self._back_pressed_at = None
                self._send("back", "held", until)

    def follow(self, frame: Frame) -> None:
        """A pointer cannot hold one button and press another, so a click holds MOVE for it.

        It lets go at the next click on no button, or once the seat has chosen.
        """
        view = frame.view
        self.typing = bool(view and view.typing)
        self._move_looks = bool(view and view.at_panel)
        looking = bool(view and view.peeking and not frame.stale)
        choosing = bool(view and any(waiting.seat == view.peeking for waiting in view.waiting))
        if (self._looking and not looking) or (self._choosing and not choosing):
            self._release(_LATCH)
        self._looking, self._choosing = looking, choosing

    def handle(self, event: pygame.event.Event, pointed_at: str | None = None) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            place = getattr(event, "scancode", 0)
            if event.type == pygame.KEYUP:
                self._release(place or event.key)
            elif not (getattr(event, "mod", 0) & _SHORTCUT_MODIFIERS or self._types(event)):
                button = _BY_POSITION.get(place) or _BY_MEANING.get(key_of(event))
                self._press(place or event.key, button)
        elif event.type == pygame.TEXTINPUT:
            if self.typing and event.text not in NUMBER_BUTTONS:
                self._send_text(event.text[:_LONGEST_TEXT], self._clock())
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(next((b for b in BUTTONS if b == pointed_at), None))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(_POINTER)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.release_all()

    def release_all(self) -> None:
        for key in list(self._down):
            self._release(key)

    def _types(self, key: pygame.event.Event) -> bool:
        """1 to 6 stay buttons, for a panel that is wired as a keyboard."""
        text = getattr(key, "unicode", "")
        return self.typing and text.isprintable() and text not in ("", *NUMBER_BUTTONS)

    def _click(self, button: Button | None) -> None:
        if _LATCH in self._down and button in (None, "move"):
            self._release(_LATCH)
        else:
            self._press(_LATCH if button == "move" and self._move_looks else _POINTER, button)

    def _press(self, key: int, button: Button | None) -> None:
        if button and key not in self._down:
            if button not in self.held:
                self._send(button, "down", now := self._clock())
                if button == "back":
                    self._back_pressed_at = self._back_seen_at = now
            self._down[key] = button

    def _release(self, key: int) -> None:
        if (button := self._down.pop(key, None)) and button not in self.held:
            self._send(button, "up", self._back_seen_at if button == "back" else self._clock())
            if button == "back":
                self._back_pressed_at = None
