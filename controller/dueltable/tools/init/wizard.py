"""Asks for one sensor or button after another, and saves the file after each answer."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable
from typing import Literal, NamedTuple

from dueltable.table_file.model import Role
from dueltable.table_file.wiring import Terminal, Wire
from dueltable.tools.init.draft import Draft, InputSlot
from dueltable.tools.init.events import Event, Notice, Signal, Typed
from dueltable.tools.init.input_listener import InputListener, Say
from dueltable.tools.init.matching import Unclear, match

Key = Literal["skip", "keep", "back", "quit"]

HELP = "Enter: I do not have it.  k: keep the file's wiring.  b: go back.  q: stop for now."
_KEYS: dict[str, Key] = {"": "skip", "s": "skip", "k": "keep", "b": "back", "q": "quit"}
_REQUESTS: dict[Role, str] = {
    "terrain": "Tap {}",
    "surface": "Tap the table right above {}",
    "edge": "Drop a disc at {}",
    "goal": "Pass a disc through {}",
    "gate": "Pass a disc through {}",
}
_RESTLESS_SIGNALS = 3


class Pace(NamedTuple):
    """In seconds."""

    stillness: float = 1.0
    """How long it listens at first for inputs that fire by themselves."""
    quiet: float = 0.35
    """The silence that ends one tap's ringing and bounce."""
    longest_burst: float = 2.0
    patience: float = 30.0
    """Before a hint; with no keyboard, before giving up."""


class WiringWizard:
    def __init__(
        self, draft: Draft, listener: InputListener, say: Say, save: Callable[[], None], pace: Pace
    ) -> None:
        self._draft = draft
        self._listener = listener
        self._say = say
        self._save = save
        self._pace = pace
        self._noisy: set[Terminal] = set()
        self._typed: deque[str] = deque()
        self._has_keyboard = True

    async def run(self) -> bool:
        """Whether it got to the end."""
        await self._set_aside_noisy_inputs()
        self._say(HELP)
        wanted, index = self._draft.unanswered(), 0
        while index < len(wanted):
            wire = wanted[index]
            self._say(f"[{index + 1}/{len(wanted)}] {self._request(wire)}.")
            answer = await self._answer(wire)
            if answer == "quit":
                return False
            if answer == "back":
                index = max(index - 1, 0)
                self._draft.answers.pop(InputSlot.of(wanted[index]), None)
            else:
                index += 1
                self._note(wire, answer)
            self._save()
        return True

    def _note(self, wire: Wire, answer: Wire | Key) -> None:
        if isinstance(answer, Wire):
            self._draft.answers[InputSlot.of(wire)] = answer
            self._say(f"  It is {answer.terminal}{', inverted' * answer.invert}.")
        elif answer == "skip":
            self._draft.answers[InputSlot.of(wire)] = None
            self._say("  Left out.")

    def _request(self, wire: Wire) -> str:
        if wire.button:
            where = f' on panel "{wire.device}"' if len(self._draft.start.panels) > 1 else ""
            return f"Press {wire.button.upper()}{where}"
        return _REQUESTS[self._draft.roles[wire.device]].format(wire.device)

    async def _set_aside_noisy_inputs(self) -> None:
        self._say("Keep the table still, with every beam clear.")
        signals = await self._gather(self._pace.stillness, self._pace.stillness)
        for terminal, count in Counter(signal.terminal for signal in signals).items():
            if count >= _RESTLESS_SIGNALS:
                self._noisy.add(terminal)
                self._say(f"Ignoring {terminal}, which fires by itself: it is bare or loose.")

    async def _answer(self, wire: Wire) -> Wire | Key:
        deadline = time.monotonic() + self._pace.patience
        while True:
            while self._typed:
                if key := _KEYS.get(self._typed.popleft()[:1]):
                    return key
                self._say(HELP)
            event = await self._next(deadline - time.monotonic())
            if isinstance(event, Signal):
                burst = [event, *await self._gather(self._pace.quiet, self._pace.longest_burst)]
                try:
                    if found := match(self._draft, wire, burst):
                        return found
                except Unclear as unclear:
                    self._say(f"  {unclear} {self._request(wire)} again.")
            if time.monotonic() >= deadline:
                if not self._has_keyboard:
                    self._say("  Nothing was heard.")
                    return "quit"
                self._say("  Nothing yet. Check its wires, or press Enter to leave it out.")
                deadline = time.monotonic() + 4 * self._pace.patience

    async def _gather(self, quiet: float, longest: float) -> list[Signal]:
        signals: list[Signal] = []
        began = last = time.monotonic()
        while (left := min(last + quiet, began + longest) - time.monotonic()) > 0:
            if isinstance(event := await self._next(left), Signal):
                signals.append(event)
                last = time.monotonic()
        # On a busy machine, the time can run out with the burst's end still queued.
        queued = [await self._next(0) for _ in range(self._listener.events.qsize())]
        return signals + [event for event in queued if isinstance(event, Signal)]

    async def _next(self, seconds: float) -> Event | None:
        try:
            async with asyncio.timeout(seconds):
                event = await self._listener.events.get()
        except TimeoutError:
            return None
        match event:
            case Notice(text):
                self._say(text)
            case Typed(None):
                self._has_keyboard = False
            case Typed(str(line)):
                self._typed.append(line)
            case Signal(terminal) if terminal in self._noisy:
                return None
        return event
