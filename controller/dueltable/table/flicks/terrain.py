"""Which blocks are in play. The players tap them, or keep last time's."""

from dataclasses import replace

from pydantic import BaseModel, ConfigDict

from dueltable.errors import Refusal, quote, suggest
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json
from dueltable.table.config import TableConfig
from dueltable.table.context import Context
from dueltable.table.state import Terrain
from dueltable.validation import parse, refuse_typos


class TerrainCommand(BaseModel):
    model_config = ConfigDict(strict=True)

    blocks: list[str] | None = None
    unsensed: bool


def blocks_in_play(config: TableConfig, terrain: Terrain) -> tuple[str, ...]:
    known, chosen = config.by_kind["T"], terrain.blocks
    return known if chosen is None else tuple(block for block in known if block in chosen)


def terrain_choices(ctx: Context) -> list[Choice]:
    if not ctx.config.by_kind["T"]:
        return []
    if ctx.state.terrain.blocks is None:
        return [Choice("Tap the blocks in play", {"do": "tap-terrain"})]
    blocks = blocks_in_play(ctx.config, ctx.state.terrain)
    return [Choice(f"Change terrain ({len(blocks)} in play)", {"do": "tap-terrain"})]


def begin_tapping(ctx: Context, command: Json) -> None:
    ctx.state.terrain = replace(ctx.state.terrain, tapped=())
    ctx.state.correcting = False


def tap(ctx: Context, block: str) -> None:
    terrain = ctx.state.terrain
    if terrain.tapped is not None and block not in terrain.tapped:
        ctx.state.terrain = replace(terrain, tapped=(*terrain.tapped, block))


def tapping_prompt(ctx: Context, tapped: tuple[str, ...]) -> Prompt:
    blocks = list(tapped or blocks_in_play(ctx.config, ctx.state.terrain))
    choices = [
        Choice(label, {"do": "terrain", "blocks": blocks, "unsensed": unsensed})
        for label, unsensed in (
            ("Done: all terrain has a sensor", False),
            ("Done: some has none", True),
        )
    ]
    detail = f"{'Tapped' if tapped else 'Or keep'}: {', '.join(blocks) or 'none'}"
    return Prompt(None, "Tap each block that is in play", choices, detail)


def set_terrain(ctx: Context, command: Json) -> None:
    refuse_typos(command, frozenset(TerrainCommand.model_fields), "terrain")
    told, known = parse(TerrainCommand, command, "terrain"), ctx.config.by_kind["T"]
    for block in told.blocks or ():
        if block not in known:
            message = f"There is no terrain sensor {quote(block)}. {suggest(block, known)}"
            raise Refusal("unknown-sensor", message)
    blocks = (
        blocks_in_play(ctx.config, ctx.state.terrain) if told.blocks is None else tuple(told.blocks)
    )
    ctx.state.terrain = Terrain(blocks, told.unsensed)
