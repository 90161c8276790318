"""A player that weighs each of its attacks against each that the opponent could make."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, product
from statistics import fmean
from typing import Any

from dueltable.games.battlecon.effect_parser import MOVES
from dueltable.games.battlecon.fighters import Card, Stats
from dueltable.games.battlecon.forecast import TOKEN, Plan, exchange, plan, reachable
from dueltable.games.battlecon.state import SEATS, Side
from dueltable.games.chance import Chance
from dueltable.messages.wire import Json

HALVING = 0.35
"""An attack that looks this much life worse is played half as often, so none can be counted on."""
_LOTS = 1000


def bot(view: Json, seat: str, commands: Sequence[Json], chance: Chance) -> Json:
    own, foe = view["players"][:: -1 if SEATS.index(seat) else 1]
    match view["phase"]:
        case "choose":
            attacks = [(_attack(own, _names(command)), 0) for command in commands]
            values = _weigh(attacks, own, foe)
        case "ante":
            cards = _attack(own, view["locked_in"])
            antes = [command["tokens"] for command in commands]
            price = TOKEN * (0.3 if own["tokens"] == own["max_tokens"] else 0.7)
            weighed = _weigh([(cards, tokens) for tokens in antes], own, foe)
            values = [value - price * tokens for value, tokens in zip(weighed, antes, strict=True)]
        case "resolve":
            values = [_footing(view, own, foe, c["space"], c["opponent"]) for c in commands]
        case _:
            values = [0.0] * len(commands)
    best = max(values)
    if view["phase"] == "choose":
        lots = [int(_LOTS * 0.5 ** ((best - value) / HALVING)) for value in values]
    else:
        lots = [int(value == best) for value in values]
    return commands[bisect_right(list(accumulate(lots)), chance.below(sum(lots))[0])]


def _weigh(attacks: Sequence[tuple[Sequence[Card], int]], own: Json, foe: Json) -> list[float]:
    """Takes each attack's cards, and the tokens to ante with it."""
    ours, theirs = _side(own), _side(foe)
    plans = [
        plan(cards, ours._replace(anted=ours.anted + ante, tokens=ours.tokens - ante), theirs)
        for cards, ante in attacks
    ]
    answers: list[Plan] = [plan(cards, theirs, ours) for cards in _playable(foe)]
    wins_ties = ours.hit_last_beat and not theirs.hit_last_beat
    table = [[exchange(attack, answer, wins_ties) for answer in answers] for attack in plans]
    # The opponent is likelier to play what does well against us.
    odds = [1.5 ** max(min(-fmean(column), 20), -20) for column in zip(*table, strict=True)]
    return [fmean(row, odds) for row in table]


def _footing(view: Json, own: Json, foe: Json, here: int, there: int) -> float:
    """How good those spaces are: hit, be out of reach, and suit the cards that come next."""
    ours, theirs, apart = Stats(**own["stats"]), Stats(**foe["stats"]), abs(here - there)
    value = 0.3 * (_options(own, apart) - _options(foe, apart))
    damage = ours.damage_to(theirs) if own["yet_to_strike"] and ours.covers(apart) else 0
    if foe["yet_to_strike"] and not theirs.stunned_by(damage):
        played = view["reveal"]["attacks"][SEATS.index(foe["seat"])]["cards"]
        approach = tuple(
            action
            for card in _attack(foe, played)
            for effect in (*card.on["start"], *card.on["before"])
            for action in effect.actions
            if action.verb in MOVES
        )
        if any(theirs.covers(abs(a - b)) for a, b in reachable(approach, there, here)):
            value -= theirs.damage_to(ours)
    return value + 1.5 * damage


def _options(player: Json, apart: int) -> float:
    """The share of a player's pairs that reach that far."""
    styles = [(s.get("min_range", 0), s.get("max_range", 0)) for s in player["styles"]]
    bases = [(b["min_range"], b["max_range"]) for b in player["bases"] if "min_range" in b]
    return fmean(s[0] + b[0] <= apart <= s[1] + b[1] for s, b in product(styles, bases))


def _playable(player: Json) -> list[Sequence[Card]]:
    styles, bases = (
        [_card(card) for card in player[pile] if not card["returns_in"]]
        for pile in ("styles", "bases")
    )
    overdrive = [_attack(player, ())] if player["overdrive_ready"] else []
    return [*product(styles, bases, [_card(player["ability"])]), *overdrive]


def _names(command: Json) -> Sequence[str]:
    return (command["style"], command["base"]) if command["do"] == "lock" else ()


def _attack(player: Json, names: Sequence[str]) -> Sequence[Card]:
    if len(names) < 2:
        return _card(player["overdrive"]), _card(player["ability"])
    style = next(card for card in player["styles"] if card["name"] == names[0])
    base = next(card for card in player["bases"] if card["name"] == names[1])
    return _card(style), _card(base), _card(player["ability"])


def _side(player: Json) -> Side:
    same = ("space", "life", "tokens", "max_tokens", "hit_last_beat", "anted")
    return Side(**{key: player[key] for key in same}, stats=Stats(**player["stats"]))


def _card(shown: Json) -> Card:
    return _known_card(tuple(shown.items()))


@lru_cache(maxsize=1024)
def _known_card(cells: tuple[tuple[str, Any], ...]) -> Card:
    return Card(dict(cells))
