"""Which flicks the players' presses can mean, given what was heard and seen. It changes nothing."""

from collections.abc import Hashable, Sequence

from dueltable.errors import Refusal
from dueltable.games.flicking import TERRAIN, ActiveTurn
from dueltable.messages.wire import Json
from dueltable.referee import presses
from dueltable.referee.evidence import FlickEvidence
from dueltable.referee.impact.outcomes import Outcome
from dueltable.table.context import Context
from dueltable.table.flicks import camera_outcomes
from dueltable.table.flicks.learning import sensor_model, sounds_heard
from dueltable.table.flicks.next_kind import attacks_are_spent, next_kind

_CAMERA_AGREES = 0.02
"""With less than this on what was pressed, the camera has missed something, and is left out."""
_LIKELY = 0.2
"""Of the camera's outcomes that fit the presses."""


def flicks_meant(
    ctx: Context,
    turn: ActiveTurn,
    evidence: FlickEvidence,
    *,
    turn_ends: bool = False,
    seen: Sequence[Outcome] | None = None,
) -> list[Json]:
    """One for each state that the match could be left in. `seen` saves weighing the camera's."""
    told, pressed = evidence.presses, presses.tally(evidence.presses)
    kinds = _kinds(ctx, turn, evidence, pressed)
    if ruled := evidence.ruled:
        if presses.fits(ruled, turn.actor, pressed):
            return [ruled]
        if ruled["kind"] in kinds:
            pressed = presses.tally((*presses.presses_for(ruled, turn.actor, "referee"), *told))
    elif evidence.seen:
        if seen is None:
            seen = camera_outcomes.weigh(ctx, turn, evidence).outcomes
        if flick := _as_seen(turn, kinds, pressed, seen):
            return [flick]
    sounds = [] if evidence.fetching else sounds_heard(ctx, evidence)
    found = [each for kind in kinds for each in presses.candidates(turn, kind, pressed, sounds)]
    least = min(each.cost for each in found)
    # A fall comes first, since showing it for a moment defeats nobody.
    found.sort(key=lambda each: (each.cost, kinds.index(each.flick["kind"]), -_falls(each.flick)))
    flicks = [
        flick if turn.actions.get(flick["kind"]) else flick | {"extra": True}
        for cost, flick in found
        if cost <= least + 1 or not turn.actions.get(flick["kind"])
    ]
    return flicks if len(flicks) == 1 else _distinct(ctx, flicks, turn_ends)


def is_certain(flicks: Sequence[Json]) -> bool:
    """An attack too many is always asked about: the turn may be over."""
    return len(flicks) == 1 and not flicks[0].get("extra")


def offer(ctx: Context, turn: ActiveTurn, evidence: FlickEvidence, flick: Json) -> str:
    """Words for a sound that this flick leaves unexplained."""
    if turn.ball or turn.crates or evidence.seen or flick["kind"] != "attack":
        return ""
    model = sensor_model(ctx)
    loud = [sound.kind for sound in sounds_heard(ctx, evidence) if not model.is_weak(sound)]
    on_terrain = sum(TERRAIN in pair for pair in flick["contacts"])
    if loud.count("C") > max(len(flick["contacts"]) - on_terrain, 1):
        return "Another clack was heard. Press any other disc that was hit"
    if loud.count("T") > on_terrain:
        return "Another block rang. Press any other disc that hit terrain"
    return ""


def _kinds(
    ctx: Context, turn: ActiveTurn, evidence: FlickEvidence, pressed: presses.Pressed
) -> list[str]:
    """The likeliest first. Undeclared, a press on any disc but the acting one means an attack."""
    declared, shown = evidence.kind or turn.declared, next_kind(ctx, turn)
    if declared and turn.actions.get(declared):
        return [declared]
    left = sorted((kind for kind, count in turn.actions.items() if count), key=lambda k: k != shown)
    struck = any(disc != turn.actor for disc in pressed.discs)
    if struck and attacks_are_spent(ctx, turn):
        return ["attack", *left]
    if struck or (pressed.facts.get("kind") == "attack" and not pressed.discs):
        return [kind for kind in left if kind != "move"] or left
    return [kind for kind in left if kind != "ranged" or kind == shown] or left


def _as_seen(
    turn: ActiveTurn, kinds: Sequence[str], pressed: presses.Pressed, seen: Sequence[Outcome]
) -> Json | None:
    """The simplest of the likely ones, since another press can add to it."""
    fitting = [
        (chance, flick)
        for chance, flick in seen
        if flick and flick["kind"] in kinds and presses.fits(flick, turn.actor, pressed)
    ]
    if not fitting or fitting[0][0] < _CAMERA_AGREES:
        return None
    likely = (flick for chance, flick in fitting if chance >= _LIKELY * fitting[0][0])
    return min(likely, key=lambda flick: len(presses.presses_for(flick, turn.actor)))


def _falls(flick: Json) -> int:
    return len(flick["fell"])


def _distinct(ctx: Context, flicks: Sequence[Json], turn_ends: bool) -> list[Json]:
    game, game_state = ctx.flick_game(), ctx.current()[1].game_state
    assert game is not None
    alike: dict[Hashable, list[Json]] = {}
    refusal = None
    for flick in flicks:
        try:
            alike.setdefault(game.outcome(game_state, flick, turn_ends), []).append(flick)
        except Refusal as error:
            refusal = error
    if refusal and not alike:
        raise refusal
    distinct = []
    for outcome, group in alike.items():
        # A disc that may still be on the table must stay there, or it could not be pressed again.
        sure = set.intersection(*(set(flick["fell"]) for flick in group))
        cautious = next((flick for flick in group if set(flick["fell"]) == sure), None)
        cautious = cautious or _with_terrain_for_falls(group[0], sure)
        is_alike = cautious in group or game.outcome(game_state, cautious, turn_ends) == outcome
        distinct += [cautious] if is_alike else group
    return distinct


def _with_terrain_for_falls(flick: Json, sure: set[str]) -> Json:
    unsure = [[disc, TERRAIN] for disc in flick["fell"] if disc not in sure]
    fell = [disc for disc in flick["fell"] if disc in sure]
    return flick | {"contacts": [*flick["contacts"], *unsure], "fell": fell}
