"""What a game offers so that the table can play a seat by itself."""

from collections.abc import Callable, Iterator, Sequence

from dueltable.errors import DuelTableError, quote
from dueltable.games.chance import Chance
from dueltable.games.protocol import AnyGame, Prompt
from dueltable.messages.wire import Json

MOST_PAGES = 100

Bot = Callable[[Json, str, Sequence[Json], Chance], Json]
"""Given its seat's view, its seat and the commands on offer, it picks one of those."""


def bot_of(game: AnyGame) -> Bot | None:
    """A game with a bot has the attribute `bot`, and no prompt that leads back to itself."""
    return getattr(game, "bot", None)


def offered(prompt: Prompt) -> list[Json]:
    """Every command in which that prompt can end. It fails on pages that lead back to themselves.

    Pages are made afresh, and two that look alike may differ, so only depth tells of a loop.
    """
    return list(_endings(prompt, MOST_PAGES))


def _endings(prompt: Prompt, pages: int) -> Iterator[Json]:
    if not pages:
        raise DuelTableError(
            f"A bot cannot list its choices: {quote(prompt.text)} lies more than {MOST_PAGES} "
            "prompts deep. In a game with a bot, no prompt may lead back to itself."
        )
    for choice in prompt.choices:
        if isinstance(choice.then, dict):
            yield choice.then
        else:
            yield from _endings(choice.then(), pages - 1)


def random_bot(view: Json, seat: str, commands: Sequence[Json], chance: Chance) -> Json:
    return commands[chance.below(len(commands))[0]]
