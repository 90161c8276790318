"""Reads the options and the cards out of a `start` command."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from dueltable.errors import Refusal
from dueltable.games.cards import CardError
from dueltable.games.gladiator.cards import card_of, check, shortage
from dueltable.games.gladiator.state import TOKENS_EACH, Lineup
from dueltable.games.protocol import Offer
from dueltable.games.setup import Setup
from dueltable.validation import parse, refuse_unknown_options

MOST_TOKENS = 99

OFFERS = (
    Offer("dice", "Dice", (("The table rolls", "table"), ("We roll our own", "physical"))),
    Offer("rounds", "Rounds", [(f"{count} rounds", count) for count in (10, 5, 3)]),
    Offer("target", "Tokens to win", [(f"{count} tokens", count) for count in (15, 12, 20)]),
)


class Options(BaseModel):
    model_config = ConfigDict(strict=True)

    rounds: Annotated[int, Field(ge=1, le=99)] = 10
    target: Annotated[int, Field(gt=TOKENS_EACH, le=MOST_TOKENS)] = 15
    dice: Literal["table", "physical"] = "table"
    cards: Any = None


def read_lineup(setup: Setup) -> Lineup:
    refuse_unknown_options(setup.options, Options.model_fields, "Gladiator")
    options = parse(Options, setup.options, "options", "bad-setup")
    try:
        cards = [card_of(row) for row in check(setup.cards or ())]
    except CardError as error:
        where = "cards" if error.index is None else f"cards[{error.index}]"
        raise Refusal("bad-setup", f"{where}: {error.message}") from None
    if lack := shortage(cards, len(setup.players)):
        raise Refusal("bad-setup", lack)
    people = frozenset(who for who, player in enumerate(setup.players) if not player.bot)
    return Lineup(
        names=tuple(player.name for player in setup.players),
        cards={card.name: card for card in cards},
        house=setup.house_cards,
        rounds=options.rounds,
        target=options.target,
        own_dice=people if options.dice == "physical" else frozenset(),
        first=None if setup.first is None else setup.seats.index(setup.first),
    )
