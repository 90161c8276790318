"""BattleCON behind the Game protocol."""

from collections.abc import Sequence

from dueltable.games.battlecon import rules
from dueltable.games.battlecon.bot import bot
from dueltable.games.battlecon.cards import FORMAT
from dueltable.games.battlecon.commands import MODELS, read_command
from dueltable.games.battlecon.corrections import corrections
from dueltable.games.battlecon.fighters import Stats
from dueltable.games.battlecon.help import HELP, TERMS
from dueltable.games.battlecon.lineup import open_match, read_lineup
from dueltable.games.battlecon.prompts import prompts
from dueltable.games.battlecon.state import FULL_LIFE, LAST_BEAT, PLAYERS, SEATS, Match, Moment
from dueltable.games.battlecon.view import view
from dueltable.games.common.scorekeeper.game import with_scorekeeper
from dueltable.games.common.scorekeeper.keeper import Option
from dueltable.games.common.scorekeeper.life import Life
from dueltable.games.common.serializer import restore_match, save_match
from dueltable.games.protocol import Event, ModeInfo, Offer, Result
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json

_LENGTH = Offer("best_of", "Length", (("Best of 3", 3), ("One duel", 1), ("Best of 5", 5)))
_SCOREKEEPER = Life(
    options=(
        Option("best_of", "Best of", (3, 1, 5), range(1, 10, 2)),
        Option("life", "Life", (FULL_LIFE, 15, 30)),
    ),
    unit="life",
    round_name="beat",
    round_limit=LAST_BEAT,
    below_zero=True,
)


@with_scorekeeper(_SCOREKEEPER)
class BattleCon:
    id = "battlecon"
    title = "BattleCON"
    modes: Sequence[ModeInfo] = (
        ModeInfo(
            "standard",
            "Standard",
            (2,),
            (_LENGTH,),
            about="Two fighters choose their attacks in secret",
        ),
    )
    rules_version = 1
    state_version = 1
    cards = FORMAT
    command_models = MODELS
    help = HELP
    terms = TERMS

    bot = staticmethod(bot)
    prompts = staticmethod(prompts)
    view = staticmethod(view)
    corrections = staticmethod(corrections)

    def start(self, setup: Setup) -> tuple[Match, list[Event]]:
        return open_match(setup).finish()

    def apply(self, state: Match, command: Json) -> tuple[Match, list[Event]]:
        return rules.apply(state, read_command(command))

    def result(self, state: Match) -> Result | None:
        return self.standing(state) if state.phase == "over" else None

    def round(self, state: Match) -> int:
        return state.beats_played

    def standing(self, state: Match) -> Result:
        """By duels won, and then by life in the duel being fought."""
        ranks = [(state.wins[player], state.sides[player].life) for player in PLAYERS]
        places = {SEATS[player]: 1 + (ranks[player] < max(ranks)) for player in PLAYERS}
        winners = [] if ranks[0] == ranks[1] else [SEATS[ranks.index(max(ranks))]]
        return Result(winners, places, dict(zip(SEATS, state.wins, strict=True)))

    def save(self, state: Match) -> Json:
        return save_match(state, {Stats: tuple, Moment: tuple})

    def restore(self, setup: Setup, saved: Json, version: int) -> Match:
        return restore_match(Match, read_lineup(setup), setup.seed, saved)
