"""Renaming, merging and forgetting players. Stored matches stay as they are, and are read anew."""

from pydantic import BaseModel, ConfigDict

from dueltable.errors import Refusal, quote, suggest
from dueltable.games.protocol import Event
from dueltable.games.setup import Name
from dueltable.messages.wire import Json
from dueltable.table.context import Context
from dueltable.table.regulars import (
    MOST_REGULARS,
    NameChange,
    PlayersMenu,
    is_guest,
    key_of,
    listed,
)
from dueltable.table.state import TableState
from dueltable.validation import parse


class Forget(BaseModel):
    model_config = ConfigDict(strict=True)

    name: Name


class Rename(Forget):
    to: Name


class Merge(Forget):
    into: Name


def rename(ctx: Context, command: Json) -> None:
    asked = parse(Rename, command, "rename-player")
    name = _regular(ctx.state, asked.name)
    if is_guest(asked.to):
        raise Refusal("name-taken", f"{quote(asked.to)} is what the table calls a guest.")
    if any(key_of(other) == key_of(asked.to) for other in ctx.state.regulars if other != name):
        advice = "If they are one person, merge them."
        raise Refusal("name-taken", f"Another player is called {asked.to}. {advice}")
    _change(ctx, name, asked.to, f"{name} is now {asked.to}.")


def merge(ctx: Context, command: Json) -> None:
    asked = parse(Merge, command, "merge-players")
    name, into = _regular(ctx.state, asked.name), _regular(ctx.state, asked.into)
    if key_of(name) == key_of(into):
        raise Refusal("bad-command", "merge-players: those two names are already one player.")
    _change(ctx, name, into, f"{name} is now {into}.")


def forget(ctx: Context, command: Json) -> None:
    name = _regular(ctx.state, parse(Forget, command, "forget-player").name)
    _change(ctx, name, None, "That player is forgotten.")


def _regular(state: TableState, name: str) -> str:
    found = next((each for each in state.regulars if key_of(each) == key_of(name)), None)
    # A full list has dropped some who are still in the statistics.
    if found is None and (len(state.regulars) < MOST_REGULARS or is_guest(name)):
        advice = suggest(name, state.regulars) if state.regulars else ""
        raise Refusal("unknown-player", f"Nobody called {quote(name)} has played here. {advice}")
    return found or name


def _change(ctx: Context, name: str, to: str | None, told: str) -> None:
    state = ctx.state

    def now(each: str) -> str | None:
        return to if key_of(each) == key_of(name) else each

    state.name_changes = (*state.name_changes, NameChange(name, to, state.steps_made))
    state.regulars = listed(*filter(None, map(now, state.regulars)))
    seats = {new: seat for seat, each in reversed([*state.names.items()]) if (new := now(each))}
    state.names = {seat: new for new, seat in reversed(seats.items())}
    state.players_menu = state.players_menu and PlayersMenu()
    ctx.events.append(Event("players", told))
