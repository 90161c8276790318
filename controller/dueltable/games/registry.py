"""Finds games by the entry point `dueltable.games`."""

from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from dueltable.errors import Refusal, quote, suggest
from dueltable.games.protocol import AnyGame

DEFAULT_GAME = "disc-duelers"


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="dueltable.games")}


def game_ids() -> list[str]:
    return sorted(_installed(), key=lambda name: (name != DEFAULT_GAME, name))


@cache
def working_games() -> list[AnyGame]:
    """A game that is installed but broken must not keep the others out of the lobby."""
    games = []
    for game_id in game_ids():
        with suppress(Refusal):
            games.append(find_game(game_id))
    return games


@cache
def find_game(game_id: str) -> AnyGame:
    if game_id not in _installed():
        message = f"There is no game {quote(game_id)}. {suggest(game_id, game_ids())}"
        raise Refusal("unknown-game", message)
    try:
        game: AnyGame = _installed()[game_id].load()()
    except (ImportError, AttributeError, SyntaxError) as error:
        message = f"The game {quote(game_id)} is installed, but cannot be loaded: {error}."
        raise Refusal("unknown-game", message) from None
    return game
