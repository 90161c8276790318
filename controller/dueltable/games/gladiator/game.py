"""Gladiator behind the Game protocol."""

from collections.abc import Sequence

from dueltable.games.common.scorekeeper.game import with_scorekeeper
from dueltable.games.common.scorekeeper.keeper import Option
from dueltable.games.common.scorekeeper.tokens import Tokens
from dueltable.games.common.serializer import restore_match, save_match
from dueltable.games.gladiator import drafts, rules
from dueltable.games.gladiator.bot import bot
from dueltable.games.gladiator.cards import FEWEST_PLAYERS, FORMAT
from dueltable.games.gladiator.commands import MODELS, read_command
from dueltable.games.gladiator.corrections import corrections
from dueltable.games.gladiator.help import HELP, TERMS
from dueltable.games.gladiator.lineup import MOST_TOKENS, OFFERS, read_lineup
from dueltable.games.gladiator.prompts import prompts
from dueltable.games.gladiator.state import TOKENS_EACH, Log, Match
from dueltable.games.gladiator.view import view
from dueltable.games.protocol import ModeInfo, Result
from dueltable.games.setup import SEATS, Setup
from dueltable.messages.wire import Json

_SCOREKEEPER = Tokens(
    options=(
        Option("rounds", "Rounds", (10, 5, 3)),
        Option("target", "Tokens to win", (15, 12, 20), range(TOKENS_EACH + 1, MOST_TOKENS + 1)),
    ),
    unit="tokens",
    each=TOKENS_EACH,
    centre=5,
)


@with_scorekeeper(_SCOREKEEPER)
class Gladiator:
    id = "gladiator"
    title = "Gladiator"
    modes: Sequence[ModeInfo] = (
        ModeInfo(
            "arena",
            "Arena",
            range(FEWEST_PLAYERS, 7),
            OFFERS,
            about="Three to six fight for the crowd's tokens",
        ),
    )
    rules_version = 1
    state_version = 2
    cards = FORMAT
    command_models = MODELS
    help = HELP
    terms = TERMS

    prompts = staticmethod(prompts)
    view = staticmethod(view)
    corrections = staticmethod(corrections)
    withdraw = staticmethod(rules.withdraw)
    bot = staticmethod(bot)

    def start(self, setup: Setup) -> tuple[Match, Log]:
        log: Log = []
        return drafts.deal(read_lineup(setup), setup.seed, log), log

    def apply(self, state: Match, command: Json) -> tuple[Match, Log]:
        return rules.apply(state, read_command(command))

    def result(self, state: Match) -> Result | None:
        return self.standing(state) if state.phase == "over" else None

    def round(self, state: Match) -> int:
        """It rises before the market, so nobody pays for cards that they will never use."""
        return state.rounds_played + 1

    def standing(self, state: Match) -> Result:
        scores = {SEATS[who]: player.tokens for who, player in enumerate(state.players)}
        places = {seat: 1 + sum(n > own for n in scores.values()) for seat, own in scores.items()}
        return Result([seat for seat, place in places.items() if place == 1], places, scores)

    def save(self, state: Match) -> Json:
        return save_match(state, draws_key="chance")

    def restore(self, setup: Setup, saved: Json, version: int) -> Match:
        return restore_match(Match, read_lineup(setup), setup.seed, saved, draws_key="chance")
