"""The Players menu: who sits where, entering a name, and the list of regulars."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from dueltable.errors import Refusal
from dueltable.games.protocol import Choice, Prompt
from dueltable.games.setup import SEATS, Name
from dueltable.messages.wire import Json
from dueltable.table.context import Context
from dueltable.table.match.table_rules import names_are_fixed
from dueltable.table.regulars import PlayersMenu, is_guest, key_of
from dueltable.table.state import TableState
from dueltable.validation import parse

KEY = "players"
OPEN = {"do": "players"}
_LONGEST_NAME = 40
_LETTERS = ("ABCDEF", "GHIJKL", "MNOPQR", "STUVWX", "YZ-.'", "1234567890")
_SEATS_LISTED = 6
_KEEP = Choice("Keep things as they are", OPEN, "ok")


class OpenPlayers(BaseModel):
    """With a seat or a regular, it begins the entry of a name."""

    model_config = ConfigDict(strict=True)

    open: bool = True
    player: Annotated[str, Field(pattern="^[A-Z]$")] | None = None
    regular: Name | None = None


class Typed(BaseModel):
    model_config = ConfigDict(strict=True)

    text: Annotated[str, Field(max_length=_LONGEST_NAME)]


def guest_seats(state: TableState) -> list[str]:
    """Those of the match in play that may still be named."""
    match = state.match
    if match is None or not state.unfinished or match.setup.ref is not None:
        return []
    return [seat for seat in match.people if is_guest(match.name_of(seat))]


def open_menu(ctx: Context, command: Json) -> None:
    state, asked = ctx.state, parse(OpenPlayers, command, "players")
    if asked.open and state.unfinished and not guest_seats(state):
        raise names_are_fixed()
    state.players_menu = PlayersMenu(asked.player, asked.regular) if asked.open else None
    # As in the menu that BACK opens, the bots wait and no hand of cards is shown.
    state.correcting = asked.open and state.unfinished


def type_text(ctx: Context, command: Json) -> None:
    menu, text = ctx.state.players_menu, parse(Typed, command, "type").text
    if not (menu and menu.typing):
        raise Refusal("not-offered", "No name is being entered.")
    whole = (menu.text + "".join(filter(str.isprintable, text))).lstrip()
    if len(whole) > _LONGEST_NAME:
        raise Refusal("too-large", f"A name has at most {_LONGEST_NAME} characters here.")
    ctx.state.players_menu = replace(menu, text=whole)


def go_back(state: TableState, *, whole_name: bool = False) -> None:
    menu = state.players_menu
    if menu and menu.text:
        state.players_menu = replace(menu, text="" if whole_name else menu.text[:-1])
    elif menu and menu.typing:
        state.players_menu = PlayersMenu()
    else:
        state.players_menu, state.correcting = None, False


def name_was_given(state: TableState) -> None:
    """Back to the list of seats, for the next player."""
    if state.players_menu:
        state.correcting = bool(guest_seats(state))
        state.players_menu = PlayersMenu()


def close_if_play_went_on(state: TableState, before: TableState) -> None:
    offered = state.offer and state.offer is not before.offer
    if state.players_menu and (offered or (state.unfinished and not state.correcting)):
        state.players_menu = None


def menu_prompt(state: TableState, menu: PlayersMenu) -> Prompt:
    if menu.typing:
        return _entry(state, menu)
    if state.unfinished:
        seats, names = guest_seats(state), {}
    else:
        most = max(_SEATS_LISTED, len(state.match.setup.seats) if state.match else 0)
        seats, names = list(SEATS[:most]), dict(state.names)
    choices = [
        Choice(f"{seat}: {names.get(seat, 'a guest')}", partial(_who_sits, state, seat))
        for seat in seats
    ]
    if state.regulars and not state.unfinished:
        pick = partial(_which_regular, state)
        choices.append(Choice("Regulars", pick, "move", "Rename, merge or forget"))
    choices.append(Choice("Done", OPEN | {"open": False}, "ok"))
    return Prompt(None, "Who is playing?", choices, "Seats run clockwise. Guests are not rated")


def _naming(seat: str, name: str | None) -> Json:
    return {"do": "name-seat", "player": seat, "name": name}


def _who_sits(state: TableState, seat: str) -> Prompt:
    choices = [Choice(name, _naming(seat, name)) for name in state.regulars]
    choices.append(Choice("A new name", OPEN | {"player": seat}, "ok"))
    if not state.unfinished:
        choices.append(Choice("A guest", _naming(seat, None), "move"))
    return Prompt(None, f"Who has seat {seat}?", choices)


def _entry(state: TableState, menu: PlayersMenu) -> Prompt:
    text, name = menu.text, " ".join(menu.text.split())
    capital = not text or text[-1] in " -'."

    def pick_letter(letters: str) -> Prompt:
        cased = letters if capital else letters.lower()
        return Prompt(None, f"{text}_", [Choice(c, {"do": "type", "text": c}) for c in cased])

    choices = [Choice(" ".join(each), partial(pick_letter, each)) for each in _LETTERS[:-1]]
    choices.append(Choice("0 to 9", partial(pick_letter, _LETTERS[-1])))
    if name:
        choices.append(Choice("Space", {"do": "type", "text": " "}, "move"))
    if menu.seat and name:
        choices.append(Choice("Done", _naming(menu.seat, name), "ok"))
        known = (each for each in state.regulars if key_of(each).startswith(key_of(name)))
        if regular := next(known, None):
            choices.append(Choice(regular, _naming(menu.seat, regular), "attack", "A regular"))
    elif name:
        choices.append(
            Choice("Done", {"do": "rename-player", "name": menu.regular, "to": name}, "ok")
        )
    whose = f"The name for seat {menu.seat}" if menu.seat else f"The new name for {menu.regular}"
    return Prompt(None, f"{text}_", choices, f"{whose}. Type it, or pick each letter")


def _which_regular(state: TableState) -> Prompt:
    choices = [Choice(name, partial(_what_to_do, state, name)) for name in state.regulars]
    return Prompt(None, "Which regular?", choices)


def _what_to_do(state: TableState, name: str) -> Prompt:
    choices = [Choice("Rename", OPEN | {"regular": name}, 1)]
    if len(state.regulars) > 1:
        merge = partial(_merge_into, state, name)
        choices.append(Choice("Merge", merge, 2, "They have played under two names"))
    forget = Choice(f"Forget {name}", {"do": "forget-player", "name": name})
    detail = "Their matches then count as a guest's. It cannot be undone"
    confirm = partial(Prompt, None, f"Forget {name}?", [forget, _KEEP], detail)
    return Prompt(None, name, [*choices, Choice("Forget", confirm, 3)])


def _merge_into(state: TableState, name: str) -> Prompt:
    def confirm(other: str) -> Prompt:
        # On a button that no name has, so that a double tap does not merge.
        merge = Choice("Merge them", {"do": "merge-players", "name": name, "into": other}, "attack")
        detail = f"Every match of {name} then counts for {other}. It cannot be undone"
        return Prompt(None, f"Is {name} the same person as {other}?", [merge, _KEEP], detail)

    choices = [Choice(each, partial(confirm, each)) for each in state.regulars if each != name]
    return Prompt(None, f"Which name does {name} keep?", choices)
