"""What the camera measures between flicks: the rules' questions, and where a fallen disc is put."""

from dueltable.games.protocol import Event
from dueltable.messages.observations import TROUBLES
from dueltable.referee.vision import lines
from dueltable.table.context import Context
from dueltable.table.match import timeline


def answer_the_rules(ctx: Context) -> None:
    """After an undo the question is left to the players, who may have disagreed."""
    state, camera = ctx.state, ctx.config.camera
    if camera is None or state.camera.due is not None:
        return
    while not (state.redo or state.flicks.pending or state.amendment or state.correcting):
        in_play, positions = ctx.pieces_in_play(), state.camera.positions
        if in_play is None or in_play.measurement is None:
            return
        places = {
            piece: at for piece, at in positions.places.items() if piece not in positions.unsure
        }
        choice = lines.answer(
            in_play.measurement, camera.pitch, places, camera.size, camera.disc_mm / 2
        )
        if choice is None:
            return
        timeline.play(ctx, {"do": "answer", "choice": choice})
        ctx.events.append(
            Event("measured", data={"about": in_play.measurement.about, "choice": choice})
        )


def warnings(ctx: Context) -> list[str]:
    state, camera, in_play = ctx.state, ctx.config.camera, ctx.pieces_in_play()
    if camera is None or in_play is None or state.tally_chosen:
        return []
    if not ctx.source.sees_pieces:
        why = TROUBLES.get(state.camera.condition or "", "is not running")
        return [f"The camera {why}: the table judges without it."]
    return [
        f"{piece} is {_inches(mm)} from the edge: "
        f"put it back within {_inches(in_play.return_mm)} of where it left."
        for piece, mm in state.camera.astray(camera, in_play.return_mm).items()
        if piece in in_play.pieces and in_play.return_mm
    ]


def _inches(mm: float) -> str:
    return f"{mm / 25.4:.0f} in"
