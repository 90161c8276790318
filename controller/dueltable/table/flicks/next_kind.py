"""What the next flick will be, unless the players say otherwise."""

from collections.abc import Iterator
from itertools import takewhile

from dueltable.games.flicking import ActiveTurn
from dueltable.table.context import Context
from dueltable.table.state import Step


def next_kind(ctx: Context, turn: ActiveTurn) -> str:
    """A turn starts on a move. A declaration holds until it is changed, or that kind is used up."""
    declared = (kind for step in _this_turn(ctx) if (kind := _declared_in(step)))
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


def _this_turn(ctx: Context) -> Iterator[Step]:
    """Newest first."""
    steps = ctx.current()[1].lineage()
    return takewhile(lambda step: step.command["do"] not in ("activate", "end-turn"), steps)


def _declared_in(step: Step) -> str | None:
    """A flick that was declared before its disc was known has no `declare` step."""
    if step.command["do"] == "declare":
        return str(step.command["kind"])
    return step.evidence.kind if step.evidence else None
