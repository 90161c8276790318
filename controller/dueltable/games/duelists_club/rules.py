"""What each command does, and the rule that refuses it."""

from collections.abc import Iterable

from dueltable.errors import Refusal, quote, suggest
from dueltable.games.common.commands import PlayerCommand, match_over
from dueltable.games.common.seats import acting_player
from dueltable.games.duelists_club.cards import Card
from dueltable.games.duelists_club.commands import (
    Adjust,
    Pick,
    Play,
    Remove,
    read_command,
)
from dueltable.games.duelists_club.rounds import advance
from dueltable.games.duelists_club.state import SEATS, Answer, Match
from dueltable.games.duelists_club.working_match import WorkingMatch
from dueltable.games.protocol import Event
from dueltable.messages.wire import Json

_WHEN = {
    "pick": (("pick",), "Duelists are picked in turn, before the first round."),
    "play": (("play",), "A card is played at the start of a round, from a hand with a choice."),
    "remove": (("remove",), "A card is removed only after a taunt, and the winner goes first."),
    "discard": (("peek",), "Only a card seen by a peek is discarded, and the winner goes first."),
    "pass": (("remove", "peek"), "Only a removal or a peek may be passed."),
}


def apply(match: Match, message: Json) -> tuple[Match, list[Event]]:
    command, verb = read_command(message), message["do"]
    player, work = acting_player(SEATS, command.player, command.seat), WorkingMatch(match)
    name = work.name(player)
    if isinstance(command, Adjust):
        work.say("adjust", f"{name}'s score is corrected to {command.score}")
        work.change(player, score=command.score)
    elif match.ending:
        raise match_over()
    elif match.task(player) not in _WHEN[verb][0]:
        code = "not-your-turn" if match.task(1 - player) in _WHEN[verb][0] else "wrong-phase"
        raise Refusal(code, f"{name} cannot {verb} now. {_WHEN[verb][1]}")
    elif verb == "discard" and not match.lineup.peek_discards:
        advice = 'Pass, or start the match with the option "peek_discards".'
        raise Refusal("no-discard", f"A peek only looks at the card. {advice}")
    elif isinstance(command, Pick):
        pick(work, player, command.duelist)
    else:
        work.change(player, answer=_answer(match, player, verb, command))
        if work.match.awaited:
            work.say("locked", f"{name} has locked in", seat=command.player)
    advance(work)
    return work.finish()


def pick(work: WorkingMatch, player: int, wanted: str, code: str = "no-such-card") -> None:
    decks = work.match.lineup.decks
    duelist = next((name for name in decks if name.casefold() == wanted.casefold()), None)
    if duelist is None:
        raise Refusal(code, f"There is no duelist {quote(wanted)}. {suggest(wanted, decks)}")
    work.change(player, duelist=duelist)
    work.shuffle(player, decks[duelist])
    work.say("pick", f"{work.name(player)} fences as {duelist}")


def _answer(match: Match, player: int, verb: str, command: PlayerCommand) -> Answer:
    """A refusal names no card, not even the one asked for: that would say what a hand lacks."""
    side = match.sides[player]
    if isinstance(command, Play):
        return Answer(_find(side.hand, command.card, "Only a card in your hand can be played."))
    if isinstance(command, Remove):
        rule = f"That card is not in your {command.source}. The card just played cannot be removed."
        return Answer(_find(side.pile(command.source), command.card, rule), command.source)
    return Answer(side.deck[0], "deck") if verb == "discard" else Answer()


def _find(pile: Iterable[Card], name: str, rule: str) -> Card:
    for card in pile:
        if card.name.casefold() == name.casefold():
            return card
    raise Refusal("no-such-card", rule)
