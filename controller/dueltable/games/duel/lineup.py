"""Reads the options, the card set and the character sheets out of a `start` command."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from dueltable.errors import Refusal, quote, suggest
from dueltable.games.cards import CardError
from dueltable.games.chance import Chance
from dueltable.games.duel import cards
from dueltable.games.duel.card_set import CardSet, CharacterSheet, read_card_set
from dueltable.games.duel.hexes import COMPASS, Position
from dueltable.games.duel.state import SEATS, Fighter, Lineup, Match
from dueltable.games.setup import PlayerSetup, Setup
from dueltable.validation import parse, refuse_typos, refuse_unknown_options


class Options(BaseModel):
    model_config = ConfigDict(strict=True)

    radius: Annotated[int, Field(ge=1, le=10)] = 4
    dice: Literal["table", "physical"] = "table"
    cards: str | None = None


def read_lineup(setup: Setup) -> Lineup:
    if len(setup.players) != len(SEATS):
        raise Refusal("bad-setup", f"Duel takes 2 players, not {len(setup.players)}.")
    refuse_unknown_options(setup.options, Options.model_fields, "Duel")
    options = parse(Options, setup.options, "options", "bad-setup")
    try:
        card_set = read_card_set(cards.check(setup.cards or ()))
    except CardError as error:
        where = "cards" if error.index is None else f"cards[{error.index}]"
        raise Refusal("bad-setup", f"{where}: {error.message}") from None
    return Lineup(
        tuple(player.name for player in setup.players),
        tuple(options.dice == "physical" and not player.bot for player in setup.players),
        card_set,
        setup.house_cards,
        options.radius,
        SEATS.index(setup.first) if setup.first in SEATS else None,
    )


def opening(setup: Setup) -> Match:
    lineup = read_lineup(setup)
    corners = (
        Position((-lineup.radius, 0), COMPASS.index("east")),
        Position((lineup.radius, 0), COMPASS.index("west")),
    )
    fighters = []
    for seat, player, place in zip(SEATS, setup.players, corners, strict=True):
        given = _given_sheet(player, f"player {seat}", lineup.card_set)
        sheets = [given] if given else lineup.card_set.sheets
        for sheet in sheets:
            check_can_move(sheet, lineup.card_set, "bad-setup")
        fighters.append(Fighter(sheets[0], sheets[0].wounds, place, picking=len(sheets) > 1))
    return Match(lineup, Chance(setup.seed), tuple(fighters))


def find_sheet(card_set: CardSet, name: str, code: str) -> CharacterSheet:
    if sheet := card_set.sheet_named(name):
        return sheet
    advice = suggest(name, [sheet.name for sheet in card_set.sheets])
    raise Refusal(code, f"There is no sheet {quote(name)}. {advice}")


def check_can_move(sheet: CharacterSheet, card_set: CardSet, code: str) -> None:
    slowest = sheet.initiative_with("front")
    if not card_set.paths_for(slowest):
        raise Refusal(
            code,
            f"{quote(sheet.name)} has Initiative {slowest} when weighted at the front, and no path "
            "is that short. Raise the Initiative, or give path 1 fewer legs.",
        )


def _given_sheet(player: PlayerSetup, who: str, card_set: CardSet) -> CharacterSheet | None:
    """A sheet's name, or values that replace those of the named sheet or else the first."""
    extra = player.model_extra or {}
    refuse_typos(extra, frozenset({"sheet"}), who)
    if astray := [key for key in CharacterSheet._fields if key in extra]:
        message = f'{who}: "{astray[0]}" belongs inside "sheet", as in "sheet": {{"attack": 4}}.'
        raise Refusal("bad-setup", message)
    given = extra.get("sheet")
    if given is None:
        return None
    if isinstance(given, str):
        return find_sheet(card_set, given, "bad-setup")
    if not isinstance(given, dict):
        wanted = 'a name, or values such as {"attack": 4}'
        raise Refusal("bad-setup", f'{who}: "sheet" should be {wanted}, not {quote(given)}.')
    for key in given:
        if key not in CharacterSheet._fields:
            advice = suggest(key, CharacterSheet._fields)
            raise Refusal("bad-setup", f"{who}: a sheet has no {quote(key)}. {advice}")
    base = card_set.sheet_named(str(given.get("name", ""))) or card_set.sheets[0]
    try:
        return CharacterSheet(**cards.check_sheet(base._asdict() | given))
    except CardError as error:
        raise Refusal("bad-setup", f"{who}: {error.message}") from None
