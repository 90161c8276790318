"""`dueltable track`, to try a table on a recording before hanging a camera over it."""

from pathlib import Path
from typing import Annotated

import typer

from dueltable.cli.options import JsonOption, print_json, progress_bar


def track(
    video: Annotated[Path, typer.Argument(help="A video from a camera that keeps still.")],
    disc_px: Annotated[
        float, typer.Option(min=6, max=2000, help="A disc's width in the picture, in pixels.")
    ],
    as_json: JsonOption = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the flicks on a copy of the video.")
    ] = None,
) -> None:
    """Find the flicks in a video. It needs no table file and no stickers."""
    from dueltable.hardware.camera.extra import require_camera

    require_camera()
    from dueltable.tools.track import report
    from dueltable.tools.track.video import Video, flicks_in

    if out:
        report.check_output(out, video)
    source = Video(video)
    with progress_bar("Tracking", source.length or None) as advance:
        flicks = flicks_in(source, disc_px, advance)
    if as_json:
        print_json({"flicks": flicks})
    else:
        print(*report.lines(flicks, source, disc_px), sep="\n")
    if out:
        with progress_bar("Drawing", source.length or None) as advance:
            report.draw(source, flicks, disc_px, out, advance)
