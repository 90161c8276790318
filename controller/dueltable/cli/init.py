"""The commands for someone who is building a table."""

import os
import shlex
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dueltable.errors import DuelTableError, UsageError, quote
from dueltable.tools.init.presets import PRESETS, preset_text, summary
from dueltable.tools.init.saving import back_up, save

if TYPE_CHECKING:
    from dueltable.table_file.model import TableFile


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


def _say(text: str) -> None:
    print(text, flush=True)


def _at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def init(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The table file to write.")] = Path(
        "table.toml"
    ),
    preset: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"One of: {', '.join(PRESETS)}.")
    ] = None,
    learn: Annotated[
        bool | None,
        typer.Option(
            "--learn/--no-learn",
            help="Find each input, or set up the camera. Done by default at a terminal.",
            show_default=False,
        ),
    ] = None,
    ports: Annotated[
        list[str] | None,
        typer.Option("--port", metavar="PORT", help="Look for nodes here only. Repeatable."),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on learning the wiring of an existing FILE.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Replace FILE, keeping a copy as FILE.bak.")
    ] = False,
) -> None:
    """Write a table file from a preset, and learn its wiring or set up its camera."""
    from dueltable.table_file.loader import load_table

    if resume and (preset or force or learn is False):
        raise UsageError("--resume learns an existing file: it takes no preset, force or no-learn.")
    if ports and learn is False:
        raise UsageError("--port is for learning the wiring. Leave out --port or --no-learn.")
    if resume:
        load_table(file)
    else:
        _write_preset(file, preset, force)
    name = shlex.quote(str(file))
    table = load_table(file)
    if table.camera and table.camera.tracking and not (table.sensors or table.panels or ports):
        _set_up_camera(file, table, insist=resume or learn, is_new=not resume)
        return
    if resume or ports or (_at_terminal() if learn is None else learn):
        _learn(file.absolute(), ports or [], f"Go on with: dueltable init {name} --resume")
    else:
        _say(f"It has the preset's wiring. To learn yours: dueltable init {name} --resume")
    steps = ["check", "calibrate", "run"] if load_table(file).sensors else ["check", "run"]
    _say("Next:" + "".join(f"\n  dueltable {step} {name}" for step in steps))


def _set_up_camera(file: Path, table: "TableFile", *, insist: bool | None, is_new: bool) -> None:
    from dueltable.hardware.camera import extra

    name, done = shlex.quote(str(file)), False
    if not extra.is_installed():
        _say(extra.MISSING)
    elif not (_at_terminal() if insist is None else insist):
        _say("The camera is not set up yet. That takes a screen, a mouse and a few minutes.")
    else:
        done = _lead_through_set_up(file, table, insist=bool(insist), is_new=is_new)
    steps = [f"calibrate {name} --only camera"] * (not done) + [f"run {name}"]
    _say("Next:" + "".join(f"\n  dueltable {step}" for step in steps))


def _lead_through_set_up(file: Path, table: "TableFile", *, insist: bool, is_new: bool) -> bool:
    from dueltable.tools.webcam.choosing import cameras_here
    from dueltable.tools.webcam.job import set_up
    from dueltable.tools.webcam.window import open_window

    if not (insist or (table.camera and cameras_here(table.camera))):
        _say("No camera was found. Plug one in, or have a phone's stream address ready.")
        return False
    with open_window() as window:
        if window is None:
            _say("There is no screen to show the camera's picture on. Go on where there is one.")
            return False
        _say("Go on in the window.")
        results, lines = set_up(window, file.absolute(), table, with_backup=not is_new)
    _say("\n".join(lines))
    return results["verdict"] not in (None, "poor")


def _write_preset(file: Path, preset: str | None, force: bool) -> None:
    replacing = os.path.isfile(file)  # noqa: PTH113 (Path.is_file raises in a closed folder)
    if replacing and not force:
        raise DuelTableError(
            f"{file}: exists already. Use --resume to learn its wiring, or --force to replace it."
        )
    preset = _choose_preset() if preset is None else preset
    text = preset_text(preset)
    if replacing:
        _say(f"The old file is kept as {back_up(file)}.")
    save(file, text.encode())
    _say(f'Wrote {file} from the preset "{preset}".')


def _choose_preset() -> str:
    by_number = {str(number): name for number, name in enumerate(PRESETS, 1)}
    for number, name in by_number.items():
        _say(f"  {number}  {name:8} {summary(name)}")
    if not _at_terminal():
        _say(f'With no --preset and no terminal to ask at, it is "{PRESETS[0]}".')
        return PRESETS[0]
    while True:
        answer = str(typer.prompt("Which is nearest to your table?", default="1")).strip().lower()
        if (name := by_number.get(answer, answer)) in PRESETS:
            return name
        _say(f"Type a number from 1 to {len(PRESETS)}.")


def _learn(file: Path, ports: list[str], how_to_go_on: str) -> None:
    import asyncio

    from dueltable.services.runner.loop import stoppable
    from dueltable.tools.init.learn_file import Inputs, learn_file
    from dueltable.tools.init.wizard import Pace

    inputs = Inputs(ports, None if sys.stdin is None else sys.stdin.fileno())
    try:
        if asyncio.run(stoppable(learn_file(file, inputs, _say, Pace()))):
            _say(f"Saved {file}.")
            return
        why = "Stopped early."
    except (asyncio.CancelledError, KeyboardInterrupt):
        why = "\nInterrupted."
    except DuelTableError as error:
        why = str(error)
    raise DuelTableError(f"{why} {file} is valid and has every answer so far.\n{how_to_go_on}")


def markers(
    table_file: Annotated[
        Path | None, typer.Argument(metavar="[TABLE.toml]", help="Label its blocks too.")
    ] = None,
    players: Annotated[int, typer.Option(min=1, max=26, help="Seats A, B, …")] = 2,
    discs: Annotated[
        int | None,
        typer.Option(min=0, max=50, help="For each player: 5, or as many as the camera knows."),
    ] = None,
    disc_mm: Annotated[
        int | None, typer.Option(min=15, max=80, help="The discs' diameter; 30 by default.")
    ] = None,
    camera: Annotated[
        bool | None,
        typer.Option(
            "--camera/--no-camera",
            help="Camera stickers and a lens board. The default if the table has a camera.",
            show_default=False,
        ),
    ] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.a4,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="PDF")] = Path("markers.pdf"),
) -> None:
    """Make a PDF of true-scale labels for discs and blocks, or of stickers for the camera."""
    from dueltable.table_file.loader import load_table
    from dueltable.table_file.wiring import NO_CORNERS
    from dueltable.tools.markers.camera_stickers import camera_labels, most_discs
    from dueltable.tools.markers.labels import block_labels, disc_labels
    from dueltable.tools.markers.pdf import RULER_MM, can_print, lay_out, pdf_of

    if output.suffix.lower() != ".pdf":
        raise UsageError(f"--output is a PDF, so end its name with .pdf, unlike {quote(output)}.")
    table = load_table(table_file)
    camera = table.camera is not None if camera is None else camera
    tracking = bool(table.camera and table.camera.tracking)
    if camera and table.table.shape == "round" and not tracking:
        raise UsageError(f"{NO_CORNERS} Give it a [camera] with tracking = true, which needs none.")
    across = disc_mm or (table.camera.disc_mm if table.camera else 30)
    if camera and table.camera and across != table.camera.disc_mm:
        raise UsageError(
            f"The camera looks for stickers of {table.camera.disc_mm:g} mm. Instead of --disc-mm, "
            f"write disc_mm = {across} under [camera] in {table_file}."
        )
    if discs is None:
        discs = min(5, max(most_discs(players), 1)) if camera else 5
    blocks = list(block_labels(table))
    if camera:
        labels = [*blocks, *camera_labels(table, players, discs, across)]
    else:
        labels = [*disc_labels(players, discs, across), *blocks]
    if not labels:
        raise UsageError("There is nothing to print. Give --discs, or a table file with blocks.")
    for text in dict.fromkeys(label.text for label in blocks if not can_print(label.text)):
        print(f"The font lacks some of {quote(text)}: write that label by hand.", file=sys.stderr)
    pages = lay_out(labels, paper)
    save(output, pdf_of(pages, paper))
    count = f"{len(pages)} {paper.capitalize()} page{'s' * (len(pages) > 1)}"
    what = "disc" if camera and tracking and not blocks else "disc and block"
    _say(f"Wrote {output}: {len(labels)} labels on {count}, two for each {what}.")
    if camera:
        _say(f"Discs for each player: {discs}.")
        _say_where_stickers_go(table)
    _say(f"Print it at 100%, and check that its ruler measures {RULER_MM} mm.")


def _say_where_stickers_go(table: "TableFile") -> None:
    from dueltable.hardware.camera.stickers import block_ids

    sensors = [sensor.id for sensor in table.sensors if sensor.role == "terrain"]
    numbers = {block_id: f"T{number}" for number, block_id in block_ids(table).items()}
    _say("Use matt paper. Round stickers go on both faces of a piece; ?1 to ?6 are the crates.")
    if table.camera and table.camera.tracking:
        _say("This camera needs no stickers. They only spare you naming discs that look alike.")
        return
    _say("NW, NE, SE and SW go flush in the table's corners, clockwise.")
    _say("A block's two go flush in opposite corners of its top.")
    for sensor in sensors:
        _say(f"  {numbers.get(sensor, 'No sticker is left for'):3} {sensor}")
