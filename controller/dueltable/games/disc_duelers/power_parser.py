"""Reads what a card's `power` column says, or tells its writer what is wrong."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from dueltable.errors import nearest, quote
from dueltable.games.disc_duelers.powers import (
    EFFECTS,
    IMMUNITIES,
    NO_POWER,
    TRAITS,
    TRIGGERS,
    USE,
    Ability,
    Effect,
    Power,
)

MOST = 9

_MAY_BE_NEGATIVE = ("life", "moves", "attacks")
_WORD = re.compile(r"(.*?)(?: ([+-]?[0-9]{1,9}))?")
_SIGN_FIRST = re.compile(r"^([+-][0-9]{1,9}) (.+)")
_BETWEEN_PARTS = re.compile(r"[,;\n]|\.(?!\S)")
_NOTHING = ("", "-", "none")
_SPELLINGS = (
    {word.replace("-", " "): word for word in (*TRAITS, *EFFECTS)}
    | {f"immune to {kind}": f"immune {kind}" for kind in IMMUNITIES}
    | {"ranged attack": "ranged", "ranged attacks": "ranged", "move": "moves", "attack": "attacks"}
)
_COST = re.compile(r"for ([1-9]) (move|attack)s?")


@lru_cache(maxsize=1024)
def read_power(text: str, *, used_item: bool = False) -> Power:
    """Raises ValueError. On an item that is used, an effect needs no moment."""
    traits: Counter[str] = Counter()
    abilities = []
    mistakes = []
    for part in (" ".join(written.split()) for written in _BETWEEN_PARTS.split(text.lower())):
        if part in _NOTHING:
            continue
        moment, colon, rest = part.partition(":")
        try:
            if colon:
                abilities.append(_ability(part, moment.strip(), rest.strip()))
            elif _spelled(part.partition(" and ")[0])[0] not in EFFECTS:
                word, amount = _word(part, TRAITS)
                traits[word] += amount
            elif used_item:
                abilities.append(Ability(part, USE, _effects(part)))
            else:
                mistakes.append(f'Say when {quote(part)} happens, as in "on hit: {part}".')
        except ValueError as error:
            mistakes.append(str(error))
    if mistakes:
        raise ValueError(" ".join(mistakes))
    return Power(dict(traits), tuple(abilities)) if traits or abilities else NO_POWER


def read_effects(text: str) -> tuple[Effect, ...]:
    """Effects with no moment, as a trap or the command `effect` has them. Raises ValueError."""
    parts = (" ".join(written.split()) for written in _BETWEEN_PARTS.split(text.lower()))
    effects = tuple(effect for part in parts if part for effect in _bare(part))
    if not 1 <= len(effects) <= MOST:
        raise ValueError(f'Give from 1 to {MOST} effects, as in "hurt-self 2 and gain-moves 1".')
    return effects


def _ability(written: str, moment: str, does: str) -> Ability:
    effects = _effects(does.removeprefix("may "))
    once = moment.partition(" ")[0] == "once"
    moment = moment.removeprefix("once").strip() if once else moment
    if once and not moment:
        return Ability(written, USE, effects, once)
    if cost := _COST.fullmatch(moment):
        return Ability(written, USE, effects, once, cost[2], int(cost[1]))
    if moment.startswith("on ") and (when := moment[3:].replace(" ", "-")) in TRIGGERS:
        return Ability(written, when, effects, once, optional=does.startswith("may "))
    moments = ", ".join(f'"on {trigger}"' for trigger in TRIGGERS)
    raise ValueError(
        f'{quote(moment)} is not a moment. Use {moments}, "for 1 attack", "for 2 moves" or "once". '
        'The card\'s own wording goes in "text".'
    )


def _bare(text: str) -> tuple[Effect, ...]:
    if ":" in text or _spelled(text)[0] in TRAITS:
        raise ValueError(f'{quote(text)} belongs on a card. Give an effect alone, as in "heal 1".')
    return _effects(text)


def _effects(text: str) -> tuple[Effect, ...]:
    return tuple(Effect(*_word(part.strip(), EFFECTS)) for part in text.split(" and "))


def _spelled(text: str) -> tuple[str, str | None]:
    """The word as the vocabulary has it, and its number."""
    found = _WORD.fullmatch(_SIGN_FIRST.sub(r"\2 \1", text))
    assert found is not None
    return _SPELLINGS.get(found[1], found[1]), found[2]


def _word(text: str, known: Mapping[str, str]) -> tuple[str, int]:
    word, number = _spelled(text)
    amount = int(number or 1)
    if word not in known:
        meant = nearest(word, known, cutoff=0.7)
        advice = f'Did you mean "{meant}"?' if meant else 'The card\'s own wording goes in "text".'
        raise ValueError(f"{quote(word)} is not a word for a power here. {advice}")
    if number and "{n" not in known[word]:
        raise ValueError(f'"{word}" takes no number.')
    least = -MOST if word in _MAY_BE_NEGATIVE else 1
    if not least <= amount <= MOST:
        raise ValueError(f'"{word}" takes a number from {least} to {MOST}, not {amount}.')
    return word, amount
