"""Steps of a match: making them, and moving back and forth among them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from dueltable.errors import Refusal
from dueltable.games.protocol import REVEAL, Event
from dueltable.messages.wire import Json
from dueltable.referee.evidence import FlickEvidence
from dueltable.table.context import Context
from dueltable.table.flick_machine import (
    Declared,
    MatchEnded,
    MatchMoved,
    Redone,
    TurnBegan,
    Undone,
)
from dueltable.table.match import dropped_presses, table_rules
from dueltable.table.state import MatchInfo, Step, TableState
from dueltable.validation import parse

QUESTION_OPEN = "question-open", "The referee is asking about a flick. Answer that first."
FLICK_OPEN = "flick-open", "A flick is still being heard. Try again when it is judged."
LOG_LINES = 8
REVEAL_UNDONE = "An undo went back past a reveal: what is hidden again has been seen."


def first_step(ctx: Context, match: MatchInfo, command: Json) -> tuple[Step, Sequence[Event]]:
    game_state, events = match.game.start(match.setup)
    opening = Step(0, match, None, None, command, game_state, ())
    return new_step(ctx, None, command, opening, events), events


def new_step(
    ctx: Context, parent: Step | None, command: Json, after: Step, events: Sequence[Event]
) -> Step:
    """It undoes to its parent, and leaves the match as in `after`. `keep` makes it count."""
    earlier = log_of(ctx.state, parent) if parent else ()
    log = (*earlier, *(event.text for event in events if event.text))[-LOG_LINES:]
    ruling = parent.ruling if parent else None
    if flick := next((event for event in events if event.kind == "flick"), None):
        number = ruling["number"] + 1 if ruling else 1
        ruling = {"number": number, "text": flick.text, "reason": "", "by": "players"}
    ctx.state.steps_made += 1
    return Step(
        ctx.state.steps_made,
        after.match,
        parent,
        parent,
        command,
        after.game_state,
        log,
        ruling,
        revealed=any(event.kind == REVEAL for event in events),
        last_round=after.last_round,
        seat=ctx.seat,
        conceded=after.conceded,
        forfeited=after.forfeited,
    )


def log_of(state: TableState, step: Step) -> tuple[str, ...]:
    """Its log, and word of an undone reveal that no step has yet written down."""
    if state.reveal_undone and state.redo and step.log[-1:] != (REVEAL_UNDONE,):
        return (*step.log, REVEAL_UNDONE)[-LOG_LINES:]
    return step.log


def keep(ctx: Context, step: Step) -> None:
    """Make a new step the match's latest."""
    ctx.steps.append(step)
    ctx.state.redo, ctx.state.recovery = (), None
    ctx.state.reveal_undone &= not step.revealed
    dropped_presses.step_made(ctx.state)
    move_to(ctx, step)


def play(
    ctx: Context,
    command: Json,
    evidence: FlickEvidence | None = None,
    ruled: Json | None = None,
    *,
    by_bot: bool = False,
    after_its_flick: bool = False,
) -> None:
    """Apply a game's command. For a flick, `ruled` says who judged and why.

    `after_its_flick`: it begins a turn whose first flick is being judged.
    """
    match, head = ctx.current()
    if head.abandoned:
        raise Refusal("match-over", "The match was abandoned. Undo, or start another.")
    after, events = table_rules.apply(head, command)
    stored = {key: value for key, value in command.items() if key != "seat"}
    step = new_step(ctx, head, stored, after, events)
    if step.ruling and ruled:
        step = replace(step, ruling=step.ruling | ruled)
    by_bot = by_bot or _sent_for_a_bot(ctx, command)
    if by_bot:
        step = replace(step, by_bot=True)
    if (by_bot and match.people) or command["do"] == "name-seat":
        step = replace(step, undo_to=head.undo_to, evidence=head.evidence)
    elif head.command["do"] == "declare" and command["do"] in ("declare", "flick"):
        step = replace(step, undo_to=head if head.amended else head.undo_to, evidence=evidence)
    elif evidence:
        step = replace(step, evidence=evidence)
    ctx.events.extend(events)
    keep(ctx, step)
    if not after_its_flick:
        _follow_turn(ctx, command)


def _follow_turn(ctx: Context, command: Json) -> None:
    state, verb = ctx.state, command["do"]
    if verb == "activate":
        at = ctx.pressed_at
        ctx.on(TurnBegan(state.now) if at is None else TurnBegan(at, by_press=True))
    elif verb == "declare" and ctx.source.detects_flicks:
        ctx.on(Declared(state.now, state.flicks.window.ahead))
    elif verb in ("flick", "tally") and not state.flicks.window.ahead:
        ctx.on(Declared(None))


def _sent_for_a_bot(ctx: Context, command: Json) -> bool:
    """As by a script, or by the simulator's players."""
    match, head = ctx.current()
    by_operator = command["do"] in ("adjust", "time", "concede", "name-seat")
    if not match.has_bots or by_operator or (match.bots_are_played and ctx.answered):
        return False
    if "seat" in command:
        return command["seat"] not in match.people
    asked = [p for p in match.game.prompts(head.game_state) if not (p.aside or p.optional)]
    return bool(asked) and all(
        p.seat and p.seat not in match.people and not p.anyone for p in asked
    )


def undo(ctx: Context) -> None:
    match, head = ctx.current()
    if head.undo_to is None:
        raise Refusal("nothing-to-undo", "There is nothing to undo in this match.")
    state = ctx.state
    ctx.on(Undone(head.evidence, in_turn=ctx.active_turn() is not None))
    state.redo = (*state.redo, head)
    move_to(ctx, _with_names_of(ctx, match, head.undo_to))
    forget_declaration(ctx)
    state.paused, state.reports = match.has_bots, ()
    told = f"Undone: {summary(match, head)}"
    if _reveals(head):
        state.reveal_undone, told = True, f"Undone past a reveal: {summary(match, head)}"
    ctx.events.append(Event("undo", told))


def _with_names_of(ctx: Context, match: MatchInfo, step: Step) -> Step:
    """A name given late is no part of play, so it is given again after an undo."""
    for seat in match.setup.seats:
        if (name := match.name_of(seat)) != step.match.name_of(seat):
            command = {"do": "name-seat", "player": seat, "name": name}
            named = new_step(ctx, step, command, *table_rules.name_late(step, command))
            step = replace(named, undo_to=step.undo_to, evidence=step.evidence)
            ctx.steps.append(step)
    return step


def _taken_back_with(step: Step) -> list[Step]:
    """That step, and those before it that the same undo takes back."""
    floor = step.undo_to.number if step.undo_to else 0
    steps = takewhile(lambda earlier: earlier.number > floor, step.lineage())
    return [each for each in steps if each.amended or each.command["do"] != "name-seat"]


def _reveals(step: Step) -> bool:
    return any(each.revealed for each in _taken_back_with(step))


def is_own(step: Step, seat: str) -> bool:
    """Whether undoing it would take back only that seat's play, and nothing that was revealed."""
    steps = _taken_back_with(step)
    own = all((each.seat == seat or each.by_bot) and not each.amended for each in steps)
    return own and not _reveals(step)


def redo(ctx: Context) -> None:
    state = ctx.state
    if not state.redo:
        raise Refusal("nothing-to-redo", "There is nothing to redo.")
    step, state.redo = state.redo[-1], state.redo[:-1]
    if step.evidence:
        ctx.on(Redone())
    move_to(ctx, step)
    forget_declaration(ctx)
    match = ctx.current()[0]
    # A bot's step would clear what is still to be redone.
    state.paused = match.has_bots and bool(state.redo)
    if _reveals(step):
        state.reveal_undone = any(map(_reveals, state.redo))
    ctx.events.append(Event("redo", f"Redone: {summary(match, step)}"))


def forget_declaration(ctx: Context) -> None:
    """After a jump in the match, only a declaration that the game still holds is open."""
    turn = ctx.active_turn()
    ctx.on(Declared(ctx.state.now if turn and turn.declared else None))


class Abandon(BaseModel):
    model_config = ConfigDict(strict=True)

    reason: Annotated[str, Field(max_length=200)] = ""


def abandon(ctx: Context, command: Json) -> None:
    reason = parse(Abandon, command, "abandon").reason
    _, head = ctx.current()
    if not ctx.state.unfinished:
        raise Refusal("match-over", "The match is already over.")
    event = Event("abandon", reason or "The match was abandoned")
    ctx.events.append(event)
    keep(ctx, new_step(ctx, head, {"do": "abandon"}, head, [event]))
    clear_flicks(ctx)


def clear_flicks(ctx: Context) -> None:
    ctx.on(MatchEnded())
    if ctx.state.camera.returning or ctx.state.camera.pressed:
        ctx.state.camera = replace(ctx.state.camera, returning=(), pressed=None)


def summary(match: MatchInfo, step: Step) -> str:
    """What an undo of that step takes back, in words that everyone may hear."""
    step = next((each for each in _taken_back_with(step) if not each.by_bot), step)
    if step.amended:
        return "the amendment"
    if step.command["do"] == "flick" and step.ruling:
        return str(step.ruling["text"])
    if step.parent is None:
        return "the start"
    log, earlier = ([line for line in s.log if line != REVEAL_UNDONE] for s in (step, step.parent))
    if log and log != earlier[-len(log) :] and step.command["do"] != "end-turn":
        return next((line for line in log if line not in earlier), log[-1])
    if any(prompt.secret for prompt in match.game.prompts(step.parent.game_state)):
        return "a secret choice"
    return name_of(step.command)


def name_of(command: Json) -> str:
    words = [value for value in command.values() if isinstance(value, str)]
    return " ".join(words).replace("-", " ")


def move_to(ctx: Context, step: Step) -> None:
    state = ctx.state
    state.match, state.head, state.amendment = step.match, step, None
    if state.request:
        ctx.events.append(Event("request", "Play went on, so the request has lapsed."))
        state.request = None
    ctx.on(MatchMoved())
    state.paused = state.correcting = state.idle = False
    state.put_back = None
