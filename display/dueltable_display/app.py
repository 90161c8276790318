"""The overlay's loop.

It sleeps on the bus's queue, so a new state wakes it at once, and looks for input between naps.
`pygame.event.wait` would wake a thousand times a second instead.
"""

import contextlib
import signal
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pygame

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError
from dueltable.garbage import collect_seldom
from dueltable.messages.state import FULL_VOLUME
from dueltable_display.frame_builder import FrameBuilder
from dueltable_display.keys import Keys, key_of
from dueltable_display.link import Link
from dueltable_display.parts.disc import TILE
from dueltable_display.picture import Layout
from dueltable_display.portrait_files import PortraitFiles
from dueltable_display.screen import why_no_screen
from dueltable_display.side_pane import SidePane
from dueltable_display.sounds import Speaker
from dueltable_display.speech import Speech
from dueltable_display.window import Window

__all__ = ["SidePane", "run"]

FRAME_SECONDS = 1 / 60
IDLE_SECONDS = 1 / 30


def run(
    broker: BrokerAddress,
    table_id: str,
    *,
    layout: Layout = "wall",
    size: tuple[int, int] | None = None,
    fullscreen: bool = False,
    sound: bool = True,
    side: SidePane | None = None,
    portraits: Path | None = None,
    until: Callable[[], bool] | None = None,
    on_frame: Callable[[int | None], None] | None = None,
) -> bool:
    """Runs until the window is closed, SIGINT or SIGTERM arrives, or `until()` is true.

    Ctrl+Q ends it too, and only then is the result true.
    `on_frame` is called after each flip, with the `seq` of the state on screen.
    """
    if problem := why_no_screen():
        raise DuelTableError(problem)
    with contextlib.ExitStack() as stack:
        stack.callback(pygame.display.quit)
        link = Link(broker, table_id)
        window = Window(layout, size, fullscreen, side)
        builder, files = FrameBuilder(link.source), stack.enter_context(PortraitFiles(portraits))
        overlay = _Overlay(link, window, builder, str(broker), on_frame)
        stack.enter_context(_stop_on_signals(overlay.stop))
        stack.enter_context(link)
        stack.callback(overlay.close)
        overlay.speaker.switch(sound)
        collect_seldom()
        while overlay.running and not (until and until()):
            builder.use_pictures(files.pictures)
            overlay.step()
        return overlay.quit


class _Overlay:
    def __init__(
        self,
        link: Link,
        window: Window,
        builder: FrameBuilder,
        broker: str,
        on_frame: Callable[[int | None], None] | None,
    ) -> None:
        self.running = True
        self.quit = False
        self.speaker = Speaker()
        self._speech = Speech(self.speaker)
        self._link = link
        self._window = window
        self._on_frame = on_frame
        self._no_broker = f"No connection to the broker at {broker}."
        self._keys = Keys(link.send, send_text=link.send_text)
        self._builder = builder
        self._builder.disconnected(f"Waiting for the broker at {broker}.")
        self._connected = False
        self._due = 0.0

    def stop(self) -> None:
        self.running = False

    def close(self) -> None:
        self._keys.release_all()
        self._speech.close()
        self.speaker.switch(False)

    def step(self) -> None:
        messages = self._link.wait(self._due - time.monotonic())
        now = time.monotonic()
        self._follow_connection(now)
        events = [
            self._builder.receive(message.topic, message.payload, now) for message in messages
        ]
        for event in pygame.event.get():
            self._handle(event)
        self._keys.all_handled(now)
        frame = self._builder.frame(now, self._keys.held)
        self._link.follow_seat(self._builder.hand.seat)
        self._keys.follow(frame)
        drawn = self._window.show(frame)
        if drawn and self._on_frame:
            self._on_frame(frame.view.seq if frame.view else None)
        if frame.view:
            # Squared, so that each step sounds about as large as the last.
            self.speaker.loudness = (frame.view.volume / FULL_VOLUME) ** 2
        heard = [event.kind for event in events if event]
        self.speaker.play(self._builder.playout.sounds(frame.view, heard, now))
        self._speech.follow(frame, now)
        self._link.report_sound(self.speaker.output.name, self.speaker.output.problem)
        self._due = now + (FRAME_SECONDS if drawn and not frame.show else IDLE_SECONDS)

    def _follow_connection(self, now: float) -> None:
        if self._connected != self._link.connected:
            self._connected = not self._connected
            if self._connected:
                self._builder.connected(now)
            else:
                self._builder.disconnected(self._no_broker)

    def _handle(self, event: pygame.event.Event) -> None:
        self._window.handle(event)
        # SDL reports a finger both as itself and as the mouse. Only the mouse is followed, since
        # some trackpads report fingers too.
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        pointed_at = self._window.button_at(event.pos) if clicked else None
        self._keys.handle(event, pointed_at)
        if pointed_at and pointed_at.startswith(TILE):
            disc, now = pointed_at.removeprefix(TILE), time.monotonic()
            self._link.touch(disc, now)
            self._builder.touched(disc, now)
        key = key_of(event) if event.type == pygame.KEYDOWN else None
        self.quit |= key == pygame.K_q and bool(event.mod & pygame.KMOD_CTRL)
        if event.type == pygame.QUIT or self.quit:
            self.stop()
        elif self._keys.typing:
            return
        elif key == pygame.K_f:
            self._window.switch_fullscreen()
        elif key == pygame.K_l:
            self._window.switch_layout()
        elif key == pygame.K_p:
            self._builder.switch_codes(time.monotonic())
        elif key == pygame.K_r:
            self._builder.replay(time.monotonic())
        elif key == pygame.K_v:
            self._builder.tell(self._speech.switch(), time.monotonic())
        elif key == pygame.K_s:
            self.speaker.switch(not self.speaker.on)
            words = "Sound on" if self.speaker.on else "Sound off"
            self._builder.tell(self.speaker.output.problem or words, time.monotonic())


@contextlib.contextmanager
def _stop_on_signals(stop: Callable[[], None]) -> Iterator[None]:
    on_main_thread = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM) if on_main_thread else ()
    previous = {number: signal.signal(number, lambda *_: stop()) for number in numbers}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)
