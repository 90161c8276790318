"""What a camera is told of the table: what lies on it, who may flick, and what to measure."""

from typing import Literal

from dueltable.games.disc_duelers.modes.racing import next_gate
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.turns import open_question
from dueltable.games.flicking import BALL, CRATE, Bearings, Survey

_CRATES = [f"{CRATE}-{number}" for number in range(1, 7)]
_LINES: dict[str, Literal["goal", "gate", "court"]] = {
    "goal": "goal",
    "gates": "gate",
    "side": "court",
}


def bearings(match: Match) -> Bearings:
    mode, question = match.lineup.mode, open_question(match)
    pieces = [match.id_of(slot) for slot in match.on_table()] + [BALL] * mode.has_ball
    between_turns = match.phase == "play" and match.turn.actor is None and not question
    scene_is_open = match.turn.actor is not None and not question
    return Bearings(
        pieces,
        _CRATES if match.course.crates else (),
        [match.id_of(slot) for slot in mode.candidates(match)] if between_turns else (),
        any(told.kind in ("rearrange", "swap") for told in match.instructions),
        bool(match.turn.shots),
        "own team" not in mode.after_a_fall,
        next((lines for key, lines in _LINES.items() if key in mode.flick_keys), None),
        _survey(match, list(question.options)) if question else None,
        [match.id_of(slot) for slot in mode.may_cut_in(match)] if scene_is_open else (),
        between_turns and bool(mode.left_paused(match)),
    )


def _survey(match: Match, options: list[str]) -> Survey | None:
    task = match.agenda[0]
    if task.kind in ("ball", "judge"):
        return Survey("ball", options)
    if task.kind == "zone":
        return Survey("zone", options, match.sides[match.turn.player])
    if task.kind == "order":
        return Survey("order", options, next_gate(match, task.cards[0]))
    return None
