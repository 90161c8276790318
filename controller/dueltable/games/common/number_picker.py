"""The prompt with which a correction steps a number up or down, and then sets it."""

from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType

from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json

_BY_ONE = MappingProxyType({"One less": -1, "One more": 1})


def number_picker(
    text: Callable[[int], str],
    seat: str,
    key: str,
    start: int,
    limits: tuple[int, int],
    *,
    steps: Mapping[str, int] = _BY_ONE,
    detail: str = "",
) -> Callable[[], Prompt]:
    """It ends in the `adjust` that sets that seat's `key`. A step keeps its button at a limit."""
    least, most = limits

    def page(value: int) -> Prompt:
        choices = [
            Choice(label, partial(page, value + step), button)
            for button, (label, step) in enumerate(steps.items(), 1)
            if least <= value + step <= most
        ]
        command: Json = {"do": "adjust", "player": seat, key: min(value, most)}
        choices.append(Choice(f"Set it to {command[key]}", command, "ok"))
        return Prompt(None, text(value), choices, detail)

    return partial(page, start)
