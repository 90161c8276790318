"""Plays the seats that are bots: one ordinary step at a time, slowly enough to follow."""

from hashlib import sha256

from dueltable.errors import Refusal
from dueltable.games.bots import bot_of, offered, random_bot
from dueltable.games.chance import Chance
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.playout import MOMENT_SECONDS, PLAYOUT
from dueltable.messages.wire import Json
from dueltable.table.context import Context
from dueltable.table.match import timeline
from dueltable.table.state import MatchInfo, Step

AFTER_A_REVEAL_SECONDS = 2.5
AFTER_NEWS_SECONDS = 1.0
BRISK_SECONDS = 0.3

PAUSED = Prompt(
    None,
    "The bots are paused",
    [Choice("Resume", {"do": "resume"}, "ok")],
    "They wait, so that you can undo or correct the match",
    anyone=True,
)


def is_for_a_bot(match: MatchInfo, prompt: Prompt) -> bool:
    """What anyone may answer, such as the fall of real dice, is left to people if there are any."""
    if prompt.seat is None or prompt.anyone:
        return not match.people
    return prompt.seat not in match.people


def blocks(prompt: Prompt) -> bool:
    return not (prompt.optional or prompt.aside)


def schedule(ctx: Context, *, asked: bool, match_moved: bool) -> None:
    """`asked`: the match waits for a bot."""
    state = ctx.state
    if not asked or state.paused:
        state.bot_due = None
    elif match_moved or state.bot_due is None:
        state.bot_due = state.now + max(_seconds_to_take_in(*ctx.current()), _playing_out(ctx))


def _playing_out(ctx: Context) -> float:
    counts = (event.data["amount"] for event in ctx.events if event.kind == PLAYOUT)
    return MOMENT_SECONDS * sum(count for count in counts if isinstance(count, int))


def _seconds_to_take_in(match: MatchInfo, step: Step) -> float:
    """That someone has locked in or passed is soon seen."""
    if step.revealed:
        return AFTER_A_REVEAL_SECONDS
    if step.parent is None:
        return AFTER_NEWS_SECONDS
    secret = any(p.secret and blocks(p) for p in match.game.prompts(step.parent.game_state))
    return BRISK_SECONDS if secret or step.log == step.parent.log else AFTER_NEWS_SECONDS


def time_passes(ctx: Context) -> None:
    state = ctx.state
    if state.bot_due is None or state.now < state.bot_due:
        return
    match, head = ctx.current()
    prompts = match.game.prompts(head.game_state)
    prompt = next(p for p in prompts if blocks(p) and is_for_a_bot(match, p))
    try:
        timeline.play(ctx, _choose(ctx, prompt), by_bot=True)
    except Exception as error:
        # The error's own words could tell what the bot holds.
        fault = "refused" if isinstance(error, Refusal) else f"failed ({type(error).__name__}) on"
        ctx.notice(f"The rules {fault} a bot's choice. Resume to let it choose again.")
        state.paused = True


def _choose(ctx: Context, prompt: Prompt) -> Json:
    match, head = ctx.current()
    state, seat, commands = ctx.state, prompt.seat or match.setup.seats[0], offered(prompt)
    secret = f"{state.salt}:bot:{state.steps_made}:{state.prompts_made}"
    chance = Chance(int.from_bytes(sha256(secret.encode()).digest()[:16]))
    view, bot = match.game.view(head.game_state, seat), bot_of(match.game)
    assert bot is not None
    try:
        return commands[commands.index(bot(view, seat, commands, chance))]
    except Exception as error:
        ctx.notice(f"Seat {seat}'s bot failed ({type(error).__name__}), and chose at random.")
        return random_bot(view, seat, commands, chance)


def resume(ctx: Context) -> None:
    if not ctx.state.paused:
        raise Refusal("not-paused", "The bots are not paused.")
    ctx.state.paused = ctx.state.correcting = False
