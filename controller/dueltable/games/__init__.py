"""All that a game of your own imports. These names keep working; the modules behind them may not.

Each of our own games is a package here too. Nothing here has I/O or a clock.
"""

from dueltable.errors import Refusal
from dueltable.games.chance import Chance
from dueltable.games.protocol import (
    REVEAL,
    Choice,
    Event,
    Game,
    ModeInfo,
    Offer,
    Prompt,
    Result,
    Trigger,
)
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json

__all__ = [
    "REVEAL",
    "Chance",
    "Choice",
    "Event",
    "Game",
    "Json",
    "ModeInfo",
    "Offer",
    "Prompt",
    "Refusal",
    "Result",
    "Setup",
    "Trigger",
]
