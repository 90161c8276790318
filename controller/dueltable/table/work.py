"""The scratch pad of one step: a private copy of the state, and the effects so far."""

from dataclasses import dataclass, field
from typing import Any

from dueltable.games.flicking import FlickGame, Scene, as_flick_game
from dueltable.games.protocol import Event
from dueltable.messages.errors import Refusal
from dueltable.table.layout import Layout
from dueltable.table.state import MatchInfo, Step, TableState
from dueltable.table.trail import Mark


@dataclass(slots=True)
class Work:
    layout: Layout
    state: TableState
    events: list[Event] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    trail: list[Mark] = field(default_factory=list)
    answered: set[int] = field(default_factory=set)
    """Prompts that were picked from, which close even if the next one reads the same."""
    turned: str | None = None
    """The key of the prompt whose page was just turned, if its earlier pages still hold."""
    pressed_at: float | None = None
    """While a press is being obeyed: when it was made, which after an outage is long ago."""

    def current(self) -> tuple[MatchInfo, Step]:
        if self.state.match is None or self.state.head is None:
            raise Refusal("no-match", "No match has been started.")
        return self.state.match, self.state.head

    def flick_game(self) -> FlickGame[Any] | None:
        """The game in play, if the referee can judge it."""
        match = self.state.match
        return as_flick_game(match.game) if match and self.state.unfinished else None

    def scene(self) -> Scene | None:
        game = self.flick_game()
        return game.scene(self.current()[1].game_state) if game else None

    def notice(self, text: str) -> None:
        self.events.append(Event("notice", text))
