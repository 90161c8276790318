"""A match as JSON. Whatever stands at its opening value is left out."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from dueltable.games.chance import Chance
from dueltable.games.disc_duelers.lineup import read_lineup
from dueltable.games.disc_duelers.opening import unshuffled
from dueltable.games.disc_duelers.state import (
    Course,
    Deck,
    Disc,
    Draft,
    Instruction,
    Match,
    Remainder,
    Task,
    Turn,
)
from dueltable.games.disc_duelers.upgrades import upgraded
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json


def save(match: Match) -> Json:
    slots = match.lineup.slots
    discs = [
        dict(_changed_disc(disc, slot.card)) for slot, disc in zip(slots, match.discs, strict=True)
    ]
    optional = {
        "sides": match.lineup.mode.in_teams and match.sides,
        "course": _changed(match.course),
        "agenda": [_changed(task) for task in match.agenda],
        "suspended": [_changed(turn) for turn in match.suspended],
        "characters": _changed(match.characters),
        "items": _changed(match.items),
        "draft": match.draft and match.draft._asdict(),
        "instructions": [_changed(instruction) for instruction in match.instructions],
        "remainder": match.remainder and _save_remainder(match.remainder),
    }
    return {
        "phase": match.phase,
        "turn": _changed(match.turn),
        "discs": discs,
        "scores": match.scores,
        "exits": match.exits,
        "draws": match.chance.draws,
    } | {key: value for key, value in optional.items() if value}


def restore(setup: Setup, saved: Json, version: int) -> Match:
    blank, saved = unshuffled(read_lineup(setup), setup.seed), _frozen(upgraded(saved, version))
    discs = zip(blank.discs, saved["discs"], strict=True)
    return replace(
        blank,
        phase=saved["phase"],
        turn=Turn(**saved["turn"]),
        discs=tuple(_restore_disc({"card": opening.card} | disc) for opening, disc in discs),
        scores=saved["scores"],
        exits=saved["exits"],
        sides=saved.get("sides", blank.sides),
        chance=Chance(setup.seed, saved.get("draws", blank.chance.draws)),
        course=Course(**saved.get("course", {})),
        agenda=tuple(Task(**task) for task in saved.get("agenda", ())),
        suspended=tuple(Turn(**turn) for turn in saved.get("suspended", ())),
        characters=Deck(**saved.get("characters", {})),
        items=Deck(**saved.get("items", {})),
        draft=Draft(**saved["draft"]) if "draft" in saved else None,
        instructions=tuple(Instruction(**each) for each in saved.get("instructions", ())),
        remainder=_restore_remainder(saved["remainder"]) if "remainder" in saved else None,
    )


def _save_remainder(left: Remainder) -> Json:
    turns, agenda = map(_changed, left.turns), map(_changed, left.agenda)
    return left._asdict() | {"turns": list(turns), "agenda": list(agenda)}


def _restore_remainder(saved: Json) -> Remainder:
    turns = tuple(Turn(**turn) for turn in saved["turns"])
    agenda = tuple(Task(**task) for task in saved["agenda"])
    return Remainder(saved["phase"], turns, agenda, saved["fallen"])


@lru_cache(maxsize=256)
def _changed_disc(disc: Disc, first_card: int | None) -> Json:
    saved = _changed(disc, card=first_card)
    return saved | {"paused": _changed(disc.paused)} if disc.paused else saved


def _restore_disc(saved: Json) -> Disc:
    disc = Disc(**saved)
    return disc._replace(paused=Turn(**saved["paused"])) if "paused" in saved else disc


def _changed(value: NamedTuple, **defaults: object) -> Json:
    usual = value._field_defaults | defaults
    return {k: v for k, v in value._asdict().items() if k not in usual or v != usual[k]}


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _frozen(each) for key, each in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
