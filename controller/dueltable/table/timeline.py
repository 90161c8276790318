"""Steps of a match: making them, and moving back and forth among them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from dueltable.games.protocol import REVEAL, Event
from dueltable.messages.errors import Refusal
from dueltable.messages.wire import Json
from dueltable.referee.window import HeardFlick, Window
from dueltable.table import dropped_presses, time_up
from dueltable.table.state import MatchInfo, Step, TableState
from dueltable.table.work import Work

LOG_LINES = 8
REVEAL_UNDONE = "An undo went back past a reveal: what is hidden again has been seen."


def new_step(
    work: Work, parent: Step | None, command: Json, game_state: object, events: Sequence[Event]
) -> Step:
    """A step that undoes to its parent. `keep` makes it count."""
    earlier = log_of(work.state, parent) if parent else ()
    log = (*earlier, *(event.text for event in events if event.text))[-LOG_LINES:]
    ruling = parent.ruling if parent else None
    if flick := next((event for event in events if event.kind == "flick"), None):
        number = ruling["number"] + 1 if ruling else 1
        ruling = {"number": number, "text": flick.text, "reason": "", "by": "players"}
    work.state.steps_made += 1
    number, revealed = work.state.steps_made, any(event.kind == REVEAL for event in events)
    last = time_up.last_round(work.state.match, parent, command)
    return Step(
        number, parent, parent, command, game_state, log, ruling, revealed=revealed, last_round=last
    )


def log_of(state: TableState, step: Step) -> tuple[str, ...]:
    """Its log, and word of an undone reveal that no step has yet written down."""
    if state.reveal_undone and state.redo and step.log[-1:] != (REVEAL_UNDONE,):
        return (*step.log, REVEAL_UNDONE)[-LOG_LINES:]
    return step.log


def keep(work: Work, step: Step) -> None:
    """Make a new step the match's latest."""
    work.steps.append(step)
    work.state.redo, work.state.recovery = (), None
    work.state.reveal_undone &= not step.revealed
    dropped_presses.step_made(work.state)
    _move_to(work, step)


def play(
    work: Work,
    command: Json,
    heard: HeardFlick | None = None,
    ruled: Json | None = None,
    *,
    by_bot: bool = False,
) -> None:
    """Apply a game's command. `heard` is its evidence, and `ruled` says who judged and why."""
    match, head = work.current()
    if head.abandoned:
        raise Refusal("match-over", "The match was abandoned. Undo, or start another.")
    game_state, events = time_up.apply(match, head, command)
    stored = {key: value for key, value in command.items() if key != "seat"}
    step = new_step(work, head, stored, game_state, events)
    if step.ruling and ruled:
        step = replace(step, ruling=step.ruling | ruled)
    by_bot = by_bot or _sent_for_a_bot(work, command)
    if by_bot:
        step = replace(step, by_bot=True)
    if by_bot and match.people:
        step = replace(step, undo_to=head.undo_to, heard=head.heard)
    elif head.command["do"] == "declare" and command["do"] in ("declare", "flick"):
        step = replace(step, undo_to=head if head.amended else head.undo_to, heard=heard)
    elif heard:
        step = replace(step, heard=heard)
    work.events.extend(events)
    keep(work, step)
    _follow_turn(work, command)


def _follow_turn(work: Work, command: Json) -> None:
    state, verb = work.state, command["do"]
    if verb == "activate":
        began = state.now if work.pressed_at is None else work.pressed_at
        state.window = replace(
            state.window.emptied(), turn_began=began, declared_at=None, after_ok=False
        )
    elif verb == "declare" and state.tier != "panels":
        state.window = replace(state.window, declared_at=state.now)
    elif verb in ("flick", "tally") and not state.window.ahead:
        state.window = replace(state.window, declared_at=None)


def _sent_for_a_bot(work: Work, command: Json) -> bool:
    """As by a script, or by the simulator's players."""
    match, head = work.current()
    by_operator = command["do"] in ("adjust", "time")
    if not match.has_bots or by_operator or (match.bots_are_played and work.answered):
        return False
    if "seat" in command:
        return command["seat"] not in match.people
    asked = [p for p in match.game.prompts(head.game_state) if not (p.aside or p.optional)]
    return bool(asked) and all(
        p.seat and p.seat not in match.people and not p.anyone for p in asked
    )


def undo(work: Work) -> None:
    match, head = work.current()
    if head.undo_to is None:
        raise Refusal("nothing-to-undo", "There is nothing to undo in this match.")
    state = work.state
    if head.heard:
        state.waiting = (replace(head.heard, again=True), *state.waiting)
    elif work.scene() is None:
        # They were made in a turn that is now undone.
        state.waiting = ()
    else:
        state.waiting = tuple(flick for flick in state.waiting if not flick.again)
    state.redo = (*state.redo, head)
    _move_to(work, head.undo_to)
    forget_declaration(work)
    state.paused = match.has_bots
    told = f"Undone: {summary(match, head)}"
    if _reveals(head):
        state.reveal_undone, told = True, f"Undone past a reveal: {summary(match, head)}"
    work.events.append(Event("undo", told))


def _taken_back_with(step: Step) -> list[Step]:
    """That step, and those before it that the same undo takes back."""
    floor = step.undo_to.number if step.undo_to else 0
    return list(takewhile(lambda earlier: earlier.number > floor, step.lineage()))


def _reveals(step: Step) -> bool:
    return any(each.revealed for each in _taken_back_with(step))


def redo(work: Work) -> None:
    state = work.state
    if not state.redo:
        raise Refusal("nothing-to-redo", "There is nothing to redo.")
    step, state.redo = state.redo[-1], state.redo[:-1]
    if step.heard and state.waiting and state.waiting[0].again:
        state.waiting = state.waiting[1:]
    _move_to(work, step)
    forget_declaration(work)
    match = work.current()[0]
    # A bot's step would clear what is still to be redone.
    state.paused = match.has_bots and bool(state.redo)
    if _reveals(step):
        state.reveal_undone = any(map(_reveals, state.redo))
    work.events.append(Event("redo", f"Redone: {summary(match, step)}"))


def forget_declaration(work: Work) -> None:
    """After a jump in the match, only a declaration that the game still holds is open."""
    scene = work.scene()
    declared_at = work.state.now if scene and scene.declared else None
    work.state.window = replace(work.state.window, ahead=None, declared_at=declared_at)


def abandon(work: Work) -> None:
    _, head = work.current()
    if not work.state.unfinished:
        raise Refusal("match-over", "The match is already over.")
    event = Event("abandon", "The match was abandoned")
    work.events.append(event)
    keep(work, new_step(work, head, {"do": "abandon"}, head.game_state, [event]))
    clear_flicks(work)


def clear_flicks(work: Work) -> None:
    work.state.window = Window(touched_at=work.state.window.touched_at)
    work.state.waiting = ()
    if work.state.watch.returning or work.state.watch.pressed:
        work.state.watch = replace(work.state.watch, returning=(), pressed=None)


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


def _move_to(work: Work, step: Step) -> None:
    state = work.state
    state.head, state.question, state.amendment = step, None, None
    state.paused = state.correcting = False
