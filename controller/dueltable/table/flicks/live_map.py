"""The live map, as it is published: where the pieces lie, and the last flick drawn over them."""

from itertools import islice
from typing import Any

from dueltable.errors import Refusal
from dueltable.games.flicking import SHOT
from dueltable.games.protocol import Choice, Event
from dueltable.messages.live_map import (
    Map,
    MapBlock,
    MapContact,
    MapFlick,
    MapLine,
    MapPath,
    MapPiece,
)
from dueltable.messages.observations import Point
from dueltable.messages.wire import Json
from dueltable.referee.evidence import FlickEvidence
from dueltable.table.config import CameraConfig
from dueltable.table.context import Context
from dueltable.table.flicks import naming
from dueltable.table.state import Step

_STEPS_BACK = 6
_WORTH_DRAWING_MM = 2.5


def map_of(ctx: Context) -> Map | None:
    state, camera = ctx.state, ctx.config.camera
    if camera is None or not ctx.source.sees_pieces:
        return None
    if not (in_play := ctx.pieces_in_play()):
        return _at_the_end(ctx, camera)
    positions, pitch = state.camera.positions, camera.pitch
    astray = state.camera.astray(camera, in_play.return_mm)
    shown = (*in_play.pieces, *in_play.crates, SHOT)
    lines = {"goal": pitch.goals.values(), "gate": pitch.gates, "court": pitch.court.values()}
    unnamed = tuple(map(_whole, naming.unnamed_places(ctx).values()))
    asked = any(prompt.key == naming.KEY for prompt in state.prompts)
    return _table(
        ctx,
        camera,
        unnamed=unnamed,
        ringed=unnamed[0] if unnamed and asked else None,
        pieces=tuple(
            MapPiece(id=piece, at=_whole(positions.places[piece]))
            for piece in shown
            if piece in positions.places
        ),
        unsure=tuple(piece for piece in shown if piece in positions.unsure),
        astray=tuple(piece for piece in shown if piece in astray),
        lines=tuple(
            MapLine.model_validate({"kind": kind, "ends": ends})
            for kind, marked in lines.items()
            if kind == in_play.lines
            for ends in marked
        ),
        flick=None if state.put_back else _last_flick(ctx),
        put_back=state.put_back.pieces if state.put_back else (),
        put_back_terrain=state.put_back.terrain if state.put_back else (),
    )


def _at_the_end(ctx: Context, camera: CameraConfig) -> Map | None:
    """The flick that ended the match can still be replayed, among the pieces as it left them."""
    step = _last_flick_step(ctx) if ctx.state.head and not ctx.state.unfinished else None
    if not (step and (flick := step.evidence) and flick.tracked):
        return None
    places = flick.seen.after if flick.seen else {}
    pieces = tuple(MapPiece(id=piece, at=_whole(at)) for piece, at in places.items())
    return _table(ctx, camera, pieces=pieces, flick=_drawn(flick, step.command))


def _table(ctx: Context, camera: CameraConfig, **on_it: Any) -> Map:
    terrain = tuple(
        MapBlock(id=b.id, corners=tuple(map(_whole, b.outline or b.corners)))
        for b in ctx.state.camera.positions.blocks
    )
    width, depth = camera.size
    return Map(
        width=width, depth=depth, round=camera.round, disc=camera.disc_mm, terrain=terrain, **on_it
    )


def replay_choices(ctx: Context) -> list[Choice]:
    return [Choice("Replay the last flick", {"do": "replay-flick"})] if _can_replay(ctx) else []


def replay_flick(ctx: Context, command: Json) -> None:
    """The menu closes, since a screen may show the phones' codes in the map's place under it."""
    if not _can_replay(ctx):
        raise Refusal("no-flick", "The map has no tracked flick to replay.")
    ctx.state.correcting = False
    ctx.events.append(Event("replay"))


def _can_replay(ctx: Context) -> bool:
    flick = table.flick if (table := map_of(ctx)) else None
    return bool(flick and any(path.ms for path in flick.paths))


def _last_flick(ctx: Context) -> MapFlick | None:
    if ctx.state.flicks.pending:
        return _drawn(ctx.state.flicks.pending[0], None)
    step = _last_flick_step(ctx)
    return _drawn(step.evidence, step.command) if step and step.evidence else None


def _last_flick_step(ctx: Context) -> Step | None:
    steps = islice(ctx.current()[1].lineage(), _STEPS_BACK)
    return next((step for step in steps if step.command["do"] == "flick"), None)


def _drawn(flick: FlickEvidence, ruling: Json | None) -> MapFlick | None:
    """A question shows only what was seen and heard, so that no guess sways the answer."""
    if tracked := flick.tracked:
        followed = (
            MapPath(
                id=p,
                points=tuple((x, y) for _, x, y in path),
                ms=tuple(ms for ms, *_ in path),
                gone=p in tracked.fell,
            )
            for p, path in tracked.paths.items()
        )
        met = (MapContact(ms=c.ms, pair=c.pair) for c in tracked.contacts if c.chance > 0.5)
        return MapFlick(asked=ruling is None, paths=tuple(followed), contacts=tuple(met))
    if (displacements := flick.seen) is None:
        return None
    paths = {
        piece: tuple(at[piece] for at in (displacements.before, displacements.after) if piece in at)
        for piece in displacements.before
        if displacements.has_left(piece, _WORTH_DRAWING_MM)
    }
    if ruling and flick.paths:
        paths = dict(flick.paths)
    fell = ruling.get("fell", ()) if ruling else [p for p in paths if p not in displacements.after]
    return MapFlick(
        asked=ruling is None,
        paths=tuple(
            MapPath(id=piece, points=tuple(map(_whole, path)), gone=piece in fell)
            for piece, path in paths.items()
            if path
        ),
        rang=tuple(dict.fromkeys(knock.sensor for knock in flick.knocks if knock.kind == "T")),
    )


def _whole(place: Point) -> tuple[int, int]:
    return round(place[0]), round(place[1])
