"""The menu behind the back button, each seat's own menu, and a seat's request to the others."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from dueltable.games.flicking import FlickGame, as_flick_game
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json
from dueltable.table.context import Context
from dueltable.table.flicks.amendments import recent_flicks
from dueltable.table.flicks.live_map import replay_choices
from dueltable.table.flicks.naming import mix_up_choices
from dueltable.table.flicks.terrain import terrain_choices
from dueltable.table.match import concessions, timeline
from dueltable.table.prompts import players
from dueltable.table.prompts.flick_prompts import flicking
from dueltable.table.prompts.help_pages import help_choice
from dueltable.table.prompts.phones import shared_panel_choices
from dueltable.table.prompts.table_menu import menu_choice
from dueltable.table.state import SEAT_MENU, Request, Step

CLOSE = {"do": "back", "all": True}


def corrections_prompt(ctx: Context) -> Prompt:
    match, head = ctx.current()
    state, flick_game = ctx.state, as_flick_game(match.game)
    choices: list[Choice] = []
    rarer = replay_choices(ctx)
    if not head.abandoned:
        if flick_game and recent_flicks(head):
            choices.append(Choice("Amend a flick", partial(_which_flick, flick_game, head), 1))
        own = match.game.corrections(head.game_state)
        choices += [adjust._replace(key=2) for adjust in own[:1]]
        choices += [choice for choice in own[1:] if choice.key == "move"]
        rarer += [choice for choice in own[1:] if choice.key != "move"]
    if state.unfinished:
        choices.append(Choice("Abandon the match", _confirm_abandon, 3))
    if head.undo_to:
        choices.append(Choice("Undo", {"do": "undo"}, 4))
    if state.redo:
        choices.append(Choice("Redo", {"do": "redo"}, 5))
    if ctx.flick_game() and (ctx.config.piezos or ctx.config.camera):
        label = "Use the sensors again" if state.tally_chosen else "Tally by hand"
        rarer.append(Choice(label, {"do": "tally-mode", "on": not state.tally_chosen}))
        rarer += terrain_choices(ctx) + mix_up_choices(ctx)
    rarer += shared_panel_choices(ctx)
    if state.unfinished:
        rarer.append(Choice("A player concedes", partial(_who_concedes, head)))
    if state.unfinished:
        rarer.append(Choice("Shelve the match", {"do": "shelve"}, None, "Go on with it later"))
    if state.unfinished and head.last_round is None:
        rarer.append(Choice("Call time", {"do": "time"}, None, "It ends with this round of turns"))
    if players.guest_seats(state):
        rarer.append(Choice("Name the players", players.OPEN))
    if state.unfinished and state.redo:
        rarer += help_choice(match, state.teaching)
    elif state.unfinished:
        choices += [each._replace(key=5) for each in help_choice(match, state.teaching)]
    rarer += menu_choice(ctx.config, "move")
    if rarer:
        choices.append(Choice("More", partial(Prompt, None, "More corrections", rarer), 6))
    if now := flicking(ctx):
        choices += [other._replace(key="attack") for other in now.choices.others[:1]]
    choices.append(Choice("Back to the match", {"do": "back"}, "ok"))
    detail = f"Undo takes back: {timeline.summary(match, head)}" if head.undo_to else ""
    return Prompt(None, "Corrections", choices, detail)


def seat_menus(ctx: Context) -> dict[str, Prompt]:
    """A request comes first, since the match waits for it."""
    seats = ctx.state.correcting_seats
    if ctx.state.request or not (seats and ctx.state.unfinished):
        return {}
    return {SEAT_MENU + seat: _seat_menu(ctx, seat) for seat in seats}


def _seat_menu(ctx: Context, seat: str) -> Prompt:
    match, head = ctx.current()
    flick_game = as_flick_game(match.game)
    choices = [choice._replace(key=None) for choice in match.game.corrections(head.game_state)]
    if flick_game and recent_flicks(head):
        choices.insert(0, Choice("Amend a flick", partial(_which_flick, flick_game, head)))
    if ctx.state.redo:
        choices.append(Choice("Redo", {"do": "redo"}))
    if seat in concessions.sides_in_play(head):
        choices.append(Choice("Concede", partial(_confirm_concession, head, seat)))
    choices += [Choice("Abandon the match", _confirm_abandon), Choice("Close", CLOSE, "ok")]
    detail = "Another player must agree to each, except conceding" * (len(match.people) > 1)
    return Prompt(seat, "Corrections", choices, detail, optional=True, aside=True)


def request_prompts(ctx: Context, request: Request) -> dict[str, Prompt]:
    """The match waits, so that nobody agrees to something that has since changed."""
    choices = [Choice("Agree", {"do": "agree"}), Choice("Refuse", {"do": "refuse"})]
    others = (seat for seat in ctx.current()[0].people if seat != request.seat)
    return {seat: Prompt(seat, request.text, choices, request.detail, "ruling") for seat in others}


def _who_concedes(head: Step) -> Prompt:
    choices = [
        Choice(head.match.name_of(seat), partial(_confirm_concession, head, seat))
        for seat in concessions.sides_in_play(head)
    ]
    return Prompt(None, "Who concedes?", choices)


def _confirm_concession(head: Step, seat: str) -> Prompt:
    concede = Choice("Concede the match", {"do": "concede", "player": seat})
    choices = [Choice("Keep playing", CLOSE, "ok"), concede]
    return Prompt(None, f"Does {head.match.name_of(seat)} concede?", choices, "It counts as a loss")


def _confirm_abandon() -> Prompt:
    choices = [Choice("Keep playing", CLOSE, "ok"), Choice("Abandon it", {"do": "abandon"})]
    return Prompt(None, "Abandon this match?", choices, "It stays in the history, with no winner")


def _which_flick(game: FlickGame[Any], head: Step) -> Prompt:
    choices = [
        Choice((step.ruling or {})["text"], partial(_as_it_was, game, step, back))
        for back, step in enumerate(recent_flicks(head), 1)
    ]
    return Prompt(None, "Amend which flick?", choices, "1 is the latest")


def _as_it_was(game: FlickGame[Any], step: Step, back: int) -> Prompt:
    assert step.parent is not None
    entry = game.flick_entry(step.parent.game_state, None)
    entry = _with_commands(entry, lambda flick: flick | {"do": "amend", "flick": back})
    never = Choice("It never happened", {"do": "amend", "flick": back, "remove": True}, 6)
    if any(choice.key for choice in entry.choices):
        # Only one kind of flick was possible, so its page already holds the discs' buttons.
        return Prompt(None, "What was it?", [Choice("Enter it again", lambda: entry), never])
    return replace(entry, choices=[*entry.choices, never])


def _with_commands(prompt: Prompt, change: Callable[[Json], Json]) -> Prompt:
    """The same series of prompts, ending in changed commands."""

    def changed(choice: Choice) -> Choice:
        then = choice.then
        if isinstance(then, dict):
            return choice._replace(then=change(then))
        return choice._replace(then=lambda: _with_commands(then(), change))

    return replace(prompt, choices=[changed(choice) for choice in prompt.choices])
