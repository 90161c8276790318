"""Turns a button's press into a choice. It knows no rules."""

from dataclasses import replace

from dueltable.errors import Refusal
from dueltable.messages.prompts import Choice
from dueltable.messages.readings import HOLD_SECONDS, Button, Reading
from dueltable.referee.evidence import Press
from dueltable.table.context import Context
from dueltable.table.flick_machine import ButtonMoved, OkUnderQuestion
from dueltable.table.flicks import declarations, entries
from dueltable.table.inputs import commands, peeking, readings
from dueltable.table.match import dropped_presses
from dueltable.table.prompts import open_prompts, players, seating
from dueltable.table.prompts.flick_prompts import QUESTION, flicking
from dueltable.table.state import FLICK_PROMPT, BackButton, ButtonPress, OpenPrompt
from dueltable.table.trace import window_input

LOOSE_CLOCK_SECONDS = 0.3
"""How far off a press's time may be when its source does not say when it sent it."""
DOUBLE_TAP_SECONDS = 0.4
_SELDOM_TWICE = ("goal", "gate", "open-crate", "report", "next", "point")
_RETURN_TO_PLAY = ("time", "unshelve", "lessons")
"""A second tap on their button would be a hit or a declaration."""
_LEAVE_A_MENU = ("back", "table-menu", "players", "name-seat", "rename-player", "pieces-back")
_DELAYED_SECONDS = 0.5
"""Whoever pressed this long ago is no longer watching for the result."""


def button_changed(ctx: Context, panel: str, button: Button, reading: Reading, t: float) -> None:
    state, down = ctx.state, bool(reading.value)
    if down and reading.held:
        if button == "back" and _held_long_enough(state.back_button, panel, reading, t):
            _undo(ctx)
        return
    ctx.trace.append(window_input(ctx.config, state, "touch", t))
    ctx.on(ButtonMoved(t))
    last = state.secret_press
    if down and last and last.panel == panel and last.button != button:
        state.secret_press = None
    if peeking.button_changed(ctx, panel, button, down, t, reading.source):
        return
    latest = min(t + LOOSE_CLOCK_SECONDS * (reading.sent is None), state.now)
    if button == "back":
        _back_changed(ctx, panel, reading, t, latest)
    elif down:
        ctx.pressed_at, ctx.pressed_by = t, panel
        _press(ctx, panel, button, latest)
        ctx.pressed_at = None


def tile_touched(ctx: Context, panel: str, disc: str, t: float) -> None:
    ctx.trace.append(window_input(ctx.config, ctx.state, "touch", t))
    ctx.on(ButtonMoved(t))
    prompt = seating.shared_prompt(ctx.state)
    if prompt and t + LOOSE_CLOCK_SECONDS < prompt.since:
        _drop(ctx, disc, t)
    elif not 0 <= t - ctx.state.flicks.window.chosen_at < DOUBLE_TAP_SECONDS:
        ctx.pressed_at, ctx.pressed_by = t, panel
        commands.touch(ctx, {"disc": disc})
        ctx.pressed_at = None


def time_passes(ctx: Context) -> None:
    """Only the button's own source can say that it is still down: a release may just be late."""
    held = ctx.state.back_button
    if held and readings.heard_until_from(ctx.state, held.source) - held.t >= HOLD_SECONDS:
        _undo(ctx)


def _press(ctx: Context, panel: str, button: Button, t: float) -> None:
    prompt = seating.prompt_for(ctx, panel)
    if prompt is None:
        ctx.notice(_why_not_asked(ctx, panel))
        return
    choice = prompt.page.choice_on(button)
    if prompt.secret:
        _press_in_secret(ctx, ButtonPress(panel, button, t), prompt, choice)
        return
    if _is_a_double_tap(ctx, panel, button, prompt):
        return
    half_made = prompt.key in ctx.state.paths
    if prompt.key == FLICK_PROMPT and half_made and choice is None and not button.isdigit():
        # A side that was pressed by mistake must not keep the turn from ending.
        commands.go_back(ctx, prompt.key, all_the_way=True)
        open_prompts.refresh(ctx, match_moved=False)
        prompt = replace(seating.prompt_for(ctx, panel) or prompt, since=prompt.since)
        choice, half_made = prompt.page.choice_on(button), False
    in_a_turn = prompt.key in (FLICK_PROMPT, QUESTION) and not half_made
    if in_a_turn and _press_in_passing(ctx, prompt, button, choice):
        return
    if t < prompt.since:
        _drop(ctx, button, t)
    elif choice is None:
        ctx.notice(f"{button.upper()} does nothing here.")
    elif choice.command["do"] == "activate" and entries.confirms_last_turn(
        ctx, choice.command["disc"]
    ):
        ctx.notice("That was already counted.")
    else:
        once = prompt.key == QUESTION or choice.command["do"] in (*_SELDOM_TWICE, *_RETURN_TO_PLAY)
        # Behind a menu, OK ends the turn or starts the match that is on offer.
        once |= button == "ok" and choice.command["do"] in _LEAVE_A_MENU
        commands.pick(ctx, prompt, choice.command)
        ctx.state.guarded_press = ButtonPress(panel, button, ctx.pressed_at or t) if once else None


def _is_a_double_tap(ctx: Context, panel: str, button: Button, prompt: OpenPrompt) -> bool:
    """A press that chose a disc, answered, scored or left a menu must not count again at once."""
    last, at = ctx.state.guarded_press, ctx.pressed_at or ctx.state.now
    if last and (last.panel, last.button) == (panel, button) and at - last.t < DOUBLE_TAP_SECONDS:
        ctx.notice("That double tap counted once.")
        return True
    chosen = 0 <= at - ctx.state.flicks.window.chosen_at < DOUBLE_TAP_SECONDS
    return chosen and button.isdigit() and prompt.key == FLICK_PROMPT


def _why_not_asked(ctx: Context, panel: str) -> str:
    peek, seat = ctx.state.peek, ctx.config.panel_seats[panel]
    seat = peek.seat if peek and peek.panel == panel else seat
    if seat:
        return f"Nothing is asked of seat {seat} now."
    if any(prompt.secret for prompt in ctx.state.prompts):
        return "The players are choosing on their own phones or panels."
    return "The bots are playing."


def _drop(ctx: Context, button: str, t: float) -> None:
    ctx.notice("That press came before this prompt, so it did not count.")
    if ctx.state.now - t > _DELAYED_SECONDS:
        # The prompt that it was meant for may have been a secret one.
        dropped_presses.note(ctx.state, None if _anyone_has_secrets(ctx) else button)


def _anyone_has_secrets(ctx: Context) -> bool:
    match = ctx.state.match
    return bool(match) and any(
        seating.has_secrets(ctx.state, seat) for seat in ctx.current()[0].people
    )


def _press_in_secret(
    ctx: Context, press: ButtonPress, prompt: OpenPrompt, choice: Choice | None
) -> None:
    """A press that is not on offer gets no notice, which would tell what the hand lacks."""
    state, last = ctx.state, ctx.state.secret_press
    shared = ctx.config.panel_seats[press.panel] is None
    if press.button == "attack" and shared:
        seating.pass_panel(ctx)
    elif shared and not seating.is_looking(state, press.panel):
        ctx.notice("Hold MOVE to see your cards, and choose while you hold it.")
    elif press.t < prompt.since:
        if state.now - press.t > _DELAYED_SECONDS:
            dropped_presses.note(state)
    elif last and last.panel == press.panel and press.t - last.t < DOUBLE_TAP_SECONDS:
        return  # It would pick from cards that appeared between the two taps.
    elif choice:
        try:
            commands.pick(ctx, prompt, choice.command)
        except Refusal as refusal:
            raise Refusal(refusal.code, "That choice cannot be made now.") from None
        state.secret_press = None if choice.command["do"] == "choose" else press


def _press_in_passing(
    ctx: Context, prompt: OpenPrompt, button: Button, choice: Choice | None
) -> bool:
    """Play goes on under an open question. True if that is all that this press does."""
    now, asking = flicking(ctx), prompt.page.is_question
    if now is None or (choice and button != "ok"):
        return False
    if button == "ok":
        if asking and declarations.is_open(ctx):
            ctx.source.close(ctx, "press")
        if asking:
            ctx.on(OkUnderQuestion())
        if choice is None:
            ctx.notice("Answer with a number button first.")
        return choice is None
    if button.isdigit():
        told = next((c.then for c in now.choices.numbered if str(c.key) == button), None)
        if not (isinstance(told, dict) and told["do"] == "hit"):
            return False
        entries.press(ctx, Press(ctx.pressed_by, told["disc"]))
    elif asking or ctx.source.sees_pieces:
        # The camera may find that it is the next player's flick that is being declared.
        declarations.declare(ctx, button)
    elif declarations.is_open(ctx):
        ctx.source.close(ctx, "press")
    else:
        return False
    return True


def _back_changed(ctx: Context, panel: str, reading: Reading, t: float, latest: float) -> None:
    state, prompt = ctx.state, seating.prompt_for(ctx, panel)
    held = state.back_button
    if reading.value:
        guard = open_prompts.QUESTION_GUARD_SECONDS if prompt and prompt.page.is_question else 0
        if prompt is None or latest >= prompt.since - guard:
            state.back_button = BackButton(panel, t, reading.source, reading.t)
        else:
            _drop(ctx, "back", latest)
    elif _held_long_enough(held, panel, reading, t):
        _undo(ctx)
    elif held and held.panel == panel:
        state.back_button = None
        commands.go_back(ctx, prompt.key if prompt else None)


def _held_long_enough(held: BackButton | None, panel: str, reading: Reading, t: float) -> bool:
    if held is None or held.panel != panel or held.source != reading.source:
        return False
    if held.source_t is not None and reading.t is not None:
        return reading.t - held.source_t >= HOLD_SECONDS
    return t - held.t >= HOLD_SECONDS


def _undo(ctx: Context) -> None:
    held, ctx.state.back_button = ctx.state.back_button, None
    if held is None or ctx.state.flicks.window.lost_at >= held.t:
        # Its release, and perhaps another press, may be among the readings that were lost.
        return
    if ctx.state.players_menu:
        # Backspace is held to delete a name, and not the last match's end.
        players.go_back(ctx.state, whole_name=True)
        return
    try:
        commands.undo(ctx)
    except Refusal as refusal:
        ctx.notice(refusal.message)
