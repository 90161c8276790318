"""Replacing a recent flick and reapplying what followed it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile

from dueltable.errors import Refusal, quote
from dueltable.games.flicking import as_flick_game
from dueltable.games.protocol import AnyGame, Choice, Event, Prompt
from dueltable.messages.wire import Json
from dueltable.table.context import Context
from dueltable.table.flicks.learning import learn
from dueltable.table.match import table_rules, timeline
from dueltable.table.state import Amendment, Step

REACH = 5
_ACTOR = "made_by"
_LOSES_NOTHING = ("declare", "end-turn", "time")
"""Commands that may be left out without asking when they no longer fit."""


def recent_flicks(head: Step) -> list[Step]:
    """Newest first."""
    return list(islice((s for s in head.lineage() if s.command["do"] == "flick"), REACH))


def amend(ctx: Context, command: Json) -> None:
    match, head = ctx.current()
    if head.abandoned:
        raise Refusal("match-over", "The match was abandoned. Undo that first.")
    flicks, back = recent_flicks(head), command.get("flick", 1)
    if not flicks:
        raise Refusal("nothing-to-amend", "No flick has been made in this match.")
    if type(back) is not int or not 1 <= back <= len(flicks):
        message = f'"flick" counts back from 1, the latest, to {len(flicks)}, not {quote(back)}.'
        raise Refusal("bad-command", message)
    wrong = flicks[back - 1]
    assert wrong.parent is not None
    later = takewhile(lambda step: step is not wrong, head.lineage())
    followed = [_with_actor(match.game, step) for step in later][::-1]
    if command.get("remove") is True:
        base = next(s for s in wrong.parent.lineage() if s.command["do"] != "declare")
    else:
        told = {key: value for key, value in command.items() if key not in ("do", "flick")}
        if not told:
            message = (
                'amend needs the flick as it was ("kind", "contacts", "fell") or "remove": true.'
            )
            raise Refusal("bad-command", message)
        base = _extend(ctx, wrong.parent, {"do": "flick", "kind": wrong.command.get("kind")} | told)
        game = as_flick_game(match.game)
        if wrong.evidence and game and (turn := game.active_turn(wrong.parent.game_state)):
            learn(ctx, wrong.evidence, base.command, turn.vague_kinds)
    _reapply(ctx, base, followed)


def refit(ctx: Context, command: Json) -> None:
    """The answer to a command that no longer fits."""
    amendment, how = ctx.state.amendment, command.get("how")
    if amendment is None:
        raise Refusal("no-question", "No amendment is waiting for an answer.")
    if how == "cancel":
        ctx.state.amendment = None
    elif how == "skip":
        _reapply(ctx, amendment.head, amendment.rest[1:])
    elif how == "stop":
        _reapply(ctx, amendment.head, ())
    elif isinstance(how, dict) and isinstance(how.get("do"), str):
        _reapply(ctx, _extend(ctx, amendment.head, how), amendment.rest)
    else:
        raise Refusal("bad-command", '"how" is "skip", "stop", "cancel" or a command to put first.')


def _actor(game: AnyGame, game_state: object) -> str | None:
    turn = flick_game.active_turn(game_state) if (flick_game := as_flick_game(game)) else None
    return turn.actor if turn else None


def _with_actor(game: AnyGame, step: Step) -> Json:
    """A flick does not name its disc, and must not fall to another when it is applied again."""
    if step.command["do"] != "flick" or step.parent is None:
        return step.command
    return step.command | {_ACTOR: _actor(game, step.parent.game_state)}


def _for_its_actor(game: AnyGame, game_state: object, command: Json) -> Json:
    was, now = command.get(_ACTOR), _actor(game, game_state)
    if was and now and was != now:
        raise Refusal("not-your-turn", f"{was} made that flick, but {now} would now be acting.")
    return {key: value for key, value in command.items() if key != _ACTOR}


def _extend(ctx: Context, parent: Step, command: Json) -> Step:
    command = _for_its_actor(ctx.current()[0].game, parent.game_state, command)
    step = timeline.new_step(ctx, parent, command, *table_rules.apply(parent, command))
    ctx.steps.append(step)
    return step


def _reapply(ctx: Context, step: Step, commands: Sequence[Json]) -> None:
    state = ctx.state
    for done, command in enumerate(commands):
        try:
            step = _extend(ctx, step, command)
        except Refusal as refusal:
            if command["do"] not in _LOSES_NOTHING:
                state.amendment = Amendment(step, tuple(commands[done:]), refusal.message)
                state.correcting = False
                ctx.events.append(Event("question"))
                return
    event = Event("amend", "Corrected: a flick was amended")
    state.steps_made += 1
    log = (*step.log, event.text)[-timeline.LOG_LINES :]
    amended = replace(
        step, number=state.steps_made, undo_to=state.head, log=log, evidence=None, amended=True
    )
    ctx.events.append(event)
    timeline.keep(ctx, amended)
    timeline.forget_declaration(ctx)


def misfit_prompt(ctx: Context, amendment: Amendment) -> Prompt:
    game, game_state = ctx.current()[0].game, amendment.head.game_state

    def makes_it_fit(first: Json) -> bool:
        try:
            after = game.apply(game_state, first)[0]
            game.apply(after, _for_its_actor(game, after, amendment.rest[0]))
        except Refusal:
            return False
        return True

    choices = [
        Choice(f"First: {timeline.name_of(choice.then)}", {"do": "refit", "how": choice.then})
        for prompt in game.prompts(game_state)
        if not prompt.secret
        for choice in prompt.choices
        if isinstance(choice.then, dict)
        and choice.then["do"] != "tally"
        and makes_it_fit(choice.then)
    ]
    choices += [
        Choice("Leave it out", {"do": "refit", "how": "skip"}),
        Choice("Leave out all from there on", {"do": "refit", "how": "stop"}),
        Choice("Cancel the amendment", {"do": "refit", "how": "cancel"}),
    ]
    if _was_secret(ctx, amendment.rest[0]):
        text, detail = "After that change, a secret choice no longer fits", ""
    else:
        name, detail = timeline.name_of(amendment.rest[0]), amendment.problem
        text = f"After that change, “{name}” no longer fits"
    return Prompt(None, text, choices, detail, kind="ruling", anyone=True)


def _was_secret(ctx: Context, command: Json) -> bool:
    match, head = ctx.current()
    step = next((step for step in head.lineage() if step.command == command), None)
    asked = match.game.prompts(step.parent.game_state) if step and step.parent else ()
    return any(prompt.secret for prompt in asked)
