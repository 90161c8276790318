"""Carries out one command, whether it came over the bus or from a button."""

from collections.abc import Callable
from dataclasses import replace

from pydantic import BaseModel, ConfigDict

from dueltable.errors import Refusal, nearest, quote
from dueltable.games.protocol import Event
from dueltable.messages.wire import Json
from dueltable.referee.calibration.rates import Calibration
from dueltable.referee.evidence import Press
from dueltable.table import lessons
from dueltable.table.context import Context
from dueltable.table.flick_machine import Declared, Emptied, PressesUndone
from dueltable.table.flicks import amendments, declarations, entries, naming, rulings, terrain
from dueltable.table.flicks.live_map import replay_flick
from dueltable.table.inputs import tiles
from dueltable.table.match import bots, name_changes, shelf, start, timeline
from dueltable.table.pages import NUMBERS
from dueltable.table.prompts import (
    lobby,
    offers,
    open_prompts,
    phones,
    players,
    seat_names,
    seating,
    table_menu,
)
from dueltable.table.prompts.flick_prompts import flicking
from dueltable.table.state import FLICK_PROMPT, OpenPrompt, Request
from dueltable.validation import parse

_LEAVE_AN_ENTRY_OPEN = (
    *("hit", "touch", "back", "undo", "amend", "settle"),
    *("phones", "calibrate", "agree", "refuse", "replay-flick"),
)
_LEAVE_AN_AMENDMENT_OPEN = (
    *("refit", "back", "undo", "abandon"),
    *("phones", "agree", "refuse", "replay-flick"),
)
_OF_THE_MENU = ("table-menu", "volume", "speech", "lessons", "shut-down")


class OfADisc(BaseModel):
    model_config = ConfigDict(strict=True)

    disc: str


class Calibrate(BaseModel):
    rates: Calibration
    merge: bool = False


def pick(ctx: Context, prompt: OpenPrompt, command: Json) -> None:
    state, verb = ctx.state, command["do"]
    ctx.answered.add(prompt.id)
    if verb == "choose":
        for button in (*[str(NUMBERS)] * command.get("page", 0), command["button"]):
            open_prompts.turn_page(ctx, prompt.key, button)
        return
    if verb != "back":
        state.paths = {key: path for key, path in state.paths.items() if key != prompt.key}
    in_a_turn = state.flicks.entry or ctx.active_turn()
    if verb == "report":
        state.correcting = False
        entries.press(ctx, Press(ctx.pressed_by, facts=command["facts"]))
    elif verb == "declare" and (in_a_turn or (ctx.source.sees_pieces and ctx.flick_game())):
        declarations.declare(ctx, command["kind"])
    elif verb == "end-turn" and in_a_turn:
        declarations.finish(ctx)
    elif verb == "effect" or (verb in ("activate", "use") and state.flicks.entry):
        _after_the_open_flick(ctx, command)
    else:
        carry_out(ctx, command)
    if verb == "start" and prompt.page.follow_up:
        lobby.remember(state, command)


def _after_the_open_flick(ctx: Context, command: Json) -> None:
    """If that flick needs a question, the question comes first, as it does after OK."""
    state = ctx.state
    entries.close(ctx)
    if command["do"] == "effect" and state.flicks.window.knocks and ctx.active_turn():
        ctx.source.close(ctx, "press")
    state.correcting = False
    if _must_wait_for_a_ruling(ctx, command["do"]):
        ctx.notice("A flick needs its ruling first. Then choose that again.")
    elif state.unfinished:
        carry_out(ctx, command)


def carry_out(ctx: Context, command: Json) -> None:
    state, verb = ctx.state, command["do"]
    if state.amendment and verb not in _LEAVE_AN_AMENDMENT_OPEN:
        raise Refusal("question-open", "An amendment is waiting for an answer. Give that first.")
    if verb not in (*_LEAVE_AN_ENTRY_OPEN, *_OF_THE_MENU):
        entries.close(ctx)
    if verb in _TABLE_COMMANDS:
        _TABLE_COMMANDS[verb](ctx, command)
        return
    if state.flicks.pending and verb == "flick":
        rulings.answer(ctx, command)
        return
    if _must_wait_for_a_ruling(ctx, verb):
        raise Refusal(*timeline.QUESTION_OPEN)
    if _leaves_the_disc(ctx, verb) and state.flicks.window.knocks and ctx.active_turn():
        raise Refusal(*timeline.FLICK_OPEN)
    try:
        timeline.play(ctx, command)
    except Refusal as refusal:
        meant = nearest(verb, TABLE_VERBS, cutoff=0.7)
        if meant not in (None, verb) and refusal.code in ("unknown-command", "no-match"):
            message = f'There is no command {quote(verb)}. Did you mean "{meant}"?'
            raise Refusal("unknown-command", message) from None
        raise
    if verb == "concede" and ctx.active_turn() is None:
        timeline.clear_flicks(ctx)
    elif verb == "flick" or ctx.active_turn() is None:
        _discard_flick(ctx)


def _leaves_the_disc(ctx: Context, verb: str) -> bool:
    """An effect may give another disc a flick."""
    return verb in ("end-turn", "effect") or (verb == "activate" and ctx.active_turn() is not None)


def _must_wait_for_a_ruling(ctx: Context, verb: str) -> bool:
    flicks = ctx.state.flicks
    if verb == "use":
        return flicks.has_unplayed_presses
    return bool(flicks.pending) and (verb == "declare" or _leaves_the_disc(ctx, verb))


def _discard_flick(ctx: Context) -> None:
    ctx.on(Emptied(), Declared(None, ctx.state.flicks.window.ahead))


def go_back(ctx: Context, key: str | None, *, all_the_way: bool = False) -> None:
    """Leave a half-made choice, or open or leave the corrections."""
    state = ctx.state
    if all_the_way:
        state.paths, state.correcting, state.players_menu = {}, False, None
        table_menu.close(state)
    elif state.menu.page:
        table_menu.go_back(state)
    elif key is not None and (path := state.paths.get(key)):
        state.paths = {**state.paths, key: replace(path, buttons=path.buttons[:-1])}
    elif state.players_menu:
        players.go_back(state)
    elif state.amendment:
        state.amendment = None
    elif state.terrain.tapped is not None:
        state.terrain = replace(state.terrain, tapped=None)
    elif state.match:
        state.correcting = not state.correcting


def _back(ctx: Context, command: Json) -> None:
    prompt = seating.shared_prompt(ctx.state)
    go_back(ctx, prompt.key if prompt else None, all_the_way=command.get("all") is True)


def undo(ctx: Context) -> None:
    if ctx.state.amendment:
        ctx.state.amendment, ctx.state.correcting = None, False
    elif ctx.state.flicks.has_unplayed_presses:
        ctx.on(PressesUndone())
        ctx.events.append(Event("undo", "Undone: the last presses"))
        ctx.state.correcting = False
    else:
        timeline.undo(ctx)
    ctx.state.paths = {}


def _answered_request(ctx: Context) -> Request:
    if (request := ctx.state.request) is None:
        raise Refusal("no-question", "Nobody is asking for a correction.")
    ctx.state.request = None
    return request


def _agree(ctx: Context, command: Json) -> None:
    request = _answered_request(ctx)
    if ctx.seat == request.seat:
        raise Refusal("not-your-seat", "Another player must agree to that.")
    ctx.seat = None  # It is now everyone's step, which no seat may undo alone.
    carry_out(ctx, request.command)


def _refuse(ctx: Context, command: Json) -> None:
    request = _answered_request(ctx)
    fate = "withdrawn" if ctx.seat == request.seat else "refused"
    name = ctx.current()[0].name_of(request.seat)
    ctx.events.append(Event("request", f"{name}'s request was {fate}."))


def _hit(ctx: Context, command: Json) -> None:
    entries.press(ctx, Press(ctx.pressed_by, parse(OfADisc, command, "hit").disc))
    ctx.state.correcting = False


def touch(ctx: Context, command: Json) -> None:
    state, disc = ctx.state, parse(OfADisc, command, "touch").disc
    prompt = seating.shared_prompt(state)
    place = state.places.get(prompt.key) if prompt else None
    on_a_page = place is not None and (place.buttons or state.correcting)
    way = tiles.way_to(disc, place.page) if place and (on_a_page or not flicking(ctx)) else None
    if prompt is None or way is None:
        if state.correcting or not flicking(ctx):
            raise Refusal("not-offered", f"{quote(disc)} cannot be chosen now.")
        state.paths = {key: path for key, path in state.paths.items() if key != FLICK_PROMPT}
        _hit(ctx, command)
    elif "seat" in command and not open_prompts.may_answer(ctx, command["seat"], prompt.id, prompt):
        raise Refusal("not-your-seat", f"That prompt is not for seat {quote(command['seat'])}.")
    elif isinstance(way[1].then, dict):
        pick(ctx, prompt, way[1].then)
    else:
        for button in way[0]:
            pick(ctx, prompt, {"do": "choose", "button": button})


def _next_player(ctx: Context, command: Json) -> None:
    disc = parse(OfADisc, command, "next-player").disc if "disc" in command else None
    _answering(lambda ctx: rulings.pass_to_next_player(ctx, disc))(ctx, command)


def _settle(ctx: Context, command: Json) -> None:
    if ctx.state.flicks.entry:
        entries.close(ctx)
        return
    turn = ctx.active_turn()
    if not (turn and (turn.declared or declarations.is_open(ctx))):
        raise Refusal("no-flick", "No flick is open.")
    if not ctx.source.defers(ctx, None):
        ctx.source.close(ctx, "press")


def _answering(answer: Callable[[Context], None]) -> Callable[[Context, Json], None]:
    def obey_if_asked(ctx: Context, command: Json) -> None:
        if not ctx.state.flicks.pending:
            raise Refusal("no-question", "The referee is not asking about a flick.")
        answer(ctx)

    return obey_if_asked


def _call_time(ctx: Context, command: Json) -> None:
    """From a clock, it must not interrupt a correction."""
    state = ctx.state
    interrupted = state.correcting and not ctx.answered, state.paused
    timeline.play(ctx, {"do": "time"})
    state.correcting, state.paused = interrupted


def _tally_mode(ctx: Context, command: Json) -> None:
    if not isinstance(command.get("on"), bool):
        raise Refusal("bad-command", 'tally-mode: "on" should be true or false.')
    state = ctx.state
    state.tally_chosen, state.correcting = command["on"], False
    _discard_flick(ctx)


def _calibrate(ctx: Context, command: Json) -> None:
    given, earlier = parse(Calibrate, command, "calibrate"), ctx.state.calibration
    ctx.state.calibration = given.rates.over(earlier) if given.merge else given.rates
    ctx.state.misses, ctx.state.dead = {}, ()


def _only_as_offered(ctx: Context, command: Json) -> None:
    verb = quote(command["do"])
    raise Refusal("bad-command", f"{verb} must be sent exactly as an open prompt offers it.")


_TABLE_COMMANDS: dict[str, Callable[[Context, Json], None]] = {
    "start": start.start_match,
    "name-seat": seat_names.name_seat,
    "players": players.open_menu,
    "type": players.type_text,
    "rename-player": name_changes.rename,
    "merge-players": name_changes.merge,
    "forget-player": name_changes.forget,
    "shelve": shelf.shelve,
    "unshelve": shelf.unshelve,
    "pieces-back": shelf.pieces_back,
    "phones": phones.set_phones,
    "use-shared-panel": phones.use_shared_panel,
    "offer": offers.offer,
    "withdraw": offers.withdraw,
    "time": _call_time,
    "undo": lambda ctx, _: undo(ctx),
    "redo": lambda ctx, _: timeline.redo(ctx),
    "resume": lambda ctx, _: bots.resume(ctx),
    "abandon": timeline.abandon,
    "agree": _agree,
    "refuse": _refuse,
    "amend": amendments.amend,
    "refit": amendments.refit,
    "back": _back,
    "choose": _only_as_offered,
    "report": _only_as_offered,
    "hit": _hit,
    "touch": touch,
    "rule-again": lambda ctx, _: declarations.rule_again(ctx),
    "settle": _settle,
    "dismiss": _answering(rulings.dismiss),
    "next-player": _next_player,
    "tally-mode": _tally_mode,
    "tap-terrain": terrain.begin_tapping,
    "terrain": terrain.set_terrain,
    "name-piece": naming.name_piece,
    "forget-pieces": naming.forget_pieces,
    "replay-flick": replay_flick,
    "calibrate": _calibrate,
    "table-menu": table_menu.open_menu,
    "volume": table_menu.set_volume,
    "speech": table_menu.set_speech,
    "lessons": lessons.switch,
    "shut-down": table_menu.shut_down,
}
TABLE_VERBS = (*_TABLE_COMMANDS, "concede", "corrections")
