"""While MOVE is held, the screen shows that seat's secrets and the others look away.

The state says only who is looking. The overlay fetches the rest from that seat's own topic.
"""

from dataclasses import replace

from dueltable.messages.readings import Button
from dueltable.table.context import Context
from dueltable.table.prompts import seating
from dueltable.table.state import Peek

BUTTON = "move"
LONGEST_SECONDS = 60.0
"""With no press for so long, the button has stuck or its release was lost."""


def button_changed(
    ctx: Context, panel: str, button: Button, down: bool, t: float, source: str | None
) -> bool:
    """Whether that was the beginning or the end of a look, and so no choice."""
    state = ctx.state
    if state.peek and state.peek.panel == panel:
        ended = button == BUTTON and not down
        state.peek = None if ended else replace(state.peek, t=state.now)
        return button == BUTTON
    if button != BUTTON or not down or ctx.active_turn():
        return False
    prompt = seating.prompt_for(ctx, panel)
    if prompt and prompt.page.choice_on(BUTTON):
        return False
    seat = ctx.config.panel_seats[panel] or state.at_panel
    if seat is None or not seating.has_secrets(state, seat):
        return False
    if seat in state.phones and seat not in state.shared_seats:
        ctx.notice(f"Seat {seat}'s hand is on its phone.")
    elif state.peek:
        ctx.notice(f"Seat {state.peek.seat} is looking at its hand. Wait until it lets go.")
    elif t >= max(state.flicks.window.lost_at, state.now - _STALE_SECONDS):
        state.peek = Peek(panel, seat, state.now, source)
    return True


_STALE_SECONDS = 2.0
"""Whoever pressed this long ago may have let go, and the others may be watching again."""


def time_passes(ctx: Context) -> None:
    state = ctx.state
    peek = state.peek
    if peek and (state.flicks.window.lost_at >= peek.t or state.now - peek.t > LONGEST_SECONDS):
        state.peek = None
