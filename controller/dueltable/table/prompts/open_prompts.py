"""Works out which prompts are open, and gives each new one an id that is never used again."""

from dataclasses import replace

from dueltable.games.protocol import Prompt
from dueltable.games.setup import SEATS
from dueltable.table import pages
from dueltable.table.context import Context
from dueltable.table.flicks import naming
from dueltable.table.flicks.amendments import misfit_prompt
from dueltable.table.flicks.terrain import tapping_prompt, terrain_choices
from dueltable.table.match import bots, shelf
from dueltable.table.prompts import players, seating, table_menu
from dueltable.table.prompts.corrections import corrections_prompt, request_prompts, seat_menus
from dueltable.table.prompts.flick_prompts import (
    QUESTION,
    chooses_a_disc,
    flicking,
    just_flick_prompt,
    turn_prompts,
    whose_flick_prompt,
)
from dueltable.table.prompts.offers import between_matches
from dueltable.table.state import FLICK_PROMPT, SEAT_MENU, OpenPrompt, Path, TableState

QUESTION_GUARD_SECONDS = 0.4
"""A press this soon after a question appears was already on its way."""
LONGEST_PATH = 100
_LOBBY = "lobby"
_GAMES_OWN = "table"
"""The key of a game's prompt that is for no seat."""
_IDS_FOR_EACH_SEAT = 10**12
"""A seat counts its secret prompts apart, or the gaps in others' ids would count its pages."""


def roots(ctx: Context) -> dict[str, Prompt]:
    """The prompts from which any half-made choices start, by key."""
    state = ctx.state
    if state.menu.page:
        return {table_menu.KEY: table_menu.menu_prompt(ctx)}
    if state.players_menu:
        return {players.KEY: players.menu_prompt(state, state.players_menu)}
    if state.correcting:
        return {"corrections": corrections_prompt(ctx)}
    if state.request:
        return request_prompts(ctx, state.request)
    if state.amendment:
        return {"amendment": misfit_prompt(ctx, state.amendment)}
    if state.terrain.tapped is not None:
        return {"terrain": tapping_prompt(ctx, state.terrain.tapped)}
    if not state.flicks.entry and (asked := naming.naming_prompt(ctx)):
        return {naming.KEY: asked}
    if put_back := shelf.put_back_prompt(ctx):
        return {"put-back": put_back}
    if now := flicking(ctx):
        return turn_prompts(ctx, now)
    if not state.unfinished:
        return {_LOBBY: between_matches(state, ctx.config)} if ctx.config.lobby else {}
    match, head = ctx.current()
    game = ctx.flick_game()
    prompts = list(match.game.prompts(head.game_state))
    if state.flicks.pending and chooses_a_disc(prompts[0]):
        return {QUESTION: whose_flick_prompt(prompts[0])}
    if game and ctx.source.detects_flicks and game.placing(head.game_state):
        prompts[0] = replace(prompts[0], choices=[*prompts[0].choices, *terrain_choices(ctx)])
    elif game and ctx.source.sees_pieces and game.pieces_in_play(head.game_state).next_actors:
        handled = game.pieces_in_play(head.game_state).handled and not state.tracked
        prompts[0] = just_flick_prompt(prompts[0], state.flicks.window.ahead, handled=handled)
    prompts.sort(key=lambda prompt: (prompt.aside, prompt.optional))
    # Phones show a prompt that is for no seat only if it is marked as anyone's.
    return {p.seat or _GAMES_OWN: p if p.seat else replace(p, anyone=True) for p in prompts}


def fingerprint(key: str, prompt: Prompt) -> str:
    """A half-made choice lasts while this does. The discs' numbers outlast a question's coming."""
    if key == FLICK_PROMPT:
        return prompt.seat or ""
    return "\n".join([prompt.text, *(choice.label for choice in prompt.choices)])


def owner_of(prompt_id: int) -> str | None:
    """The seat for which alone that prompt is or was."""
    place = prompt_id // _IDS_FOR_EACH_SEAT
    return SEATS[place - 1] if 1 <= place <= len(SEATS) else None


def may_answer(ctx: Context, seat: str, prompt_id: int, prompt: OpenPrompt | None) -> bool:
    """Another seat is not even told whether a secret prompt is still open."""
    if owner := owner_of(prompt_id):
        return seat == owner
    if prompt is None or prompt.page.seat == seat:
        return True
    return prompt.anyone and seat in ctx.current()[0].setup.seats


def turn_page(ctx: Context, key: str, button: str) -> None:
    state = ctx.state
    path, place = state.paths.get(key), state.places.get(key)
    root = (
        path.root
        if path
        else fingerprint(key, place.root if place else (roots(ctx) | seat_menus(ctx))[key])
    )
    buttons = (*(path.buttons if path else ()), button)
    state.paths = {**state.paths, key: Path(root, buttons[:LONGEST_PATH])}
    # The lobby's pages also rest on card files, which may have been mended meanwhile.
    ctx.turned = None if key == _LOBBY else key


def refresh(ctx: Context, *, match_moved: bool) -> None:
    state = ctx.state
    offered, awaited = _set_bots_apart(ctx, roots(ctx), match_moved)
    offered |= seat_menus(ctx)
    state.places = {key: _place(state, key, root) for key, root in offered.items()}
    before = {prompt.key: prompt for prompt in state.prompts}
    state.prompts = tuple(
        _opened(ctx, key, place, before.get(key), match_moved)
        for key, place in state.places.items()
    )
    _keep_paths(state)
    newly_asked = not dict(awaited).keys() <= dict(state.awaited).keys()
    if awaited != state.awaited:
        state.awaited = awaited
    state.at_panel = seating.seat_at_panel(ctx, newly_asked=newly_asked)
    if state.peek and (state.correcting or not state.unfinished):
        state.peek = None


def refresh_page(ctx: Context, key: str) -> None:
    """When one page was turned and nothing else has changed, only the next need be built."""
    state = ctx.state
    place = pages.follow(state.places[key], state.paths[key].buttons)
    state.places = {**state.places, key: place}
    state.prompts = tuple(
        _opened(ctx, key, place, prompt, match_moved=False) if prompt.key == key else prompt
        for prompt in state.prompts
    )
    _keep_paths(state)


def _place(state: TableState, key: str, root: Prompt) -> pages.OpenPage:
    path, first = state.paths.get(key), pages.OpenPage(root, root)
    return (
        pages.follow(first, path.buttons) if path and path.root == fingerprint(key, root) else first
    )


def _keep_paths(state: TableState) -> None:
    begun = ((key, place) for key, place in state.places.items() if place.buttons)
    paths = {key: Path(fingerprint(key, place.root), place.buttons) for key, place in begun}
    if paths != state.paths:
        state.paths = paths


def _set_bots_apart(
    ctx: Context, asked: dict[str, Prompt], match_moved: bool
) -> tuple[dict[str, Prompt], tuple[tuple[str, str], ...]]:
    """The prompts for people, and the seats that are choosing out of sight."""
    state, match = ctx.state, ctx.state.match
    for_bots: list[str] = []
    if match and match.bots_are_played:
        of_the_game = (key for key, p in asked.items() if key == (p.seat or _GAMES_OWN))
        for_bots = [key for key in of_the_game if bots.is_for_a_bot(match, asked[key])]
    awaited = tuple(
        (p.seat, p.waiting or "choosing")
        for key, p in asked.items()
        if (p.secret or key in for_bots) and p.seat and bots.blocks(p)
    )
    due = [prompt for key in for_bots if bots.blocks(prompt := asked.pop(key))]
    bots.schedule(ctx, asked=bool(due), match_moved=match_moved)
    if due and state.paused and not any(map(bots.blocks, asked.values())):
        return {"paused": bots.PAUSED}, ()
    return asked, awaited


def _opened(
    ctx: Context, key: str, place: pages.OpenPage, old: OpenPrompt | None, match_moved: bool
) -> OpenPrompt:
    """A secret prompt or an aside outlasts other seats' steps, since all press at once."""
    state, (root, page, _) = ctx.state, place
    half_made = page is not root
    laid_out = pages.laid_out(
        root, page, _back_label(state, key, half_made), whole=bool(state.phones)
    )
    hidden = root.secret or (root.aside and root.seat not in ctx.config.panel_seats.values())
    hidden |= key.startswith(SEAT_MENU)
    alike = old is not None and old.page == laid_out and old.secret == hidden
    outlasts = not match_moved or root.secret or root.aside
    if old and alike and outlasts and old.id not in ctx.answered:
        return old
    if key == FLICK_PROMPT and old and not half_made and not old.page.follow_up:
        since = old.since  # The numbers mean what they did.
    elif root.kind == "ruling" and not half_made and key != FLICK_PROMPT:
        since = state.now + QUESTION_GUARD_SECONDS
    else:
        since = old.since if old and alike else state.now
    prompt_id = _new_id(state, root.seat if hidden else None)
    return OpenPrompt(prompt_id, key, since, laid_out, root.anyone, hidden)


def _new_id(state: TableState, owner: str | None) -> int:
    if owner is None:
        state.prompts_made += 1
        return state.prompts_made
    made = state.secret_prompts_made.get(owner, 0) + 1
    state.secret_prompts_made = {**state.secret_prompts_made, owner: made}
    return (SEATS.index(owner) + 1) * _IDS_FOR_EACH_SEAT + made


def _back_label(state: TableState, key: str, half_made: bool) -> str | None:
    if key == table_menu.KEY:
        return None if state.closing else "Back"
    if key == players.KEY and not half_made:
        return "Delete" if state.players_menu and state.players_menu.text else "Back"
    if half_made or key in ("corrections", "terrain", "amendment"):
        return "Cancel"
    return "Corrections" if state.match else None
