"""The words from which a technique's rider is written, such as "score 1, hand 2"."""

import re
from collections.abc import Mapping

from dueltable.errors import quote, suggest

Rider = tuple[tuple[str, int], ...]

MOST = 5
MEANINGS = {
    "score": "score {n} extra point{s}",
    "concede": "concede {n} extra point{s}",
    "hand": "draw {n} more next round",
    "tire": "draw {n} fewer next round",
    "hurt": "rival draws {n} fewer next round",
    "expose": "rival shows {n} card{s} next round",
    "mill": "rival discards {n} from their deck",
    "peek": "peek {n} more time{s}",
    "remove": "remove up to {n} more card{s}",
}
_OCCASIONS = {"win": "win", "draw": "draw", "lose": "loss"}
_EFFECT = re.compile(r"([a-z]+)\s*\+?([0-9]{0,6})")


def read_rider(text: str) -> Rider:
    """Raises ValueError with a sentence. An effect with no number has 1."""
    effects: dict[str, int] = {}
    for part in filter(None, map(str.strip, re.split("[,;]", text.lower()))):
        if not (found := _EFFECT.fullmatch(part)):
            raise ValueError(f'{quote(part)} should be an effect and a number, such as "hand 2".')
        word, amount = found[1], int(found[2] or 1)
        if word not in MEANINGS:
            raise ValueError(f"There is no effect {quote(word)}. {suggest(word, MEANINGS)}")
        if word in effects:
            raise ValueError(f"{quote(word)} is there twice. Give it once, with a larger number.")
        if not 1 <= amount <= MOST:
            raise ValueError(f"{quote(word)} takes a number from 1 to {MOST}, not {amount}.")
        effects[word] = amount
    return tuple(effects.items())


def write_rider(rider: Rider) -> str:
    return ", ".join(f"{word} {amount}" for word, amount in rider)


def meaning(rider: Rider) -> str:
    return ", ".join(MEANINGS[word].format(n=n, s="s" * (n != 1)) for word, n in rider)


def describe(riders: Mapping[str, Rider]) -> str:
    """A card's riders in plain words. Outcomes with the same rider share a sentence."""
    occasions: dict[Rider, list[str]] = {}
    for outcome, rider in riders.items():
        occasions.setdefault(rider, []).append(_OCCASIONS[outcome])
    return " ".join(
        f"{'Always' if len(when) == 3 else ' or '.join(when).capitalize()}: {meaning(rider)}."
        for rider, when in occasions.items()
    )
