"""Starting a match: the `start` command."""

import uuid
from dataclasses import replace
from hashlib import sha256

from dueltable.errors import Refusal, quote, suggest
from dueltable.games.flicking import is_disc_id
from dueltable.games.protocol import AnyGame, ModeInfo
from dueltable.games.registry import DEFAULT_GAME, find_game
from dueltable.games.setup import Setup, unnamed
from dueltable.messages.wire import Json
from dueltable.phrases import series
from dueltable.table import regulars
from dueltable.table.context import Context
from dueltable.table.house_rules import usual_options
from dueltable.table.match import timeline
from dueltable.table.match.card_sets import with_cards
from dueltable.table.state import MatchInfo, TableState
from dueltable.validation import parse, refuse_typos


def start_match(ctx: Context, command: Json) -> None:
    state = ctx.state
    refuse_typos(command, frozenset(Setup.model_fields), "start")
    game = find_game(str(command.get("game", DEFAULT_GAME)))
    defaults = {
        "game": game.id,
        "mode": game.modes[0].id,
        "seed": int.from_bytes(_draw(state, "seed")),
    }
    given = {key: value for key, value in command.items() if value is not None}
    setup = parse(Setup, defaults | given, "start", "bad-setup")
    _check_seats(game, setup)
    usual = usual_options(ctx.config.house_rules, game, setup.mode, setup.seats)
    # An exported `start`, which has "rules", already holds all that it was played under.
    if usual and "rules" not in command:
        own = {key: value for key, value in setup.options.items() if value is not None}
        setup = setup.model_copy(update={"options": usual | own})
    setup = with_cards(ctx, game, setup, command)
    match = MatchInfo(str(uuid.UUID(bytes=_draw(state, "match"), version=4)), game, setup)
    stored = {"do": "start", **setup.model_dump(exclude_unset=True), "rules": game.rules_version}
    first, events = timeline.first_step(ctx, match, stored)
    if state.unfinished:
        raise Refusal("match-unfinished", "A match is still being played. Abandon it first.")
    ctx.events.extend(events)
    state.regulars = regulars.listed(*map(match.name_of, match.people), *state.regulars)
    take_the_table(ctx, match)
    timeline.keep(ctx, first)
    timeline.clear_flicks(ctx)


def take_the_table(ctx: Context, match: MatchInfo) -> None:
    """Clear away what belonged to the match before."""
    state = ctx.state
    state.reveal_undone, state.offer, state.correcting_seats = False, None, ()
    # A name stays with its seat until someone else sits there.
    others = {s for s in match.people if match.name_of(s) not in (state.names.get(s), unnamed(s))}
    state.names = {seat: name for seat, name in state.names.items() if seat not in others}
    state.phones = tuple(seat for seat in state.phones if seat not in state.shared_seats)
    state.shared_seats = state.done_without = ()
    # Another disc may be A1 tonight, unless last match's A1 still lies there.
    lying = {piece.name for piece in state.tracked.values()}
    state.looks = {n: look for n, look in state.looks.items() if n in lying or not is_disc_id(n)}
    state.terrain = replace(state.terrain, tapped=None)


def _draw(state: TableState, purpose: str) -> bytes:
    return sha256(f"{state.salt}:{purpose}:{state.steps_made}".encode()).digest()[:16]


def mode_of(game: AnyGame, mode_id: str) -> ModeInfo:
    for mode in game.modes:
        if mode.id == mode_id:
            return mode
    advice = suggest(mode_id, [mode.id for mode in game.modes])
    raise Refusal("bad-setup", f"{game.title} has no mode {quote(mode_id)}. {advice}")


def title_of(match: MatchInfo) -> str:
    return f"{match.game.title}: {mode_of(match.game, match.setup.mode).title}"


def played_modes(game: AnyGame) -> list[ModeInfo]:
    """Those in which the table does more than keep the score."""
    return [mode for mode in game.modes if not mode.score_only] or [*game.modes]


def _check_seats(game: AnyGame, setup: Setup) -> None:
    mode = mode_of(game, setup.mode)
    if len(setup.players) not in mode.player_counts:
        counts = series(map(str, mode.player_counts), "or")
        title = mode.title if len(played_modes(game)) > 1 else game.title
        raise Refusal("bad-setup", f"{title} takes {counts} players, not {len(setup.players)}.")
    if setup.first not in (None, *setup.seats):
        seats = ", ".join(setup.seats)
        raise Refusal("bad-setup", f'"first" should be a seat ({seats}), not {quote(setup.first)}.')
