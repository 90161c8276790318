"""From a panel: putting a player's tokens right, and taking back a standing pass."""

from functools import partial

from dueltable.games.gladiator.commands import order
from dueltable.games.gladiator.state import Match
from dueltable.games.gladiator.terms import MOST_TOKENS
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
        Choice(match.name(who), order(who, "rejoin"), who + 1)
        for who, player in enumerate(match.players)
        if player.passing
    ]
    return Prompt(None, "Who wants to be asked again?", choices)


def _whose(match: Match) -> Prompt:
    choices = [
        Choice(match.name(who), partial(_how_many, match, who, player.tokens))
        for who, player in enumerate(match.players)
    ]
    return Prompt(None, "Adjust whose tokens?", choices)


def _how_many(match: Match, who: int, tokens: int) -> Prompt:
    choices = [
        Choice(label, partial(_how_many, match, who, tokens + change), key)
        for key, label, change in ((1, "One less", -1), (2, "One more", 1))
        if 0 <= tokens + change <= MOST_TOKENS
    ]
    choices.append(Choice(f"Set it to {tokens}", order(who, "adjust", score=tokens), "ok"))
    text = f"{match.name(who)}: {counted(tokens, 'token')}"
    return Prompt(None, text, choices, "The centre makes up the difference")
