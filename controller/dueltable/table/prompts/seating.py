"""Whom a panel speaks for. At a shared panel, seats that choose in secret take turns."""

from dueltable.table.context import Context
from dueltable.table.state import SEAT_MENU, OpenPrompt, TableState


def prompt_for(ctx: Context, panel: str) -> OpenPrompt | None:
    state = ctx.state
    seat = ctx.config.panel_seats[panel]
    if state.peek and state.peek.panel == panel:
        # One press too many must not choose for the next in line.
        seat = state.peek.seat
    if seat is None:
        return shared_prompt(state)
    own = (p for p in state.prompts if p.page.seat == seat and not p.key.startswith(SEAT_MENU))
    shared = (prompt for prompt in state.prompts if prompt.anyone or prompt.page.seat is None)
    return next(own, None) or next(shared, None)


def shared_prompt(state: TableState) -> OpenPrompt | None:
    """A public prompt that the match waits for, else a secret one, else an optional one."""
    public = next((p for p in state.prompts if not (p.secret or p.page.aside)), None)
    if public and not public.page.optional:
        return public
    return next((p for p in _secret_choices(state) if p.page.seat == state.at_panel), public)


def _secret_choices(state: TableState) -> list[OpenPrompt]:
    return [p for p in state.prompts if p.secret and not (p.page.optional or p.page.aside)]


def uses_shared_panel(ctx: Context, seat: str) -> bool:
    """Anyone can press there, so it deals with no secrets of a seat that has a better place."""
    state = ctx.state
    alone = state.match is not None and len(state.match.people) == 1
    has_own_panel = seat in ctx.config.panel_seats.values() and not alone
    return seat in state.shared_seats or not (seat in state.phones or has_own_panel)


def is_looking(state: TableState, panel: str) -> bool:
    """The one person among bots has nobody to hide from, so the screen always shows that hand."""
    alone = state.match is not None and len(state.match.people) == 1
    return alone or (state.peek is not None and state.peek.panel == panel)


def _in_line(ctx: Context) -> list[str]:
    """Those who are choosing in secret at the shared panel."""
    seats = (prompt.page.seat for prompt in _secret_choices(ctx.state))
    return [seat for seat in seats if seat and uses_shared_panel(ctx, seat)]


def seat_at_panel(ctx: Context, *, newly_asked: bool) -> str | None:
    """Whose secrets the shared panel deals with. The line starts again when anyone joins it."""
    state = ctx.state
    if not state.awaited and ctx.flick_game():
        return None
    public = next((p for p in state.prompts if not (p.secret or p.page.aside)), None)
    if public and not public.page.optional:
        seat = public.page.seat
    elif line := _in_line(ctx):
        return state.at_panel if state.at_panel in line and not newly_asked else line[0]
    else:
        seat = None
    if state.match is None or state.correcting:
        return None
    people = state.match.people
    seat = people[0] if len(people) == 1 else seat
    return seat if seat and uses_shared_panel(ctx, seat) and has_secrets(state, seat) else None


def has_secrets(state: TableState, seat: str) -> bool:
    """Whether there is anything to show that seat alone. Nobody sees a bot's hand."""
    match, head = state.match, state.head
    if match is None or head is None or not state.unfinished or seat not in match.people:
        return False
    if any(p.page.secret and p.page.seat == seat for p in state.prompts):
        return True
    return bool(match.game.view(head.game_state, seat).get("secrets"))


def pass_panel(ctx: Context) -> None:
    """To the next in line, since the first may be choosing on a phone."""
    state, line = ctx.state, _in_line(ctx)
    if state.at_panel in line:
        state.at_panel = line[(line.index(state.at_panel) + 1) % len(line)]
