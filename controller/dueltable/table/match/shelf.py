"""Setting a match aside, and going on with it later."""

import math
from functools import partial

from pydantic import BaseModel, ConfigDict

from dueltable.errors import Refusal, quote
from dueltable.games.protocol import Choice, Event, Prompt
from dueltable.games.setup import unnamed
from dueltable.messages.base import Seated
from dueltable.messages.live_map import Map, MapBlock
from dueltable.messages.state import ShelvedMatch
from dueltable.messages.wire import Json
from dueltable.table.context import Context
from dueltable.table.match import timeline
from dueltable.table.match.start import take_the_table, title_of
from dueltable.table.regulars import key_of, name_now
from dueltable.table.state import Shelved, Step, TableState
from dueltable.validation import parse

MOST_SHELVED = 10
_IN_PLACE_MM = 15


class Unshelve(BaseModel):
    model_config = ConfigDict(strict=True)

    shelved: str


def shelve(ctx: Context, command: Json) -> None:
    state, (match, head) = ctx.state, ctx.current()
    if not state.unfinished:
        raise Refusal("match-over", "The match is over, so there is nothing to shelve.")
    if state.flicks.pending or state.flicks.has_unplayed_presses:
        raise Refusal(*timeline.QUESTION_OPEN)
    # If this was chosen from the menu, the knocks were only the presses on the panel.
    if state.flicks.window.knocks and ctx.active_turn() and not ctx.answered:
        raise Refusal(*timeline.FLICK_OPEN)
    if len(state.shelved) >= MOST_SHELVED:
        advice = "Finish or abandon this match, and then do so with one of those."
        raise Refusal("shelf-full", f"{MOST_SHELVED} matches are shelved already. {advice}")
    places = state.put_back or (
        state.live_map and state.live_map.model_copy(update={"flick": None})
    )
    state.shelved = (*state.shelved, Shelved(head, places))
    state.match = state.head = state.request = state.put_back = state.peek = state.bot_due = None
    state.redo = state.correcting_seats = ()
    state.correcting = state.paused = state.idle = False
    timeline.clear_flicks(ctx)
    ctx.events.append(Event("shelve", "The match is shelved", {"shelved": match.id}))


def unshelve(ctx: Context, command: Json) -> None:
    state, wanted = ctx.state, parse(Unshelve, command, "unshelve").shelved
    found = next((each for each in state.shelved if each.head.match.id == wanted), None)
    if found is None:
        raise Refusal("not-shelved", f"No match {quote(wanted)} is shelved.")
    if state.unfinished:
        raise Refusal("match-unfinished", "A match is still being played. Shelve it first.")
    state.shelved = tuple(each for each in state.shelved if each is not found)
    take_the_table(ctx, found.head.match)
    timeline.clear_flicks(ctx)
    timeline.move_to(ctx, found.head)
    timeline.forget_declaration(ctx)
    state.redo = ()
    state.put_back = found.map if found.map and found.map.pieces else None
    ctx.events.append(Event("unshelve", "The match goes on"))


def people_now(state: TableState, head: Step) -> dict[str, str]:
    """By seat, after any renaming. One who was forgotten, or merged with a rival, is a guest."""
    match, changes = head.match, state.name_changes
    began = head.first_number if changes else 0
    names = {s: name_now(match.name_of(s), began, changes) or unnamed(s) for s in match.people}
    for seat in reversed(match.people):
        if names[seat] != match.name_of(seat):
            others = {key_of(name) for other, name in names.items() if other != seat}
            names[seat] = unnamed(seat) if key_of(names[seat]) in others else names[seat]
    return names


def described(state: TableState, shelved: Shelved) -> ShelvedMatch:
    match, names = shelved.head.match, people_now(state, shelved.head)
    players = (Seated(seat=s, name=names.get(s, match.name_of(s))) for s in match.setup.seats)
    return ShelvedMatch(match=match.id, title=title_of(match), players=tuple(players))


def shelf_choices(state: TableState) -> list[Choice]:
    if not state.shelved:
        return []
    return [Choice("Shelved matches", partial(_which_match, state), 3, "Go on with one")]


def _which_match(state: TableState) -> Prompt:
    choices = [
        Choice(
            " v ".join(player.name for player in each.players),
            {"do": "unshelve", "shelved": each.match},
            detail=each.title,
        )
        for each in (described(state, shelved) for shelved in reversed(state.shelved))
    ]
    return Prompt(None, "Go on with which match?", choices, "1 is the latest")


def put_back_prompt(ctx: Context) -> Prompt | None:
    if not (ctx.state.put_back and ctx.source.sees_pieces):
        return None
    done = Choice("They are back", {"do": "pieces-back"}, "ok")
    detail = "The rings on the map show where they lay"
    return Prompt(None, "Put the pieces back", [done], detail, anyone=True)


def pieces_back(ctx: Context, command: Json) -> None:
    if ctx.state.put_back is None:
        raise Refusal("no-question", "No pieces are waiting to be put back.")
    ctx.state.put_back = None


def all_in_place(wanted: Map, now: Map) -> bool:
    places = {piece.id: piece.at for piece in now.pieces}
    blocks = [_middle(block) for block in now.terrain]
    return all(
        piece.id in places and math.dist(places[piece.id], piece.at) < _IN_PLACE_MM
        for piece in wanted.pieces
    ) and all(
        any(math.dist(_middle(block), at) < _IN_PLACE_MM for at in blocks)
        for block in wanted.terrain
    )


def _middle(block: MapBlock) -> list[float]:
    return [(min(values) + max(values)) / 2 for values in zip(*block.corners, strict=True)]
