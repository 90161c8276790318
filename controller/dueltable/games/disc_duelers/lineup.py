"""Reads the players and their cards out of a `start` command."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from dueltable.errors import Refusal, nearest, quote
from dueltable.games.chance import Chance
from dueltable.games.disc_duelers.cards import (
    MAX_ACTIONS,
    MAX_LIFE,
    USUAL_LIFE,
    Character,
    character_of,
    item_of,
)
from dueltable.games.disc_duelers.house_rules import MAX_TEAM
from dueltable.games.disc_duelers.modes import MODES
from dueltable.games.disc_duelers.options import read_options
from dueltable.games.disc_duelers.state import Lineup, Player, Slot
from dueltable.games.setup import Name, PlayerSetup, Setup
from dueltable.validation import parse, refuse_typos

PLAIN = 0
"""The index of the plain disc among a line-up's characters."""


class _InlineCard(BaseModel):
    model_config = ConfigDict(strict=True)

    name: Name | None = None
    moves: Annotated[int, Field(ge=0, le=MAX_ACTIONS)] = 2
    attacks: Annotated[int, Field(ge=0, le=MAX_ACTIONS)] = 2
    life: Annotated[int, Field(ge=1, le=MAX_LIFE)] = USUAL_LIFE
    power: Annotated[str, Field(max_length=400)] = ""
    text: Annotated[str, Field(max_length=400)] = ""


def read_lineup(setup: Setup) -> Lineup:
    mode, options, rows = MODES[setup.mode], read_options(setup, MODES), setup.cards or []
    characters = [Character(life=options.life)]
    characters += [character_of(row, options.life) for row in rows if row["kind"] == "character"]
    of_the_set = range(1, len(characters))
    # A match that holds no cards was started with plain discs.
    unless_given = None if setup.cards is not None and options.draft != "plain" else PLAIN
    usual = [unless_given] * mode.sizes_for(len(setup.players), options.team_size).keep
    players: list[Player] = []
    slots: list[Slot] = []
    for owner, (seat, player) in enumerate(zip(setup.seats, setup.players, strict=True)):
        cards = _read_team(player, f"player {seat}", characters, of_the_set) or usual
        players.append(Player(seat, player.name, range(len(slots), len(slots) + len(cards))))
        slots += [Slot(f"{seat}{n}", owner, n, card) for n, card in enumerate(cards, 1)]
    taken = {slot.card for slot in slots}
    items = tuple(item_of(row) for row in rows if row["kind"] == "item") if options.items else ()
    if options.items and not items:
        advice = 'Add rows whose "kind" is "item", use the house set, or turn items off.'
        raise Refusal("bad-setup", f"The card set has no items. {advice}")
    dealable = frozenset(c for c in of_the_set if items or not characters[c].needs_items)
    first = Chance(setup.seed).below(len(players))[0]
    return Lineup(
        mode,
        options,
        tuple(players),
        tuple(slots),
        {slot.id: index for index, slot in enumerate(slots)},
        first if setup.first is None else setup.seats.index(setup.first),
        tuple(characters),
        dealable,
        tuple(sorted(dealable - taken)),
        items,
        bool(rows) and setup.house_cards,
    )


def _read_team(
    player: PlayerSetup, who: str, characters: list[Character], of_the_set: range
) -> list[int | None]:
    """Empty if the player names none. Cards that are written out join `characters`."""
    extra = player.model_extra or {}
    refuse_typos(extra, frozenset({"discs"}), who)
    if (team := extra.get("discs")) is None:
        return []
    if type(team) is int and 1 <= team <= MAX_TEAM:
        return [PLAIN] * team
    if not (isinstance(team, list) and 1 <= len(team) <= MAX_TEAM):
        raise Refusal(
            "bad-setup",
            f'{who}: "discs" should be a number from 1 to {MAX_TEAM}, or a list of that many '
            f"cards, not {quote(team)}.",
        )
    cards: list[int | None] = []
    for number, card in enumerate(team, 1):
        where = f"{who}, disc {number}"
        if isinstance(card, dict):
            cards.append(len(characters))
            characters.append(_written_out(card, where, characters[PLAIN].life))
        else:
            cards.append(_named(card, {str(characters[c].name): c for c in of_the_set}, where))
    return cards


def _named(name: object, known: dict[str, int], where: str) -> int:
    for spelling, card in known.items():
        if isinstance(name, str) and spelling.strip().casefold() == name.strip().casefold():
            return card
    meant = nearest(str(name), known)
    advice = 'Write it out, as in {"name": "Tank", "moves": 1, "attacks": 1, "life": 7}.'
    advice = f"Did you mean {quote(meant)}?" if meant else advice
    raise Refusal("bad-setup", f"{where}: there is no card {quote(name)}. {advice}")


def _written_out(card: dict[str, object], where: str, usual_life: int) -> Character:
    refuse_typos(card, frozenset(_InlineCard.model_fields), where)
    row = parse(_InlineCard, card, where, "bad-setup").model_dump()
    try:
        return character_of(row, USUAL_LIFE if "life" in card else usual_life)
    except ValueError as error:
        raise Refusal("bad-setup", f"{where}: {error}") from None
