"""The command that measures a table's sensors and camera."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from dueltable.cli.options import DataOption, JsonOption, NoiseLevel, print_json
from dueltable.errors import DuelTableError, UsageError, quote
from dueltable.messages.wire import Json


class Part(StrEnum):
    camera = "camera"
    sensors = "sensors"


def calibrate(
    table_file: Annotated[Path | None, typer.Argument(metavar="[TABLE.toml]")] = None,
    data: DataOption = None,
    broker: Annotated[
        str | None,
        typer.Option(
            metavar="mqtt://HOST:PORT",
            envvar="DUELTABLE_BROKER",
            help="To reach a daemon that is running, and devices with mqtt = true.",
        ),
    ] = None,
    only: Annotated[Part | None, typer.Option(help="Leave the other part out.")] = None,
    preview: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Keep the camera's view in this file too.")
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="About a third of the shots.")] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Go on after a stop.")] = False,
    report: Annotated[Path | None, typer.Option(metavar="SVG", help="Where to plot.")] = None,
    simulate: Annotated[bool, typer.Option("--simulate", help="Use the simulator.")] = False,
    noise: Annotated[NoiseLevel | None, typer.Option(help="For --simulate.")] = None,
    seed: Annotated[int | None, typer.Option(help="For --simulate.")] = None,
    save: Annotated[
        bool, typer.Option("--save", help="Store simulated figures as if they were real.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Set up the camera; take practice shots, to measure each sensor."""
    from dueltable.bus.address import BrokerAddress
    from dueltable.hardware.camera.extra import camera_of, require_camera
    from dueltable.package_data import shipped
    from dueltable.referee.calibration.drills import drills_for
    from dueltable.services.runner.loop import run_loop
    from dueltable.storage.data_folder import TableFiles, data_folder
    from dueltable.table_file.loader import load_table
    from dueltable.tools.calibrate import run as calibrating

    if not simulate and (noise or save or seed is not None):
        raise UsageError("--noise, --seed and --save go with --simulate.")
    if simulate and resume:
        raise UsageError("--resume is for a real table, not for --simulate.")
    if table_file is None and (save or not simulate):
        raise UsageError("Name the table file, or try `dueltable calibrate --simulate` alone.")
    if preview and preview.suffix.lower() not in (".png", ".jpg"):
        raise UsageError(f"--preview should end in .png or .jpg, unlike {quote(preview)}.")
    if resume and only is Part.camera:
        raise UsageError("--resume is for practice shots, which --only camera leaves out.")
    table = load_table(table_file or shipped("config/simulated.toml"))
    job = calibrating.Job(
        (table_file or shipped("config/simulated.toml")).absolute(),
        table,
        TableFiles(data_folder(data), table.table.id),
        BrokerAddress.if_given(broker),
        report and report.absolute(),
        quick,
        resume,
        save or not simulate,
        simulate,
    )

    async def simulated() -> tuple[Json, list[str]]:
        from dueltable.sim.noise import NOISES
        from dueltable.tools.calibrate.simulated import SimulatedOperator

        operator = SimulatedOperator(table, NOISES[noise or "typical"], seed or 0)
        with operator.wired() as reader:
            return await calibrating.calibrate(job, reader, operator)

    def camera_part() -> tuple[Json, list[str]]:
        if not (table.camera and table.camera.tracking):
            from dueltable.tools.calibrate import camera_job

            return camera_job.run(job, preview, noise or "typical", seed or 0)
        if simulate:
            raise UsageError(
                "--simulate cannot set up a camera that tracks. Give a video as its source, or "
                "try: dueltable demo --sensors webcam"
            )
        from dueltable.tools.webcam.job import check_without_a_screen, set_up
        from dueltable.tools.webcam.window import open_window

        with open_window() as window:
            if window and not preview:
                return set_up(window, job.path, table)
        return check_without_a_screen(job.path, table, preview)

    with_camera = only is Part.camera or bool(table.camera and not only and not resume)
    with_sensors = not with_camera or (not only and drills_for(table.sensors, quick=quick))
    if with_camera and not simulate:
        camera_of(table, job.path)
    results: Json = {"table": table.table.id, "simulated": simulate}
    try:
        if with_camera:
            require_camera()
            results["camera"], lines = camera_part()
            if not as_json:
                print("", *lines, sep="\n", flush=True)
        if with_sensors:
            heard, lines = run_loop(
                simulated() if simulate else calibrating.calibrate_real_table(job)
            )
            results |= heard
            if not as_json:
                print("\n".join(lines))
    except KeyboardInterrupt:
        if results.get("camera", {}).get("backup"):
            raise DuelTableError("Stopped. Only the camera's part was saved.") from None
        raise DuelTableError("Stopped. The table file and the journal were not changed.") from None
    if as_json:
        print_json(results)
