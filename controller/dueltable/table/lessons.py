"""Explains each rule once in a first game. Prompts never depend on it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, ConfigDict

from dueltable.errors import Refusal
from dueltable.games.help import path, shape
from dueltable.messages.lessons import Lesson
from dueltable.messages.wire import Json
from dueltable.table.context import Context
from dueltable.table.lesson_state import Teaching
from dueltable.table.public_view import public_view
from dueltable.table.regulars import key_of
from dueltable.table.state import MatchInfo, TableState, Tier
from dueltable.validation import parse

_HIT = (shape("disc", 9, 20), path(18, 20, 34, 20), shape("rival", 44, 20, "2"))
_TELLING: dict[Tier, tuple[str, str, str]] = {
    "panels": (
        "Tell the table",
        "It cannot see your flicks. Press each disc that you hit, and OK when your turn is done.",
        "2",
    ),
    "impact": (
        "The table listens",
        "It hears a hit, but not on whom. Press each disc that you hit, and OK to end your turn.",
        "2",
    ),
    "camera": (
        "The table watches",
        "Just flick, and wait for the ruling. To choose its kind, press MOVE or ATTACK first.",
        "ATTACK",
    ),
}
_UNDO = Lesson(
    id="undo",
    title="Was that wrong?",
    text="Hold BACK for a second to undo. A short press opens the menu, which has help.",
    picture=(shape("key", 28, 20, "BACK"), path(90, 20, 58, 20)),
)


class Lessons(BaseModel):
    model_config = ConfigDict(strict=True)

    on: bool
    scope: Literal["match", "table"] = "match"


def has_lessons(match: MatchInfo) -> bool:
    return hasattr(match.game, "lessons")


def are_given(state: TableState) -> bool:
    ours = state.match is not None and state.match.id == state.teaching.match
    return ours and state.teaching.on and state.unfinished


def follow(ctx: Context, before: TableState) -> None:
    state, match, head = ctx.state, ctx.state.match, ctx.state.head
    if match is None or head is None:
        return
    if match.id != state.teaching.match:
        state.teaching = _for_another_match(ctx, match, before)
    was = state.teaching
    moved = head is not before.head or state.tier != before.tier or was is not before.teaching
    if not (was.on and moved and state.unfinished):
        return
    public = public_view(head)
    turn = f"{public.get('phase')} {(public.get('turn') or {}).get('seat')}"
    new = [lesson for lesson in _that_apply(ctx) if lesson.id not in was.taught]
    kept = was.showing if turn == was.turn else ()
    # Advice for another tier would now be wrong.
    kept = tuple(each for each in kept if each.id == state.tier or each.id not in _TELLING)
    if new or kept != was.showing:
        taught = (*was.taught, *(lesson.id for lesson in new))
        state.teaching = replace(was, taught=taught, showing=(*new, *kept), turn=turn)


def _for_another_match(ctx: Context, match: MatchInfo, before: TableState) -> Teaching:
    """One that comes back from the shelf has had its lessons. An event's match has a `ref`."""
    wanted, players = ctx.state.teaching.wanted, {key_of(match.name_of(s)) for s in match.people}
    fresh = any(step.parent is None for step in ctx.steps) and match.setup.ref is None
    # No guest is ever among the regulars.
    has_a_newcomer = not players <= set(map(key_of, before.regulars))
    return Teaching(wanted, match.id, wanted and fresh and has_a_newcomer and has_lessons(match))


def _that_apply(ctx: Context) -> Iterator[Lesson]:
    (match, head), tier = ctx.current(), ctx.state.tier
    yield from match.game.lessons(head.game_state, {event.kind for event in ctx.events})  # type: ignore[attr-defined]
    in_play = ctx.pieces_in_play() if ctx.source.sees_pieces else None
    if ctx.active_turn() or (in_play and in_play.next_actors):
        title, text, key = _TELLING[tier]
        yield Lesson(id=tier, title=title, text=text, picture=(*_HIT, shape("key", 78, 20, key)))
    # Not at the first ruling, since the first turn has enough to read.
    if head.ruling and not ctx.active_turn():
        yield _UNDO


def switch(ctx: Context, command: Json) -> None:
    state, asked = ctx.state, parse(Lessons, command, "lessons")
    teaches = state.unfinished and has_lessons(ctx.current()[0])
    if asked.scope == "match" and not teaches:
        raise Refusal("not-offered", "No match that has lessons is being played.")
    wanted = asked.on if asked.scope == "table" else state.teaching.wanted
    kept = state.teaching.showing if asked.on else ()
    state.teaching = replace(state.teaching, wanted=wanted, on=asked.on and teaches, showing=kept)
    state.correcting = False
    where = "at this table" if asked.scope == "table" else "for this match"
    ctx.notice(f"Lessons are {'on' if asked.on else 'off'} {where}")
