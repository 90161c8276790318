"""A game's house rules: the table file's defaults for them, and the lobby's offers."""

from collections.abc import Mapping, Sequence
from typing import Protocol, runtime_checkable

from dueltable.errors import Refusal, UsageError
from dueltable.games.protocol import AnyGame, Offer
from dueltable.games.registry import find_game
from dueltable.messages.wire import Json


@runtime_checkable
class HasHouseRules(Protocol):
    def house_offers(self, mode: str, seats: Sequence[str]) -> list[Offer]:
        """An option such as "handicap.A" is the key "A" of the option "handicap"."""

    def usual_options(self, mode: str, seats: Sequence[str], of_the_table: Json) -> Json:
        """Those of the table's rules that hold in such a match. Raises Refusal if one is wrong."""


def checked(by_game: Mapping[str, Json]) -> Mapping[str, Json]:
    """So that a mistake shows when the table starts, and not when people sit down to play."""
    for game_id, rules in by_game.items():
        try:
            game = find_game(game_id)
            if not isinstance(game, HasHouseRules):
                raise Refusal("bad-setup", f"{game.title} has no house rules.")
            game.usual_options(game.modes[0].id, (), rules)
        except Refusal as refusal:
            raise UsageError(f"table file, [house_rules.{game_id}]: {refusal.message}") from None
    return by_game


def usual_options(
    by_game: Mapping[str, Json], game: AnyGame, mode: str, seats: Sequence[str]
) -> Json:
    if not isinstance(game, HasHouseRules):
        return {}
    return game.usual_options(mode, seats, by_game.get(game.id, {}))


def house_offers(game: AnyGame, mode: str, seats: Sequence[str]) -> list[Offer]:
    return game.house_offers(mode, seats) if isinstance(game, HasHouseRules) else []


def value_of(offer: Offer, options: Json) -> object:
    option, _, key = offer.option.partition(".")
    holder = options.get(option, {}) if key else options
    return holder.get(key or option, offer.values[0][1])


def changed(offer: Offer, options: Json, value: object) -> Json:
    """The whole of the option that the offer belongs to, with that value."""
    option, _, key = offer.option.partition(".")
    return {option: options.get(option, {}) | {key: value} if key else value}
