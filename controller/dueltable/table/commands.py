"""Carries out one command, whether it came over the bus or from a button."""

from collections.abc import Callable
from dataclasses import replace

from pydantic import BaseModel, ConfigDict

from dueltable.messages.errors import Refusal, nearest, quote
from dueltable.messages.validation import parse
from dueltable.messages.wire import Json
from dueltable.referee.calibration import Calibration
from dueltable.table import (
    amending,
    bots,
    judging,
    listening,
    naming,
    offering,
    phones,
    prompting,
    seating,
    starting,
    terrain,
    timeline,
    watching,
)
from dueltable.table.state import OpenPrompt
from dueltable.table.work import Work

_ENVELOPE = ("id", "match", "if_seq", "prompt", "seat")


class Envelope(BaseModel):
    model_config = ConfigDict(strict=True)

    do: str
    match: str | None = None
    if_seq: int | None = None
    prompt: int | None = None
    seat: str | None = None


class Calibrate(BaseModel):
    rates: Calibration
    merge: bool = False


def obey(work: Work, message: Json) -> None:
    """Raises Refusal, after which the work must be thrown away."""
    state, envelope = work.state, parse(Envelope, message, "command")
    command = {key: value for key, value in message.items() if key not in _ENVELOPE}
    if envelope.match is not None and envelope.match != (state.match and state.match.id):
        raise Refusal("stale", f"Match {quote(envelope.match)} is not the one on the table.")
    if envelope.if_seq not in (None, state.seq):
        raise Refusal(
            "stale", f"The table has moved on: seq is {state.seq}, not {envelope.if_seq}."
        )
    if envelope.prompt is not None:
        prompt = next((p for p in state.prompts if p.id == envelope.prompt), None)
        if envelope.seat is not None and not _may_answer(
            work, envelope.seat, envelope.prompt, prompt
        ):
            raise Refusal("not-your-seat", f"That prompt is not for seat {quote(envelope.seat)}.")
        if prompt is None:
            raise Refusal("prompt-closed", f"Prompt {envelope.prompt} is not open.")
        for choice in prompt.shown["choices"]:
            if choice["command"] == command:
                pick(work, prompt, choice["command"])
                return
    if envelope.seat is None:
        _carry_out(work, command)
    elif envelope.do == "back":
        _leave_own_choice(work, envelope.seat)
    elif envelope.do in _TABLE_COMMANDS or envelope.do == "adjust":
        raise Refusal("not-your-seat", f"Only the operator may send {quote(envelope.do)}.")
    else:
        _carry_out(work, command | {"seat": envelope.seat})


def _may_answer(work: Work, seat: str, prompt_id: int, prompt: OpenPrompt | None) -> bool:
    """Another seat is not even told whether a secret prompt is still open."""
    if owner := prompting.owner_of(prompt_id):
        return seat == owner
    if prompt is None or prompt.shown["seat"] == seat:
        return True
    return prompt.anyone and seat in work.current()[0].setup.seats


def pick(work: Work, prompt: OpenPrompt, command: Json) -> None:
    state, verb = work.state, command["do"]
    work.answered.add(prompt.id)
    if verb == "choose":
        prompting.turn_page(work, prompt.key, command["button"])
        return
    if verb != "back":
        state.paths = {key: path for key, path in state.paths.items() if key != prompt.key}
    if verb == "declare" and (work.scene() or (state.tier == "camera" and work.flick_game())):
        listening.declare(work, command["kind"])
    elif verb == "end-turn" and work.scene():
        listening.finish(work)
    else:
        _carry_out(work, command)


def _carry_out(work: Work, command: Json) -> None:
    state, verb = work.state, command["do"]
    if state.amendment and verb not in ("refit", "back", "undo", "abandon", "phones"):
        raise Refusal("question-open", "An amendment is waiting for an answer. Give that first.")
    if verb in _TABLE_COMMANDS:
        _TABLE_COMMANDS[verb](work, command)
        return
    if state.waiting and verb == "flick":
        judging.answer(work, command)
        return
    leaves_the_disc = verb == "end-turn" or (verb == "activate" and work.scene() is not None)
    if state.waiting and (leaves_the_disc or verb == "declare"):
        raise Refusal("question-open", "The referee is asking about a flick. Answer that first.")
    if leaves_the_disc and state.window.knocks and work.scene():
        raise Refusal("flick-open", "A flick is still being heard. Try again when it is judged.")
    try:
        timeline.play(work, command)
    except Refusal as refusal:
        meant = nearest(verb, _TABLE_COMMANDS, cutoff=0.7)
        if meant and refusal.code in ("unknown-command", "no-match"):
            message = f'There is no command {quote(verb)}. Did you mean "{meant}"?'
            raise Refusal("unknown-command", message) from None
        raise
    if verb == "flick" or work.scene() is None:
        state.window = replace(state.window.emptied(), declared_at=None)


def go_back(work: Work, key: str | None, *, all_the_way: bool = False) -> None:
    """Leave a half-made choice, or open or leave the corrections."""
    state = work.state
    if all_the_way:
        state.paths, state.correcting = {}, False
    elif key is not None and (path := state.paths.get(key)):
        state.paths = {**state.paths, key: replace(path, buttons=path.buttons[:-1])}
    elif state.amendment:
        state.amendment = None
    elif state.terrain.tapped is not None:
        state.terrain = replace(state.terrain, tapped=None)
    elif state.match:
        state.correcting = not state.correcting


def _back(work: Work, command: Json) -> None:
    prompt = seating.shared_prompt(work.state)
    go_back(work, prompt.key if prompt else None, all_the_way=command.get("all") is True)


def _leave_own_choice(work: Work, seat: str) -> None:
    for prompt in work.state.prompts:
        if prompt.key in work.state.paths and _may_answer(work, seat, prompt.id, prompt):
            go_back(work, prompt.key)
            return
    raise Refusal("not-your-seat", f"Seat {quote(seat)} has no half-made choice to leave.")


def undo(work: Work) -> None:
    if work.state.amendment:
        work.state.amendment, work.state.correcting = None, False
    else:
        timeline.undo(work)
    work.state.paths = {}


def _settle(work: Work, command: Json) -> None:
    scene = work.scene()
    if not (scene and (scene.declared or listening.is_open(work))):
        raise Refusal("no-flick", "No flick is open.")
    if not watching.puts_off(work, None):
        listening.close(work, "press")


def _answering(answer: Callable[[Work], None]) -> Callable[[Work, Json], None]:
    def obey_if_asked(work: Work, command: Json) -> None:
        if not work.state.waiting:
            raise Refusal("no-question", "The referee is not asking about a flick.")
        answer(work)

    return obey_if_asked


def _call_time(work: Work, command: Json) -> None:
    """It comes from a clock, so it must not interrupt a correction."""
    state = work.state
    interrupted = state.correcting, state.paused
    timeline.play(work, {"do": "time"})
    state.correcting, state.paused = interrupted


def _tally_mode(work: Work, command: Json) -> None:
    if not isinstance(command.get("on"), bool):
        raise Refusal("bad-command", 'tally-mode: "on" should be true or false.')
    state = work.state
    state.tally_chosen, state.correcting = command["on"], False
    state.window = replace(state.window.emptied(), declared_at=None)


def _calibrate(work: Work, command: Json) -> None:
    given, earlier = parse(Calibrate, command, "calibrate"), work.state.calibration
    work.state.calibration = given.rates.over(earlier) if given.merge else given.rates
    work.state.misses, work.state.dead = {}, ()


def _choose(work: Work, command: Json) -> None:
    raise Refusal("bad-command", '"choose" must be sent exactly as an open prompt offers it.')


_TABLE_COMMANDS: dict[str, Callable[[Work, Json], None]] = {
    "start": starting.start,
    "name-seat": naming.name_seat,
    "phones": phones.set_phones,
    "use-shared-panel": phones.use_shared_panel,
    "offer": offering.offer,
    "withdraw": offering.withdraw,
    "time": _call_time,
    "undo": lambda work, _: undo(work),
    "redo": lambda work, _: timeline.redo(work),
    "resume": lambda work, _: bots.resume(work),
    "abandon": lambda work, _: timeline.abandon(work),
    "amend": amending.amend,
    "refit": amending.refit,
    "back": _back,
    "choose": _choose,
    "settle": _settle,
    "dismiss": _answering(judging.dismiss),
    "next-player": _answering(judging.pass_to_next_player),
    "tally-mode": _tally_mode,
    "tap-terrain": terrain.begin_tapping,
    "terrain": terrain.set_terrain,
    "calibrate": _calibrate,
}
TABLE_VERBS = tuple(_TABLE_COMMANDS)
