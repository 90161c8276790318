"""Adds the mode to a game, whose own rules never see such a match."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pydantic import RootModel

from dueltable.games.cards import CardFormat
from dueltable.games.common.scorekeeper.keeper import Keeper
from dueltable.games.common.scorekeeper.state import Match
from dueltable.games.help import HelpPage, pages_of, terms_of
from dueltable.games.protocol import AnyGame, Choice, Event, ModeInfo, Prompt, Result
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json

MODE = "scorekeeper"
_HELP = HelpPage(
    "Keeping score",
    "Play with your own cards and dice, and press what happened. The screen says what each "
    "button counts, and anyone may press for anyone.\n"
    "To undo a press, hold BACK at the panel, or tap Undo on a phone.",
    [MODE],
)


def with_scorekeeper(keeper: Keeper) -> Callable[[Callable[[], AnyGame]], Callable[[], AnyGame]]:
    """Decorates the class of a game that has `cards`, a `bot` and `command_models`."""
    return lambda game: partial(_BothModes, game, keeper)


class _BothModes:
    def __init__(self, make_game: Callable[[], Any], keeper: Keeper) -> None:
        game = make_game()
        self._game: AnyGame = game
        self._keeper = keeper
        self.id, self.title, self.bot = game.id, game.title, game.bot
        self.help, self.terms = (_HELP, *pages_of(game)), terms_of(game)
        self.rules_version, self.state_version = game.rules_version, game.state_version
        offers = [option.offer() for option in keeper.options]
        mode = ModeInfo(MODE, "Scorekeeper", game.modes[0].player_counts, offers, score_only=True)
        self.modes: Sequence[ModeInfo] = (*game.modes, mode)
        cards: CardFormat = game.cards
        self.cards = cards._replace(needed=lambda setup: setup.mode != MODE and cards.needed(setup))

    @property
    def command_models(self) -> Json:
        own: Json = self._game.command_models  # type: ignore[attr-defined]
        either: Any = own["adjust"] | self._keeper.models["adjust"]
        return {**self._keeper.models, **own, "adjust": RootModel[either]}

    def _rules(self, state: object) -> AnyGame | Keeper:
        return self._keeper if isinstance(state, Match) else self._game

    def start(self, setup: Setup) -> tuple[Any, Sequence[Event]]:
        return self._keeper.start(setup) if setup.mode == MODE else self._game.start(setup)

    def restore(self, setup: Setup, saved: Json, version: int) -> Any:
        if setup.mode == MODE:
            return self._keeper.restore(setup, saved)
        return self._game.restore(setup, saved, version)

    def apply(self, state: Any, command: Json) -> tuple[Any, Sequence[Event]]:
        return self._rules(state).apply(state, command)

    def withdraw(self, state: Any, seat: str) -> Any:
        rules: Any = self._rules(state)
        return rules.withdraw(state, seat)

    def prompts(self, state: Any) -> Sequence[Prompt]:
        return self._rules(state).prompts(state)

    def view(self, state: Any, seat: str | None) -> Json:
        return self._rules(state).view(state, seat)

    def result(self, state: Any) -> Result | None:
        return self._rules(state).result(state)

    def round(self, state: Any) -> int:
        return self._rules(state).round(state)

    def standing(self, state: Any) -> Result:
        return self._rules(state).standing(state)

    def corrections(self, state: Any) -> Sequence[Choice]:
        return self._rules(state).corrections(state)

    def save(self, state: Any) -> Json:
        return self._rules(state).save(state)
