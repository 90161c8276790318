"""Puts a match's cards into its set-up, so that they are stored with it.

The stored option `cards` is then only a label: "house", a file's name, or "inline".
"""

from pathlib import PurePath

from dueltable.cards.house import house_cards
from dueltable.cards.lists import SheetError
from dueltable.cards.rows import CardSet, format_of, from_tables
from dueltable.errors import Refusal, quote
from dueltable.games.cards import HOUSE, card_format
from dueltable.games.protocol import AnyGame, Offer
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json
from dueltable.table.config import TableConfig
from dueltable.table.context import Context

INLINE = "inline"
SAME = "same"
"""The set of the match before, whatever has become of its file."""


def with_cards(ctx: Context, game: AnyGame, setup: Setup, command: Json) -> Setup:
    """An exported `start`, which has "rules", already holds whatever cards it used."""
    cards, wanted, exported = card_format(game), setup.options.get("cards"), "rules" in command
    if cards is None:
        return setup
    if setup.cards is None and setup.house_cards and (exported or not cards.needed(setup)):
        return setup
    try:
        if setup.cards is not None:
            found = from_tables(cards, setup.cards, "cards")
            own = not exported and setup.house_cards and found.rows != house_cards(game.id)
            label = INLINE if own or isinstance(wanted, list) else wanted
        elif wanted is None:
            found, label = _table_default(ctx, game)
        else:
            found, label = _named(ctx, game, wanted)
    except SheetError as error:
        raise Refusal("bad-cards", str(error)) from None
    if found.warnings:
        more = len(found.warnings) - 1
        ctx.notice(found.warnings[0] + f" `dueltable cards check` lists {more} more." * bool(more))
    relabelled = {} if label == wanted else {"options": setup.options | {"cards": label}}
    return setup.model_copy(update={"cards": found.rows, **relabelled})


def _named(ctx: Context, game: AnyGame, wanted: object) -> tuple[CardSet, object]:
    if isinstance(wanted, list):
        return from_tables(format_of(game), wanted, "options.cards"), INLINE
    if not isinstance(wanted, str) or not wanted.strip():
        kinds = f'"{HOUSE}", the name of a card file, or a list of cards'
        raise SheetError(f'The option "cards" should be {kinds}, not {quote(wanted)}.')
    if wanted == HOUSE:
        return CardSet(house_cards(game.id)), HOUSE
    if wanted == SAME:
        last = ctx.state.match
        if last is None or last.game.id != game.id or last.setup.cards is None:
            raise SheetError(f'"{SAME}" needs the last match to be {game.title}, with cards.')
        return CardSet(last.setup.cards), last.setup.options.get("cards", HOUSE)
    if ctx.config.card_library is None:
        raise SheetError(f"This table reads no card files, so it cannot use {quote(wanted)}.")
    return ctx.config.card_library(game.id, wanted), wanted


def _table_default(ctx: Context, game: AnyGame) -> tuple[CardSet, object]:
    if not (name := ctx.config.default_cards.get(game.id)):
        return CardSet(house_cards(game.id)), None
    try:
        return _named(ctx, game, name)
    except SheetError as error:
        advice = f'Mend the file, or start with the option "cards": "{HOUSE}".'
        raise SheetError(f"{error}\n{advice}") from None


def default_cards_fault(config: TableConfig, game: AnyGame, start: Json) -> str | None:
    """Why that `start` cannot have the cards that the table file names, if it needs them."""
    cards, name = card_format(game), config.default_cards.get(game.id, HOUSE)
    if cards is None or config.card_library is None or name == HOUSE:
        return None
    if "cards" in start.get("options", ()) or not cards.needed(Setup(seed=0, **start)):
        return None
    try:
        config.card_library(game.id, name)
    except SheetError as error:
        return str(error).splitlines()[0]
    return None


def card_offers(config: TableConfig, game: AnyGame) -> list[Offer]:
    """The lobby's choice of sets, where there is more than one. The table's own comes first."""
    if config.card_library is None or card_format(game) is None:
        return []
    usual = config.default_cards.get(game.id) or HOUSE
    sound = (name for name, fault in config.card_library.survey(game.id).items() if not fault)
    files = [name for name in sound if name != PurePath(usual).name]
    names = dict.fromkeys([usual, HOUSE, *files])
    values = [("House set" if name == HOUSE else PurePath(name).name, name) for name in names]
    return [Offer("cards", "Cards", values)] if len(values) > 1 else []


def card_faults(config: TableConfig, game: AnyGame) -> dict[str, str]:
    """Why each file that seems to be that game's is not on offer."""
    if config.card_library is None or card_format(game) is None:
        return {}
    usual = PurePath(config.default_cards.get(game.id, "")).name
    files = config.card_library.survey(game.id).items()
    return {name: fault for name, fault in files if fault and name != usual}


def for_rematch(setup: Setup) -> Setup:
    """It names the set without repeating it, since the lobby's prompt is published."""
    if setup.cards is None or setup.house_cards:
        return setup
    return setup.model_copy(update={"options": setup.options | {"cards": SAME}})
