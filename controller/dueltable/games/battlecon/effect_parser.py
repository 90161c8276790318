"""The language in which cards say what they do, such as "Hit if first: push 1-2, heal 1".

What a player reads on a card is what the rules carry out, so the two cannot disagree.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from dueltable.errors import quote, suggest

TRIGGERS = ("reveal", "ante", "start", "before", "hit", "damage", "hurt", "after", "end")
_KNOWN_AT_REVEAL = (
    "adjacent",
    "far",
    "cornered",
    "foe cornered",
    "ahead",
    "behind",
    "hit last beat",
    "anted",
)
CONDITIONS = (*_KNOWN_AT_REVEAL, "first", "second", "missed", "untouched", "stunned")
MOVES = ("advance", "retreat", "move", "push", "pull", "move foe", "teleport")
STATS = ("priority", "range", "reach", "power", "guard", "soak")
FLAGS = ("dodge", "pierce", "anchor")
MOST_ACTIONS = 6

_BARE = (*FLAGS, "teleport", "stun foe", "spend tokens")
_EXAMPLES = (
    *(f"{verb} 1" for verb in MOVES if verb not in _BARE),
    *(f"+1 {stat}" for stat in STATS),
    *("heal 1", "lose 1 life", "foe loses 1 life", "gain 1 token"),
    *_BARE,
)
_MOVE = re.compile(r"(advance|retreat|move foe|move|push|pull) ([0-6])(?: ?- ?([0-6]))?")
_STAT = re.compile(
    rf"(foe )?([+-][0-9]{{1,2}}) ({'|'.join(STATS)})(?: per (token|space))?( next beat)?"
)
_COUNTED = re.compile(r"(heal|lose|foe loses|gain) ([0-9]{1,2})(?: (life|tokens?))?")
_DASHES = str.maketrans("\u2013\u2014\u2212", "---")


class Action(NamedTuple):
    verb: str
    amount: int = 0
    most: int = 0
    """The longest distance of a move, whose shortest is `amount`."""
    on_foe: bool = False
    per: str | None = None
    next_beat: bool = False


class Effect(NamedTuple):
    trigger: str
    condition: str | None
    actions: tuple[Action, ...]
    text: str


@lru_cache(maxsize=1024)
def read_effects(text: str) -> tuple[Effect, ...]:
    """Raises ValueError with a sentence that says what would work."""
    clauses = (" ".join(part.split()) for part in re.split(r"[;.\n]", text.translate(_DASHES)))
    effects = tuple(_effect(clause.lower()) for clause in clauses if clause)
    if sum(len(effect.actions) for effect in effects) > MOST_ACTIONS:
        raise ValueError(f"A card may do at most {MOST_ACTIONS} things.")
    return effects


def _effect(clause: str) -> Effect:
    head, colon, body = (part.strip() for part in clause.partition(":"))
    if not (colon and body):
        raise ValueError(f'{quote(clause)} should say when and what, as in "Hit: push 1".')
    trigger, _, condition = head.removeprefix("on ").partition(" if ")
    if trigger not in TRIGGERS:
        raise ValueError(f"There is no trigger {quote(trigger)}. {suggest(trigger, TRIGGERS)}")
    if condition and condition not in CONDITIONS:
        advice = suggest(condition, CONDITIONS)
        raise ValueError(f"There is no condition {quote(condition)}. {advice}")
    if condition and trigger in ("reveal", "ante") and condition not in _KNOWN_AT_REVEAL:
        raise ValueError(f'"{condition}" is not known yet at the reveal. Use a later trigger.')
    phrases = [phrase.strip() for phrase in body.split(",")]
    actions = tuple(_action(phrase) for phrase in phrases)
    for action in actions:
        _check_timing(trigger, action)
    when = trigger.capitalize() + (f" if {condition}" if condition else "")
    return Effect(trigger, condition or None, actions, f"{when}: {', '.join(phrases)}")


def _action(phrase: str) -> Action:
    if phrase in _BARE:
        return Action(phrase)
    if found := _MOVE.fullmatch(phrase):
        least, most = int(found[2]), int(found[3] or found[2])
        if least > most:
            raise ValueError(f"{quote(phrase)} should give the shorter distance first.")
        return Action(found[1], least, most)
    if found := _STAT.fullmatch(phrase):
        return Action(found[3], int(found[2]), 0, bool(found[1]), found[4], bool(found[5]))
    found = _COUNTED.fullmatch(phrase)
    if found and (found[1] == "gain") == (found[3] in ("token", "tokens")):
        return Action(found[1], int(found[2]))
    raise ValueError(f"There is no action {quote(phrase)}. {suggest(phrase, _EXAMPLES)}")


def _check_timing(trigger: str, action: Action) -> None:
    at_reveal = trigger in ("reveal", "ante")
    if at_reveal and action.verb in MOVES:
        raise ValueError(f'Nobody moves at the reveal. Put "{action.verb}" under "Start".')
    if action.verb == "stun foe" and trigger not in ("hit", "damage"):
        raise ValueError('"stun foe" needs the trigger "Hit" or "Damage".')
    too_late = (action.verb == "priority" and not at_reveal) or (
        action.verb in STATS and trigger == "end"
    )
    if too_late and not action.next_beat:
        raise ValueError(f'It is too late to change {action.verb} by then. Add "next beat".')
