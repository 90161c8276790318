"""`dueltable`: gathers the commands, and turns failures into sentences and exit codes."""

import atexit
import gc
import logging
import os
import sys
from typing import Annotated

import typer

from dueltable import __version__
from dueltable.cli import (
    bench,
    calibrate,
    cards,
    demo,
    firmware,
    history,
    hub,
    init,
    install,
    schema,
    send,
    services,
    simulate,
    stats,
    track,
)
from dueltable.errors import DuelTableError

app = typer.Typer(
    help="Referee and scoreboard for an instrumented game table.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for _command in (
    demo.demo,
    services.run,
    services.bridge,
    services.camera,
    services.daemon,
    services.display,
    services.web,
    services.phones,
    send.send,
    hub.hub,
    hub.venue,
    init.init,
    services.check,
    install.doctor,
    install.install,
    install.uninstall,
    firmware.flash,
    firmware.emulate,
    init.markers,
    calibrate.calibrate,
    track.track,
    stats.stats,
    history.history,
    history.export,
    history.replay,
    history.rejudge,
    schema.schema,
    simulate.simulate,
    bench.bench,
):
    app.command()(_command)
app.add_typer(cards.app, name="cards")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"dueltable {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    logging.getLogger("dueltable").setLevel(logging.INFO)


def main() -> None:
    # Searching every loaded module for garbage at exit would be a sixth of a short command.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        # A name must not end a command, whatever the terminal can show.
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="dueltable")
    except DuelTableError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)
    except Exception as error:
        if os.environ.get("DUELTABLE_DEBUG"):
            raise
        print(f"Duel Table failed: {error!r}. DUELTABLE_DEBUG=1 shows where.", file=sys.stderr)
        sys.exit(1)
