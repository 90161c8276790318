"""What one step works on: a private copy of the state, and the effects so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from dueltable.errors import Refusal
from dueltable.games.flicking import ActiveTurn, FlickGame, PiecesInPlay, as_flick_game
from dueltable.games.protocol import Event
from dueltable.messages.observations import Observation
from dueltable.messages.wire import Json
from dueltable.referee.evidence import FlickEvidence
from dueltable.referee.impact.outcomes import Ending
from dueltable.referee.sounds import Knock
from dueltable.table.config import TableConfig
from dueltable.table.flick_machine import FlickEvent
from dueltable.table.state import MatchInfo, Step, TableState, Tier
from dueltable.table.trace import TraceEntry


class EvidenceSource(Protocol):
    """How a table learns of flicks. `flicks/sources.py` chooses one."""

    detects_flicks: bool
    """Without this, the players tell the table everything."""
    sees_pieces: bool
    """It can tell which disc was flicked, so that nobody need choose one first."""

    def observe(self, ctx: "Context", observation: Observation, t: float) -> None:
        """Every source is told, in use or not, so that it is ready to take over."""

    def hear(self, ctx: "Context", knock: Knock) -> None: ...

    def time_passes(self, ctx: "Context") -> None:
        """Close the window if the flick is over."""

    def has_evidence(self, state: TableState) -> bool:
        """Whether it holds something, besides knocks, that has not been judged."""

    def awaits_evidence(self, state: TableState) -> bool:
        """Whether evidence of a flick that has been made is still to come."""

    def defers(self, ctx: "Context", kind: str | None) -> bool:
        """Whether it takes this declaration, or OK, to give back when its evidence has come."""

    def close(self, ctx: "Context", ending: Ending) -> None:
        """Judge what has been gathered, now."""

    def after_ruling(
        self, ctx: "Context", evidence: FlickEvidence, actor: str, flick: Json
    ) -> None:
        """The flick has been played, by the referee or by the players' answer."""

    def measure(self, ctx: "Context") -> None:
        """Answer what the rules ask about the pieces' places."""


@dataclass(slots=True)
class Context:
    config: TableConfig
    state: TableState
    sources: Mapping[Tier, EvidenceSource]
    events: list[Event] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    trace: list[TraceEntry] = field(default_factory=list)
    answered: set[int] = field(default_factory=set)
    """Prompts that were picked from, which close even if the next one reads the same."""
    turned: str | None = None
    """The key of the prompt whose page was just turned, if its earlier pages still hold."""
    pressed_at: float | None = None
    """While a press is being handled: when it was made, which after an outage is long ago."""
    pressed_by: str = ""
    """The panel or the seat whose press or command is being handled."""
    seat: str | None = None
    """The seat whose command is being handled."""

    @property
    def source(self) -> EvidenceSource:
        return self.sources[self.state.tier]

    def on(self, *events: FlickEvent) -> None:
        """Take the flick machine through these."""
        for event in events:
            self.state.flicks = self.state.flicks.on(event)

    def current(self) -> tuple[MatchInfo, Step]:
        if self.state.match is None or self.state.head is None:
            raise Refusal("no-match", "No match has been started.")
        return self.state.match, self.state.head

    def flick_game(self) -> FlickGame[Any] | None:
        """The game in play, if the referee can judge it."""
        match = self.state.match
        return as_flick_game(match.game) if match and self.state.unfinished else None

    def active_turn(self) -> ActiveTurn | None:
        game = self.flick_game()
        return game.active_turn(self.current()[1].game_state) if game else None

    def pieces_in_play(self) -> PiecesInPlay | None:
        game = self.flick_game()
        return game.pieces_in_play(self.current()[1].game_state) if game else None

    def notice(self, text: str) -> None:
        self.events.append(Event("notice", text, {"seat": self.seat} if self.seat else {}))
