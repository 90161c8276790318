"""The commands that install a table on a Pi, and find what is wrong with it."""

import contextlib
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dueltable.bus.address import DEFAULT_PORT
from dueltable.cli.options import (
    BrokerOption,
    DataOption,
    FullscreenOption,
    JsonOption,
    ScreenLayout,
    print_json,
)
from dueltable.cli.services import WebOption
from dueltable.errors import DuelTableError, UsageError
from dueltable.services.web.address import WebAddress

if TYPE_CHECKING:
    from dueltable.tools.doctor.target import Target

RootOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Work on the files under this folder, and run nothing."),
]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Only say what would be done.")]


def doctor(
    table_file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[TABLE.toml]", help='Without one, the installed table, or else "main".'
        ),
    ] = None,
    broker: BrokerOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
    live: Annotated[
        bool, typer.Option("--live", help="Show every sensor and button as it fires.")
    ] = False,
    headless: Annotated[
        bool, typer.Option("--headless", help="With --live: use the terminal, not a window.")
    ] = False,
    fullscreen: FullscreenOption = False,
    report_file: Annotated[
        Path | None,
        typer.Option("--report", metavar="FILE", help="Also write a bug report, without secrets."),
    ] = None,
) -> None:
    """Find what is wrong with a table, and say how to mend it."""
    from rich.console import Console

    from dueltable.services.runner.loop import run_loop
    from dueltable.tools.doctor import checks, findings, report
    from dueltable.tools.doctor.target import Machine, load_target

    if live and as_json:
        raise UsageError("--live runs until it is stopped, so it has no --json. Use one of them.")
    if live and report_file:
        raise UsageError("--live runs until it is stopped, so it has no --report. Use one of them.")
    if report_file:
        report.check_destination(report_file)

    def write_report(found: list[findings.Finding], password: str | None = None) -> None:
        if report_file:
            report.write_report(report_file, found, table_file, Machine(), [password or ""])
            print(f"Wrote {report_file}. Read it before you send it.", file=sys.stderr)

    try:
        target = load_target(table_file, broker, data, Machine())
    except DuelTableError as error:
        write_report([report.unloadable(error)])
        raise
    checks.quieten()
    if live:
        _test_screen(target, headless=headless, fullscreen=fullscreen)
        return
    found, table_id = run_loop(checks.run_checks(target)), target.table.table.id
    if as_json:
        print_json(findings.as_json(table_id, found))
    else:
        # In a pipe, a remedy's command stays on one line.
        console = Console(width=None if sys.stdout.isatty() else 400)
        with console.capture() as padded:
            console.print(findings.as_table(found))
        print(*(line.rstrip() for line in padded.get().splitlines()), sep="\n")
        print(findings.verdict(table_id, found))
    write_report(found, target.broker.password if target.broker else None)
    raise typer.Exit(0 if findings.is_fit(found) else 1)


def _test_screen(target: "Target", *, headless: bool, fullscreen: bool) -> None:
    from rich.console import Console

    from dueltable.services.runner.loop import until_stopped
    from dueltable.tools.doctor.live import Viewer, watch
    from dueltable.tools.doctor.terminal import terminal_viewer
    from dueltable_display.checkup.monitor import Monitor
    from dueltable_display.checkup.window import open_window

    if not (target.table.sensors or target.table.panels):
        raise UsageError(
            "This table has no sensors or buttons to test. Name a table file that has: "
            "dueltable doctor TABLE.toml --live"
        )
    board = Monitor(target.table)
    with contextlib.ExitStack() as stack:
        window = None if headless else stack.enter_context(open_window(fullscreen=fullscreen))
        viewer: Viewer = window or stack.enter_context(terminal_viewer(Console()))
        until_stopped(watch(target, board, viewer))
    print(board.summary())


def install(
    table_file: Annotated[Path, typer.Argument(metavar="TABLE.toml")],
    headless: Annotated[
        bool | None, typer.Option("--headless/--overlay", help="Install no overlay, or one.")
    ] = None,
    layout: Annotated[
        ScreenLayout | None, typer.Option(help="facing: for a screen between the players.")
    ] = None,
    mute: Annotated[bool | None, typer.Option("--mute/--sound", help="Play no sounds.")] = None,
    lan: Annotated[
        bool | None, typer.Option("--lan/--no-lan", help="Let other machines reach the broker.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help=f"The broker's; {DEFAULT_PORT} at first.")
    ] = None,
    web: WebOption = None,
    no_web: Annotated[bool, typer.Option("--no-web", help="Remove the phones' server.")] = False,
    operator: Annotated[
        str | None,
        typer.Option(metavar="LOGIN", help="Who may read the journal, if not whoever ran sudo."),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The journal to bring along, if not the operator's usual one."
        ),
    ] = None,
    root: RootOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Make a table start by itself. A flag that is left out stays as it was last installed."""
    from dueltable.storage.data_folder import data_folder
    from dueltable.tools.install import install as installing
    from dueltable.tools.install.installed import installed_choices

    if web and no_web:
        raise UsageError("Give --web or --no-web, not both.")
    site = installing.site(root, print, dry_run=dry_run)
    given: dict[str, Any] = {
        "port": port,
        "on_network": lan,
        "with_display": None if headless is None else not headless,
        "layout": layout,
        "mute": mute,
        "operator": operator or os.environ.get("SUDO_USER"),
        "web": None if web is None else WebAddress.parse(web),
    }
    changed = {name: value for name, value in given.items() if value is not None}
    choices = replace(installed_choices(site.root, Path(sys.executable)), **changed)
    if no_web:
        choices = replace(choices, web=None)
    if data is None and choices.operator:
        data = Path(os.path.expanduser(f"~{choices.operator}/.local/share/dueltable"))  # noqa: PTH111
    program = [choices.python, Path(__file__)]
    installing.install(site, table_file, choices, program, data_folder(data and data.absolute()))
    if site.run:
        print("The table is running, and will start at every boot.")
        print("Log out and in again, then check it with: dueltable doctor")
    else:
        print("Nothing was changed." if dry_run else f"The files are staged in {root}.")


def uninstall(root: RootOption = None, dry_run: DryRunOption = False) -> None:
    """Remove an installed table's services. Its matches and passwords are kept."""
    from dueltable.tools.install import install as installing
    from dueltable.tools.install import paths

    installing.uninstall(installing.site(root, print, dry_run=dry_run))
    kept = f"Matches stay in {paths.DATA}, and the table file in {paths.TABLE.parent}."
    print("Nothing was changed." if dry_run else kept)
