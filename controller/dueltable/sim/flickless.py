"""Bots play a game without flicks straight through its rules, with no table around them."""

from collections import Counter
from collections.abc import Callable, Mapping
from random import Random

from dueltable.errors import Refusal, UsageError
from dueltable.games.bots import Bot, bot_of, offered, random_bot
from dueltable.games.chance import Chance
from dueltable.games.flicking import as_flick_game
from dueltable.games.protocol import AnyGame, Result
from dueltable.games.registry import find_game
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json
from dueltable.sim.figures import wilson
from dueltable.sim.rig import VirtualRig
from dueltable.sim.simulate import Plan
from dueltable.table.match.bots import blocks
from dueltable.table.match.start import mode_of
from dueltable.table.state import MatchInfo
from dueltable.table_file.model import TableFile

MOST_STEPS = 20_000
"""A match that is not over by then is counted as unfinished."""


def _game(game_id: str) -> AnyGame:
    try:
        return find_game(game_id)
    except Refusal as refusal:
        raise UsageError(refusal.message) from None


def has_flicks(game_id: str) -> bool:
    return as_flick_game(_game(game_id)) is not None


def fewest_players(game_id: str, mode_id: str | None) -> int:
    game = _game(game_id)
    try:
        return min(mode_of(game, mode_id or game.modes[0].id).player_counts)
    except Refusal as refusal:
        raise UsageError(refusal.message) from None


def checked(plan: Plan) -> MatchInfo:
    """The match as a table would set it up, cards and all."""
    rig = VirtualRig(TableFile())
    try:
        rig.send(plan.start_command(plan.seed))
    except Refusal as refusal:
        raise UsageError(refusal.message) from None
    match = rig.table_state.match
    assert match is not None
    if (mode := mode_of(match.game, match.setup.mode)).score_only:
        raise UsageError(
            f"Bots cannot play {mode.title}, which is for real cards and dice. "
            "Leave out --mode, or choose it in the lobby of `dueltable run`."
        )
    if bot_of(match.game) is None:
        raise UsageError(f"{match.game.title} has no bot, so it cannot be simulated.")
    return match


def play(
    game: AnyGame, setup: Setup, bots: Mapping[str, Bot], rng: Random
) -> tuple[Result | None, int]:
    """How it ended, and after how many commands."""
    state = game.start(setup)[0]
    for steps in range(MOST_STEPS):
        if result := game.result(state):
            return result, steps
        prompt = next(filter(blocks, game.prompts(state)))
        seat, chance = prompt.seat or "A", Chance(rng.getrandbits(64))
        command = bots[seat](game.view(state, seat), seat, offered(prompt), chance)
        state = game.apply(state, command)[0]
    return game.result(state), MOST_STEPS


def simulate(
    plan: Plan,
    matches: int,
    *,
    against_random: bool = False,
    progress: Callable[[int], None] = lambda _: None,
) -> Json:
    """`against_random`: the bot takes each seat in turn, and the others choose at random."""
    match, rng = checked(plan), Random(plan.seed)
    game, seats = match.game, match.setup.seats
    bot = bot_of(game)
    assert bot is not None
    wins: Counter[str] = Counter()
    finished = draws = steps = bot_wins = 0
    for number in range(matches):
        own = seats[number % len(seats)]
        bots = {seat: random_bot if against_random and seat != own else bot for seat in seats}
        setup = match.setup.model_copy(update={"seed": rng.getrandbits(64)})
        result, taken = play(game, setup, bots, rng)
        steps += taken
        if result:
            finished += 1
            wins.update(result.winners)
            draws += not result.winners
            bot_wins += list(result.winners) == [own]
        progress(number + 1)
    report = {
        "game": game.id,
        "mode": match.setup.mode,
        "players": len(seats),
        "seed": plan.seed,
        "simulated": True,
        "matches": matches,
        "finished": finished,
        "wins": {seat: wins[seat] for seat in seats},
        "draws": draws,
        "commands_per_match": round(steps / matches, 1),
    }
    if not against_random:
        return report
    return report | {
        "against": "random",
        "bot_wins": bot_wins,
        "bot_win_rate": round(bot_wins / matches, 4),
        "even_share": round(1 / len(seats), 4),
        "intervals": {"bot_win_rate": wilson(bot_wins, matches)},
    }
