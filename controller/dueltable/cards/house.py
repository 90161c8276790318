"""The card sets that ship with the table."""

import tomllib
from functools import cache

from dueltable.games.cards import card_format
from dueltable.games.registry import find_game
from dueltable.messages.wire import Json
from dueltable.package_data import shipped


@cache
def house_cards(game_id: str) -> list[Json]:
    cards = card_format(find_game(game_id))
    assert cards is not None
    text = shipped(f"config/cards/{game_id}.toml").read_text(encoding="utf-8")
    return cards.check(tomllib.loads(text)["card"])
