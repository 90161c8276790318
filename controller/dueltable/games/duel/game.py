"""Duel behind the Game protocol."""

from collections.abc import Sequence

from dueltable.games.common.scorekeeper.game import with_scorekeeper
from dueltable.games.common.scorekeeper.keeper import Option
from dueltable.games.common.scorekeeper.life import Life
from dueltable.games.common.serializer import restore_match, save_match
from dueltable.games.duel import rounds, rules
from dueltable.games.duel.bot import bot
from dueltable.games.duel.cards import CARDS
from dueltable.games.duel.commands import MODELS, read_command
from dueltable.games.duel.corrections import corrections
from dueltable.games.duel.help import HELP, TERMS
from dueltable.games.duel.hexes import Position
from dueltable.games.duel.lineup import opening, read_lineup
from dueltable.games.duel.pools import Pool
from dueltable.games.duel.prompts import prompts
from dueltable.games.duel.state import BOTH, SEATS, Match
from dueltable.games.duel.view import view
from dueltable.games.protocol import Event, ModeInfo, Offer, Result
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json

_OFFERS = (
    Offer("dice", "Dice", (("The table rolls", "table"), ("We roll our own", "physical"))),
    Offer(
        "radius", "Board", [(f"{2 * radius + 1} hexes across", radius) for radius in (4, 3, 5, 6)]
    ),
)
_SCOREKEEPER = Life(options=(Option("life", "Wounds", (5, 3, 4, 6, 8)),), unit="wounds left")


@with_scorekeeper(_SCOREKEEPER)
class Duel:
    id = "duel"
    title = "Duel"
    modes: Sequence[ModeInfo] = (
        ModeInfo(
            "classic", "Single Combat", (2,), _OFFERS, about="Two fighters circle on a hex board"
        ),
    )
    rules_version = 1
    state_version = 1
    cards = CARDS
    command_models = MODELS
    help = HELP
    terms = TERMS

    prompts = staticmethod(prompts)
    view = staticmethod(view)
    corrections = staticmethod(corrections)
    bot = staticmethod(bot)

    def start(self, setup: Setup) -> tuple[Match, list[Event]]:
        match = opening(setup)
        events = [Event("start", f"{match.name(0)} and {match.name(1)} face each other")]
        return rounds.advance(match, events), events

    def apply(self, state: Match, command: Json) -> tuple[Match, list[Event]]:
        return rules.apply(state, read_command(command))

    def result(self, state: Match) -> Result | None:
        return self.standing(state) if state.over else None

    def round(self, state: Match) -> int:
        return state.round

    def standing(self, state: Match) -> Result:
        """Whoever has more wounds left leads."""
        lives = [fighter.life for fighter in state.fighters]
        return Result(
            [SEATS[who] for who in BOTH if lives[who] > lives[1 - who]],
            {SEATS[who]: 1 + (lives[who] < lives[1 - who]) for who in BOTH},
            {SEATS[who]: state.fighters[who].score for who in BOTH},
        )

    def save(self, state: Match) -> Json:
        return save_match(state, {Position: lambda place: (*place.hex, place.facing), Pool: tuple})

    def restore(self, setup: Setup, saved: Json, version: int) -> Match:
        return restore_match(Match, read_lineup(setup), setup.seed, saved, {Position: _position})


def _position(stored: Sequence[int]) -> Position:
    q, r, facing = stored
    return Position((q, r), facing)
