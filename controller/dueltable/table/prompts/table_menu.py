"""The Table menu. It only records what is wanted: `services/appliance.py` acts on that."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from dueltable.errors import Refusal
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.state import FULL_VOLUME
from dueltable.messages.wire import Json
from dueltable.table.config import TableConfig
from dueltable.table.context import Context
from dueltable.table.state import MenuPage, TableMenu, TableState
from dueltable.validation import parse

KEY = "table-menu"
CONFIRM_GUARD_SECONDS = 0.5
"""A press this soon after the question is a slip of the same hand."""
_VOLUME_STEP = 20
_WHEN_TO_UNPLUG = "Unplug only when the screen has been dark for 10 seconds"


class OpenMenu(BaseModel):
    model_config = ConfigDict(strict=True)

    page: Literal["main", "address", "doctor", "confirm"] | None = "main"


class Volume(BaseModel):
    model_config = ConfigDict(strict=True)

    percent: Annotated[int, Field(ge=0, le=FULL_VOLUME)]


class Speech(BaseModel):
    model_config = ConfigDict(strict=True)

    on: bool


@dataclass(frozen=True, slots=True)
class MenuAnswer:
    """What the service found for a page. For `closing`, that the computer stayed on."""

    page: MenuPage
    text: str
    detail: str = ""


def menu_choice(config: TableConfig, key: Literal["move", "attack"]) -> list[Choice]:
    return [Choice("Table", _to("main"), key)] if config.shutdown else []


def menu_prompt(ctx: Context) -> Prompt:
    state, menu = ctx.state, ctx.state.menu
    powers_off = ctx.config.shutdown == "power-off"
    if menu.page == "closing":
        if powers_off:
            return Prompt(None, _WHEN_TO_UNPLUG, [], "Everything is saved. Shutting down")
        return Prompt(None, "Duel Table is stopping", [], "Everything is saved")
    verb = "Shut down" if powers_off else "Stop Duel Table"
    if menu.page == "confirm":
        # The button that led here leads back, and so does its place on a touch screen.
        choices = [Choice(verb, {"do": "shut-down"}, 1), Choice("Not now", _to("main"), 6)]
        kept = "The match goes on at the next start" if state.unfinished else "Everything is saved"
        return Prompt(
            None, f"{verb}?", choices, kept + ". The computer stays on" * (not powers_off)
        )
    if menu.page != "main":
        text, detail = menu.answer or ("Checking…", "")
        return Prompt(None, text, [Choice("Done", _to("main"), "ok")], detail)
    speech = "Turn speech off" if state.speech else "Turn speech on"
    quieter, louder = state.volume - _VOLUME_STEP, state.volume + _VOLUME_STEP
    choices = [
        Choice("Quieter", {"do": "volume", "percent": max(quieter, 0)}, 1),
        Choice("Louder", {"do": "volume", "percent": min(louder, FULL_VOLUME)}, 2),
        Choice("Address", _to("address"), 3),
        Choice("Check the table", _to("doctor"), 4),
        Choice(speech, {"do": "speech", "on": not state.speech}, 5),
        Choice(verb, _to("confirm"), 6),
        Choice("Done", _to(None), "ok"),
    ]
    return Prompt(None, "Table", choices, f"Volume {state.volume}%")


def _to(page: MenuPage | None) -> Json:
    return {"do": "table-menu", "page": page}


def open_menu(ctx: Context, command: Json) -> None:
    state, page = ctx.state, parse(OpenMenu, command, "table-menu").page
    if not ctx.config.shutdown:
        raise Refusal("not-offered", "A simulated table has no Table menu.")
    if ctx.pressed_at is None:
        # From afar, it could put the last question under a finger that was on its way.
        raise Refusal("not-allowed", "The Table menu is used at the table's own panel.")
    state.menu = TableMenu(page, state.now, opened_by=ctx.pressed_by)
    # As behind BACK, the bots wait and no hand is shown.
    state.correcting = page is not None and state.unfinished


def go_back(state: TableState) -> None:
    state.menu = TableMenu(None if state.menu.page == "main" else "main", state.now)


def set_volume(ctx: Context, command: Json) -> None:
    ctx.state.volume = parse(Volume, command, "volume").percent
    ctx.notice(f"Volume {ctx.state.volume}%")  # A notice is sounded, so the new level is heard.


def set_speech(ctx: Context, command: Json) -> None:
    ctx.state.speech = parse(Speech, command, "speech").on
    ctx.notice("Speech on" if ctx.state.speech else "Speech off")


def shut_down(ctx: Context, command: Json) -> None:
    """Never by a command, since the phones' server may send those."""
    menu, pressed_at = ctx.state.menu, ctx.pressed_at
    if pressed_at is None or menu.page != "confirm":
        raise Refusal("not-allowed", "A table is shut down from the Table menu, at its own panel.")
    if ctx.config.panel_seats[ctx.pressed_by] and ctx.pressed_by != menu.opened_by:
        # That player may not have seen the question, and means their disc.
        raise Refusal("not-allowed", "Confirm at the panel that asked to shut down.")
    if pressed_at - menu.since < CONFIRM_GUARD_SECONDS:
        ctx.notice("That was too quick to count. Press it again if you mean it.")
    else:
        ctx.state.menu = TableMenu("closing", ctx.state.now)


def take_answer(ctx: Context, answer: MenuAnswer) -> None:
    state = ctx.state
    if state.menu.page == answer.page:
        page = "failed" if answer.page == "closing" else answer.page
        state.menu = replace(state.menu, page=page, answer=(answer.text, answer.detail))


def close(state: TableState) -> None:
    if state.menu.page:
        state.menu, state.correcting = TableMenu(), False


def close_if_play_went_on(state: TableState, before: TableState) -> None:
    moved = state.head is not before.head or (state.unfinished and not state.correcting)
    if moved and not state.closing:
        close(state)
