"""From a panel: putting a player's tokens right, and taking back a standing pass."""

from collections.abc import Callable
from functools import partial

from dueltable.games.common.number_picker import number_picker
from dueltable.games.gladiator.commands import command_for
from dueltable.games.gladiator.lineup import MOST_TOKENS
from dueltable.games.gladiator.state import Match
from dueltable.games.protocol import Choice, Prompt
from dueltable.phrases import counted


def corrections(match: Match) -> list[Choice]:
    choices = [Choice("Adjust tokens", partial(_whose, match))]
    if match.phase != "over" and any(player.passing for player in match.players):
        choices.append(Choice("Stop passing", partial(_who_rejoins, match)))
    return choices


def _who_rejoins(match: Match) -> Prompt:
    """For a seat with no panel or phone of its own, which never sees its aside."""
    choices = [
        Choice(match.name(who), command_for(who, "rejoin"), who + 1)
        for who, player in enumerate(match.players)
        if player.passing
    ]
    return Prompt(None, "Who wants to be asked again?", choices)


def _whose(match: Match) -> Prompt:
    choices = [Choice(match.name(who), _how_many(match, who)) for who in range(len(match.players))]
    return Prompt(None, "Adjust whose tokens?", choices)


def _how_many(match: Match, who: int) -> Callable[[], Prompt]:
    def text(tokens: int) -> str:
        return f"{match.name(who)}: {counted(tokens, 'token')}"

    now, detail = match.players[who].tokens, "The centre makes up the difference"
    return number_picker(text, match.seats[who], "score", now, (0, MOST_TOKENS), detail=detail)
