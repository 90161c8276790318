"""What the next flick will be, unless the players say otherwise."""

from collections.abc import Iterator
from itertools import takewhile

from dueltable.games.flicking import ActiveTurn
from dueltable.messages.wire import Json
from dueltable.table.context import Context


def next_kind(ctx: Context, turn: ActiveTurn) -> str:
    """A turn starts on a move. A declaration holds until it is changed, or that kind is used up."""
    declared = (command["kind"] for command in _this_turn(ctx) if command["do"] == "declare")
    kinds = (turn.declared, next(declared, None), "move", "attack", "ranged")
    return next(kind for kind in kinds if kind and turn.actions.get(kind))


def attacks_are_spent(ctx: Context, turn: ActiveTurn) -> bool:
    """As against a disc that had none."""
    if turn.actions.get("attack") or turn.actions.get("ranged"):
        return False
    game = ctx.flick_game()
    assert game is not None
    for step in ctx.current()[1].lineage():
        before = game.active_turn(step.parent.game_state) if step.parent else None
        if step.command["do"] == "activate" or (before and before.actor != turn.actor):
            return False
        if before and (before.actions.get("attack") or before.actions.get("ranged")):
            return True
    return False


def _this_turn(ctx: Context) -> Iterator[Json]:
    """Newest first."""
    commands = (step.command for step in ctx.current()[1].lineage())
    return takewhile(lambda command: command["do"] not in ("activate", "end-turn"), commands)
