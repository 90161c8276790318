"""Duelist's Club behind the Game protocol."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from dueltable.errors import Refusal
from dueltable.games.chance import Chance
from dueltable.games.common.scorekeeper.game import with_scorekeeper
from dueltable.games.common.scorekeeper.keeper import Option
from dueltable.games.common.scorekeeper.points import Points
from dueltable.games.common.serializer import restore_match, save_match
from dueltable.games.duelists_club.bot import bot
from dueltable.games.duelists_club.cards import FORMAT, Card, read_decks
from dueltable.games.duelists_club.commands import MODELS
from dueltable.games.duelists_club.help import HELP, TERMS
from dueltable.games.duelists_club.prompts import corrections, prompts
from dueltable.games.duelists_club.rounds import advance
from dueltable.games.duelists_club.rules import apply, pick
from dueltable.games.duelists_club.state import SEATS, Answer, Lineup, Match
from dueltable.games.duelists_club.view import view
from dueltable.games.duelists_club.working_match import WorkingMatch
from dueltable.games.protocol import Event, ModeInfo, Offer, Result
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json
from dueltable.validation import parse, refuse_typos, refuse_unknown_options


class Options(BaseModel):
    model_config = ConfigDict(strict=True)

    target: Annotated[int, Field(ge=1, le=24)] = 7
    peek_discards: bool = False
    cards: Any = None


class _Player(BaseModel):
    model_config = ConfigDict(strict=True)

    duelist: str | None = None


_TARGETS = Offer("target", "Play to", [(f"{points} points", points) for points in (7, 3, 5, 10)])
_PEEKS = Offer("peek_discards", "A peek", (("only looks", False), ("may discard", True)))
_SCOREKEEPER = Points(
    options=(Option("target", "Play to", (7, 3, 5, 10), range(1, 25)),), unit="points"
)


@with_scorekeeper(_SCOREKEEPER)
class DuelistsClub:
    id = "duelists-club"
    title = "Duelist's Club"
    modes: Sequence[ModeInfo] = (
        ModeInfo(
            "standard",
            "Standard",
            (2,),
            (_TARGETS, _PEEKS),
            about="Two fencers flip cards, and the better move scores",
        ),
    )
    rules_version = 2
    state_version = 2
    cards = FORMAT
    command_models = MODELS
    help = HELP
    terms = TERMS

    apply = staticmethod(apply)
    prompts = staticmethod(prompts)
    view = staticmethod(view)
    corrections = staticmethod(corrections)
    bot = staticmethod(bot)

    def start(self, setup: Setup) -> tuple[Match, list[Event]]:
        lineup = _read_lineup(setup)
        work = WorkingMatch(Match(lineup, Chance(setup.seed)))
        work.say("start", f"First to {lineup.target}")
        only = next(iter(lineup.decks)) if len(lineup.decks) == 1 else None
        for player, given in enumerate(setup.players):
            keys, what = given.model_extra or {}, f"start: players[{player}]"
            refuse_typos(keys, frozenset(_Player.model_fields), what)
            if duelist := parse(_Player, keys, what, "bad-setup").duelist or only:
                pick(work, player, duelist, "bad-setup")
        advance(work)
        return work.finish()

    def result(self, state: Match) -> Result | None:
        return self.standing(state) if state.ending else None

    def round(self, state: Match) -> int:
        return max(state.round, 1)

    def standing(self, state: Match) -> Result:
        leader = state.leader
        return Result(
            [] if leader is None else [SEATS[leader]],
            {seat: 1 if leader in (None, player) else 2 for player, seat in enumerate(SEATS)},
            {seat: side.score for seat, side in zip(SEATS, state.sides, strict=True)},
        )

    def save(self, state: Match) -> Json:
        """A card is stored as its row in the match's own set."""
        saved = save_match(state, {Card: lambda card: card.row, Answer: tuple})
        return saved | {"peek_discards": state.lineup.peek_discards}

    def restore(self, setup: Setup, saved: Json, version: int) -> Match:
        stored = dict(saved)
        # Under version 1 every peek could discard, and such a match ends as it began.
        lineup = _read_lineup(setup)._replace(
            peek_discards=version == 1 or stored.pop("peek_discards")
        )
        cards = {card.row: card for deck in lineup.decks.values() for card in deck}
        return restore_match(Match, lineup, setup.seed, stored, {Card: lambda row: cards[row]})


def _read_lineup(setup: Setup) -> Lineup:
    if len(setup.players) != len(SEATS):
        raise Refusal("bad-setup", f"Duelist's Club takes 2 players, not {len(setup.players)}.")
    refuse_unknown_options(setup.options, Options.model_fields, "Duelist's Club")
    if not setup.cards:
        raise Refusal("bad-setup", 'start: "cards" is empty. Leave it out for the house set.')
    options = parse(Options, setup.options, "options", "bad-setup")
    return Lineup(
        tuple(player.name for player in setup.players),
        read_decks(setup.cards),
        options.target,
        int(setup.first == "B"),
        setup.house_cards,
        options.peek_discards,
    )
