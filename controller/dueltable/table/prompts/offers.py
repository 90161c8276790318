"""A match that someone else has set up, and that the players start by pressing OK."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from dueltable.errors import Refusal
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json
from dueltable.table.config import TableConfig
from dueltable.table.context import Context
from dueltable.table.match.start import start_match, title_of
from dueltable.table.prompts.lobby import lobby
from dueltable.table.prompts.table_menu import menu_choice
from dueltable.table.state import TableState
from dueltable.validation import parse


class OfferCommand(BaseModel):
    model_config = ConfigDict(strict=True)

    start: Json
    label: Annotated[str, Field(max_length=200)] = ""


def offer(ctx: Context, command: Json) -> None:
    """It is tried on a copy first, so that OK cannot be refused."""
    given = parse(OfferCommand, command, "offer")
    if given.start.get("seed") is not None:
        raise Refusal("bad-command", 'offer: everyone sees an offer, so it may not hold a "seed".')
    keys = given.start.keys() - {"do", "id", "match", "if_seq", "prompt", "seat"}
    start = {"do": "start"} | {key: given.start[key] for key in sorted(keys)}
    trial = Context(ctx.config, ctx.state.copy(), ctx.sources)
    start_match(trial, start)
    match = trial.current()[0]
    seated = zip(match.setup.seats, match.setup.players, strict=True)
    ctx.state.offer = {
        "label": given.label,
        "title": title_of(match),
        "players": [{"seat": seat, "name": player.name} for seat, player in seated],
        "ref": match.setup.ref,
        "start": start,
    }


def withdraw(ctx: Context, command: Json) -> None:
    if ctx.state.offer is None:
        raise Refusal("no-offer", "No match is on offer.")
    ctx.state.offer = None


def between_matches(state: TableState, config: TableConfig) -> Prompt:
    if (offered := state.offer) is None:
        return _own_choice(state, config)
    names = " v ".join(player["name"] for player in offered["players"])
    choices = [
        Choice("Start", offered["start"], "ok"),
        Choice("Play something else", partial(_own_choice, state, config), "move"),
    ]
    detail = ", ".join(filter(None, (offered["label"], offered["title"])))
    return Prompt(None, f"Next: {names}", choices, detail)


def _own_choice(state: TableState, config: TableConfig) -> Prompt:
    prompt = lobby(state, config)
    return replace(prompt, choices=[*prompt.choices, *menu_choice(config, "move")])
