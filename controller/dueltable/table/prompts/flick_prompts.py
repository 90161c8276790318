"""The prompts of a flicking game: the turn in progress, and the referee's questions.

In a turn, a disc's number says that it was hit, whether or not the referee has asked.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

from dueltable.errors import Refusal
from dueltable.games.flicking import (
    NOUNS,
    ActiveTurn,
    FlickGame,
    TurnChoices,
    as_flick_game,
    declarations,
    hit,
)
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json
from dueltable.referee.evidence import Press
from dueltable.table.context import Context
from dueltable.table.flick_machine import Question
from dueltable.table.flicks import camera_outcomes, entries, interpretation
from dueltable.table.flicks.next_kind import next_kind
from dueltable.table.pages import NUMBERS
from dueltable.table.state import FLICK_PROMPT

QUESTION = "question"
"""The key of a question whose answers are not the discs' numbers."""
JUST_FLICK = "Or just flick it"
SOMETHING_ELSE = "Something else"
_NEXT_PLAYERS = Choice("It was the next player's", {"do": "next-player"})
_NOT_A_FLICK = Choice("Not a flick", {"do": "dismiss"})
VERBS = {"move": "move", "attack": "attack", "ranged": "shoot"}


class Flicking(NamedTuple):
    """The turn in which a press would count. While an entry is open, that may have ended."""

    game: FlickGame[Any]
    game_state: object
    turn: ActiveTurn
    choices: TurnChoices


def flicking(ctx: Context) -> Flicking | None:
    match = ctx.state.match
    game = as_flick_game(match.game) if match and ctx.state.flicks.entry else ctx.flick_game()
    if game is None:
        return None
    game_state = entries.base_of(ctx).game_state
    turn, latest = game.active_turn(game_state), ctx.current()[1].game_state
    return turn and Flicking(game, game_state, turn, game.turn_choices(game_state, latest))


def turn_prompts(ctx: Context, now: Flicking) -> dict[str, Prompt]:
    flicks = ctx.state.flicks
    if flicks.question is None or flicks.entry:
        prompt = _turn_prompt(ctx, now)
    elif flicks.pending[0].presses:
        return {QUESTION: _which_was_it(ctx, now, flicks.question)}
    elif flicks.pending[0].after_ok:
        return {QUESTION: _had_the_turn_ended(ctx, now, flicks.question)}
    else:
        prompt = _who_was_hit(ctx, now, flicks.question)
    return {FLICK_PROMPT: prompt} | {
        seat: Prompt(seat, "Was one of your discs hit?", choices, aside=True)
        for seat, choices in now.choices.own_panels.items()
    }


def _turn_prompt(ctx: Context, now: Flicking) -> Prompt:
    turn, flicks, camera = now.turn, ctx.state.flicks, ctx.config.camera
    declared = None if flicks.entry else turn.declared
    by_stills = ctx.source.sees_pieces and not ctx.state.tracked
    handled = by_stills and now.game.pieces_in_play(now.game_state).handled
    counted = ctx.source.sees_pieces and camera and camera.undeclared_is_move and not handled
    verb = VERBS[next_kind(ctx, turn)] if declared or (counted and not flicks.entry) else None
    text = f"{turn.player}: {f'{verb} with' if verb else 'flick'} {now.choices.actor}"
    choices = [*now.choices.numbered, *declarations(turn.actions, declared)]
    if declared and ctx.source.detects_flicks:
        choices.append(Choice("Flicked", {"do": "settle"}, "ok"))
    else:
        choices.append(Choice("End turn", {"do": "end-turn"}, "ok"))
    detail = now.game.instructions(now.game_state) or now.choices.hint
    if flicks.entry:
        detail = flicks.entry.offer or "Press anything else that this flick did"
        detail += ", or wait for the next question" if flicks.pending else ""
    elif offer := flicks.reruling:
        button: Literal["move", "attack"] = "move" if offer.kind == "move" else "attack"
        again = Choice(f"Last flick was {_a(offer.kind)}", {"do": "rule-again"}, button)
        choices = [*(choice for choice in choices if choice.key != button), again]
    elif handled and not declared:
        detail += ". Then press MOVE or ATTACK, so that the camera knows that play has begun"
    elif flicks.window.held:
        advice = "If that was the flick, press OK" if declared else "Press any disc that was hit"
        detail = f"Something was heard. {advice}"
    return Prompt(turn.seat, text, choices, detail)


def _a(kind: str) -> str:
    return f"{'an' if kind == 'attack' else 'a'} {NOUNS[kind]}"


def just_flick_prompt(between_turns: Prompt, declared: str | None, *, handled: bool) -> Prompt:
    """The camera will see which disc acts, so a flick may be declared before any is chosen."""
    hint = "Then press its number" if handled else JUST_FLICK
    hint = f"{NOUNS[declared].capitalize()} declared: flick any ready disc" if declared else hint
    taken = {choice.key for choice in between_turns.choices}
    kinds = (each for each in declarations({"move": 1, "attack": 1}) if each.key not in taken)
    return replace(
        between_turns,
        choices=[*between_turns.choices, *kinds],
        detail=". ".join(filter(None, (between_turns.detail, hint))),
    )


def _who_was_hit(ctx: Context, now: Flicking, question: Question) -> Prompt:
    """The turn's own buttons, each labelled with what it would now do."""
    evidence, turn = ctx.state.flicks.pending[0], now.turn
    seen = camera_outcomes.weigh(ctx, turn, evidence).outcomes if evidence.seen else None

    def labelled(choice: Choice) -> Choice:
        if not (isinstance(choice.then, dict) and choice.then["do"] == "hit"):
            return choice
        pressed = replace(evidence, presses=(Press("", choice.then["disc"]),))
        flicks = interpretation.flicks_meant(ctx, turn, pressed, seen=seen)
        if not interpretation.is_certain(flicks):
            return choice
        words, disc = _in_words(now, flicks[0]), choice.then["disc"]
        return choice._replace(label=words if disc in words else f"{disc} was hit: {words}")

    kind = evidence.kind if turn.actions.get(evidence.kind or "") else None
    kind = kind or next_kind(ctx, turn)
    others = Choice(SOMETHING_ELSE, partial(_something_else, now, question, kind), "ok")
    choices = [*map(labelled, now.choices.numbered), others]
    return _asking(ctx, now, question, f"What did {_the_flick(ctx, turn)} do?", choices)


def _something_else(now: Flicking, question: Question, kind: str) -> Prompt:
    """OK leads here, and is so often pressed unseen that nothing on this page does any harm."""
    flicks = [flick for flick in question.flicks if flick]
    harmless = (f for f in flicks if f["kind"] == kind and now.game.is_harmless(now.game_state, f))
    nothing = next(harmless, {"do": "flick", "kind": kind})
    listed = partial(_likely_outcomes, now, flicks)
    choices = [
        _NOT_A_FLICK,
        _NEXT_PLAYERS,
        Choice("Enter it by hand", partial(now.game.flick_entry, now.game_state, None)),
        *now.choices.others,
        *[Choice("More", listed, NUMBERS)] * bool(flicks),
        Choice("No damage", nothing, "ok"),
    ]
    return Prompt(now.turn.seat, "Was no disc hit?", choices)


def _likely_outcomes(now: Flicking, flicks: Sequence[Json]) -> Prompt:
    distinct: dict[Hashable, Json] = {}
    for flick in flicks:
        distinct.setdefault(now.game.apply(now.game_state, flick)[0], flick)
    return Prompt(now.turn.seat, "What happened?", _answers(now, [*distinct.values()]))


def _which_was_it(ctx: Context, now: Flicking, question: Question) -> Prompt:
    """The answers sit on the buttons that were pressed, and then from 6 down.

    The numbers that are left still say that their disc was hit, by the next flick.
    """
    pressed = [press.disc for press in ctx.state.flicks.pending[0].presses]
    answers = _answers(now, [flick for flick in question.flicks if flick])
    text = f"Which did {_the_flick(ctx, now.turn)} do?"
    if any(flick and flick.get("extra") for flick in question.flicks):
        text = f"{now.turn.actor} has no attack left. What happened?"
        answers = [*_next_turn(now, pressed), *answers]
    own = [c.key for c in now.choices.numbered if c.then in [hit(d) for d in pressed if d]]
    keys = [k for k in dict.fromkeys((*own, *range(NUMBERS, 0, -1))) if k in range(1, NUMBERS + 1)]
    if len(answers) <= NUMBERS:
        answers = [answer._replace(key=key) for answer, key in zip(answers, keys, strict=False)]
    neither = [
        Choice("It was a slip", {"do": "dismiss"}),
        Choice("Enter it by hand", partial(now.game.flick_entry, now.game_state, None)),
    ]
    page = partial(Prompt, now.turn.seat, "What happened?", neither)
    why = question.reason or "the presses can mean either, and they end differently"
    choices = [*answers, Choice(SOMETHING_ELSE, page, "ok")]
    return _asking(ctx, now, replace(question, reason=why), text, choices)


def _next_turn(now: Flicking, pressed: Sequence[str | None]) -> list[Choice]:
    """Someone may have forgotten OK, and the next player pressed that number to choose a disc."""
    try:
        ended = now.game.apply(now.game_state, {"do": "end-turn"})[0]
    except Refusal:
        return []
    if len(pressed) > 1 or pressed[0] not in now.game.pieces_in_play(ended).next_actors:
        return []
    return [
        Choice(f"End the turn, and play {pressed[0]}", {"do": "next-player", "disc": pressed[0]})
    ]


def _had_the_turn_ended(ctx: Context, now: Flicking, question: Question) -> Prompt:
    who = _who_was_hit(ctx, now, question)
    own = Choice(f"It was {now.turn.actor}'s", lambda: who)
    text = f"A flick came after OK. Had {now.turn.actor}'s turn ended?"
    return _asking(ctx, now, question, text, [_NEXT_PLAYERS, own])


def _asking(
    ctx: Context, now: Flicking, question: Question, text: str, choices: Sequence[Choice]
) -> Prompt:
    detail, later = _capitalised(question.reason), len(ctx.state.flicks.pending) - 1
    detail += f" ({later} more to ask)" if later else ""
    return Prompt(now.turn.seat, text, choices, detail.strip(), kind="ruling", anyone=True)


def _the_flick(ctx: Context, turn: ActiveTurn) -> str:
    first, *later = ctx.state.flicks.pending
    declared = first.kind or turn.declared
    noun = NOUNS[declared] if declared and turn.actions.get(declared) else "flick"
    return f"{turn.actor}'s {'earlier ' * bool(later)}{noun}"


def _answers(now: Flicking, flicks: Sequence[Json]) -> list[Choice]:
    mixed = len({flick["kind"] for flick in flicks}) > 1
    return [
        Choice(_in_words(now, f, named=mixed and f["kind"] != now.turn.declared), f) for f in flicks
    ]


def _in_words(now: Flicking, flick: Json, *, named: bool = False) -> str:
    effect = now.game.describe(now.game_state, flick)
    return _capitalised(f"{NOUNS[flick['kind']]}: {effect}" if named else effect)


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def chooses_a_disc(prompt: Prompt) -> bool:
    """Any other prompt between turns is the rules' own question, which comes first."""
    return any(isinstance(c.then, dict) and c.then["do"] == "activate" for c in prompt.choices)


def whose_flick_prompt(between_turns: Prompt) -> Prompt:
    """A flick is waiting, but no disc is acting."""
    return replace(
        between_turns,
        text="Another flick was heard. Which disc made it?",
        choices=[
            *(choice for choice in between_turns.choices if choice.key != "ok"),
            _NOT_A_FLICK._replace(key="ok"),
        ],
        detail=between_turns.text,
        kind="ruling",
        anyone=True,
    )
