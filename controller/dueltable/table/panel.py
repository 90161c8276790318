"""Turns a button's press into a choice. It knows no rules."""

from dataclasses import replace

from dueltable.messages.errors import Refusal
from dueltable.messages.readings import HOLD_SECONDS, Button, Reading
from dueltable.messages.wire import Json
from dueltable.table import (
    commands,
    dropped_presses,
    listening,
    peeking,
    prompting,
    seating,
    sources,
)
from dueltable.table.state import HeldBack, OpenPrompt, SecretPress
from dueltable.table.work import Work

LOOSE_CLOCK_SECONDS = 0.3
"""How far off a press's time may be when its source does not say when it sent it."""
DOUBLE_TAP_SECONDS = 0.4
_DELAYED_SECONDS = 0.5
"""Whoever pressed this long ago is no longer watching for the result."""


def button_changed(work: Work, panel: str, button: Button, reading: Reading, t: float) -> None:
    state, down = work.state, bool(reading.value)
    if down and reading.held:
        if button == "back" and _held_long_enough(state.held_back, panel, reading, t):
            _undo(work)
        return
    listening.cue(work, "touch", t)
    state.window = state.window.touched(t)
    last = state.secret_press
    if down and last and last.panel == panel and last.button != button:
        state.secret_press = None
    if peeking.button_changed(work, panel, button, down, t, reading.source):
        return
    latest = min(t + LOOSE_CLOCK_SECONDS * (reading.sent is None), state.now)
    if button == "back":
        _back_changed(work, panel, reading, t, latest)
    elif down:
        work.pressed_at = t
        _press(work, panel, button, latest)
        work.pressed_at = None


def time_passes(work: Work) -> None:
    """Only the button's own source can say that it is still down: a release may just be late."""
    held = work.state.held_back
    if held and sources.heard_until_from(work.state, held.source) - held.t >= HOLD_SECONDS:
        _undo(work)


def _press(work: Work, panel: str, button: Button, t: float) -> None:
    prompt = seating.prompt_for(work, panel)
    if prompt is None:
        work.notice(_why_not_asked(work, panel))
        return
    choice = next((c for c in prompt.shown["choices"] if c["button"] == button), None)
    if prompt.secret:
        _press_in_secret(work, SecretPress(panel, button, t), prompt, choice)
        return
    scene = work.scene() if choice is None and button in ("move", "attack", "ok") else None
    if scene and prompt.key in (prompting.QUESTION, scene.seat):
        _press_in_passing(work, prompt, button)
    elif t < prompt.since:
        _drop(work, button, t)
    elif choice:
        commands.pick(work, prompt, choice["command"])
    else:
        work.notice(f"{button.upper()} does nothing here.")


def _why_not_asked(work: Work, panel: str) -> str:
    peek, seat = work.state.peek, work.layout.panel_seats[panel]
    seat = peek.seat if peek and peek.panel == panel else seat
    if seat:
        return f"Nothing is asked of seat {seat} now."
    if any(prompt.secret for prompt in work.state.prompts):
        return "The players are choosing on their own phones or panels."
    return "The bots are playing."


def _drop(work: Work, button: Button, t: float) -> None:
    work.notice("That press came before this prompt, so it did not count.")
    if work.state.now - t > _DELAYED_SECONDS:
        # The prompt that it was meant for may have been a secret one.
        dropped_presses.note(work.state, None if _anyone_has_secrets(work) else button)


def _anyone_has_secrets(work: Work) -> bool:
    match = work.state.match
    return bool(match) and any(
        seating.has_secrets(work.state, seat) for seat in work.current()[0].people
    )


def _press_in_secret(
    work: Work, press: SecretPress, prompt: OpenPrompt, choice: Json | None
) -> None:
    """A press that is not on offer gets no notice, which would tell what the hand lacks."""
    state, last = work.state, work.state.secret_press
    shared = work.layout.panel_seats[press.panel] is None
    if press.button == "attack" and shared:
        seating.pass_panel(work)
    elif shared and not seating.is_looking(state, press.panel):
        work.notice("Hold MOVE to see your cards, and choose while you hold it.")
    elif press.t < prompt.since:
        if state.now - press.t > _DELAYED_SECONDS:
            dropped_presses.note(state)
    elif last and last.panel == press.panel and press.t - last.t < DOUBLE_TAP_SECONDS:
        return  # It would pick from cards that appeared between the two taps.
    elif choice:
        try:
            commands.pick(work, prompt, choice["command"])
        except Refusal as refusal:
            raise Refusal(refusal.code, "That choice cannot be made now.") from None
        state.secret_press = None if choice["command"]["do"] == "choose" else press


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


def _back_changed(work: Work, panel: str, reading: Reading, t: float, latest: float) -> None:
    state, prompt = work.state, seating.prompt_for(work, panel)
    held = state.held_back
    if reading.value:
        guard = (
            prompting.QUESTION_GUARD_SECONDS if prompt and prompt.shown["kind"] == "ruling" else 0
        )
        if prompt is None or latest >= prompt.since - guard:
            state.held_back = HeldBack(panel, t, reading.source, reading.t)
        else:
            _drop(work, "back", latest)
    elif _held_long_enough(held, panel, reading, t):
        _undo(work)
    elif held and held.panel == panel:
        state.held_back = None
        commands.go_back(work, prompt.key if prompt else None)


def _held_long_enough(held: HeldBack | None, panel: str, reading: Reading, t: float) -> bool:
    if held is None or held.panel != panel or held.source != reading.source:
        return False
    if held.source_t is not None and reading.t is not None:
        return reading.t - held.source_t >= HOLD_SECONDS
    return t - held.t >= HOLD_SECONDS


def _undo(work: Work) -> None:
    held, work.state.held_back = work.state.held_back, None
    if held is None or work.state.window.lost_at >= held.t:
        # Its release, and perhaps another press, may be among the readings that were lost.
        return
    try:
        commands.undo(work)
    except Refusal as refusal:
        work.notice(refusal.message)
