"""Turns a button's press into a choice. It knows no rules."""

from dataclasses import replace

from dueltable.messages.errors import Refusal
from dueltable.messages.readings import Button
from dueltable.messages.wire import Json
from dueltable.table import commands, listening, peeking, prompting, seating, sources
from dueltable.table.state import HeldBack, OpenPrompt
from dueltable.table.work import Work

HOLD_SECONDS = 1.0
_TOO_EARLY = "That press came before this prompt, so it did not count."


def button_changed(
    work: Work, panel: str, button: Button, down: bool, t: float, slack: float
) -> None:
    """`slack` is how much too early `t` may be."""
    state = work.state
    listening.cue(work, "touch", t)
    state.window = state.window.touched(t)
    if peeking.button_changed(work, panel, button, down, t):
        return
    if button == "back":
        _back_changed(work, panel, down, t, slack)
    elif down:
        work.pressed_at = t
        _press(work, panel, button, min(t + slack, state.now))
        work.pressed_at = None


def time_passes(work: Work) -> None:
    state, held = work.state, work.state.held_back
    # Until the source is heard past the second, the release may merely be late. Not every source
    # says how far it has been heard, and a press that waited out an outage is old as it arrives.
    if held and min(sources.heard_until(state) - held.t, state.now - held.arrived) >= HOLD_SECONDS:
        state.held_back = None
        _undo(work, held)


def _press(work: Work, panel: str, button: Button, t: float) -> None:
    prompt = seating.prompt_for(work, panel)
    if prompt is None:
        work.notice(_why_not_asked(work, panel))
        return
    choice = next((c for c in prompt.shown["choices"] if c["button"] == button), None)
    if prompt.secret:
        _press_in_secret(work, panel, button, prompt, choice if t >= prompt.since else None)
        return
    scene = work.scene() if choice is None and button in ("move", "attack", "ok") else None
    if scene and prompt.key in (prompting.QUESTION, scene.seat):
        _press_in_passing(work, prompt, button)
    elif t < prompt.since:
        work.notice(_TOO_EARLY)
    elif choice:
        commands.pick(work, prompt, choice["command"])
    else:
        work.notice(f"{button.upper()} does nothing here.")


def _why_not_asked(work: Work, panel: str) -> str:
    peek, seat = work.state.peek, work.layout.panel_seats[panel]
    seat = peek.seat if peek and peek.panel == panel else seat
    return f"Nothing is asked of seat {seat} now." if seat else "The bots are playing."


def _press_in_secret(
    work: Work, panel: str, button: Button, prompt: OpenPrompt, choice: Json | None
) -> None:
    """A press that does nothing gets no notice, which would tell what is not on offer."""
    if choice:
        try:
            commands.pick(work, prompt, choice["command"])
        except Refusal as refusal:
            raise Refusal(refusal.code, "That choice cannot be made now.") from None
    elif button == "attack" and work.layout.panel_seats[panel] is None:
        seating.pass_panel(work)


def _press_in_passing(work: Work, prompt: OpenPrompt, button: Button) -> None:
    """Play goes on under an open question, and any of these buttons ends the flick before it."""
    # The camera may find that it is the next player's flick that is being declared.
    watched = work.state.tier == "camera" and prompt.key not in work.state.paths
    if (prompt.key == prompting.QUESTION or watched) and button != "ok":
        listening.declare(work, button)
    elif listening.is_open(work) and prompt.key not in work.state.paths:
        listening.close(work, "press")
    elif prompt.key == prompting.QUESTION:
        work.state.window = replace(work.state.window, after_ok=True)
        work.notice("Answer with a number button first.")
    else:
        work.notice(f"{button.upper()} does nothing here.")


def _back_changed(work: Work, panel: str, down: bool, t: float, slack: float) -> None:
    state, prompt = work.state, seating.prompt_for(work, panel)
    held = state.held_back
    if down:
        guard = (
            prompting.QUESTION_GUARD_SECONDS if prompt and prompt.shown["kind"] == "ruling" else 0
        )
        if prompt is None or t + slack >= prompt.since - guard:
            state.held_back = HeldBack(panel, t, state.now)
        elif not prompt.secret:
            work.notice(_TOO_EARLY)
    elif held and held.panel == panel:
        state.held_back = None
        if t - held.t >= HOLD_SECONDS:
            _undo(work, held)
        else:
            commands.go_back(work, prompt.key if prompt else None)


def _undo(work: Work, held: HeldBack) -> None:
    if work.state.window.lost_at >= held.t:
        # Its release, and perhaps another press, may be among the readings that were lost.
        return
    try:
        commands.undo(work)
    except Refusal as refusal:
        work.notice(refusal.message)
