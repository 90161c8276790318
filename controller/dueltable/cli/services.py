"""The commands that run a real table."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dueltable.bus.address import BrokerAddress
from dueltable.cli.options import (
    BrokerOption,
    DataOption,
    FullscreenOption,
    HeadlessOption,
    JsonOption,
    LayoutOption,
    MuteOption,
    ScreenLayout,
    SizeOption,
    TableArgument,
    print_json,
    window_size,
)
from dueltable.phrases import counted
from dueltable.portraits import PORTRAITS
from dueltable.services.web.address import WebAddress

if TYPE_CHECKING:
    from dueltable.storage.data_folder import TableFiles
    from dueltable.table_file.model import TableFile


WebOption = Annotated[
    str | None,
    typer.Option(
        "--web",
        metavar="HOST:PORT",
        help="Serve phones and spectators here. 0.0.0.0:8080 is the whole network.",
    ),
]


def _open(path: Path | None, data: Path | None) -> tuple["TableFile", "TableFiles"]:
    from dueltable.storage.data_folder import TableFiles, data_folder
    from dueltable.table_file.loader import load_table

    table = load_table(path)
    return table, TableFiles(data_folder(data), table.table.id, path.parent if path else None)


def _ready_line(what: str) -> Callable[[BrokerAddress], None]:
    return lambda broker: print(f"{what} is ready at {broker}", flush=True)


def web_line(words: str, asked: WebAddress | None) -> Callable[[WebAddress], None]:
    def say(address: WebAddress) -> None:
        print(f"{words} {address.url}", flush=True)
        if asked and asked.is_loopback:
            advice = f"For phones, use --web 0.0.0.0:{address.port}"
            print(f"Only this computer can open that address. {advice}", file=sys.stderr)
        elif address.is_loopback:
            print("Phones must wait until this computer is on a network.", file=sys.stderr)

    return say


def daemons_broker(url: str | None, files: "TableFiles") -> BrokerAddress:
    """For a service on its own: the broker given, or the one that the daemon last used."""
    try:
        return BrokerAddress.parse(url or files.broker_note.read_text(encoding="utf-8"))
    except OSError:
        return BrokerAddress()


def run(
    table_file: TableArgument = None,
    broker: BrokerOption = None,
    data: DataOption = None,
    headless: HeadlessOption = False,
    layout: LayoutOption = ScreenLayout.wall,
    size: SizeOption = None,
    fullscreen: FullscreenOption = False,
    mute: MuteOption = False,
    web: WebOption = None,
) -> None:
    """Run a real table: every service, until stopped."""
    from dueltable.services.runner.loop import until_stopped
    from dueltable.services.runner.serving import serve_table

    table, files = _open(table_file, data)
    window_size(size)
    address = None if web is None else WebAddress.parse(web)
    arguments = [f"--table-id={table.table.id}", f"--layout={layout}"]
    arguments += [f"--portraits={table_file.parent / PORTRAITS}"] if table_file else []
    arguments += [f"--size={size}"] * bool(size) + ["--fullscreen"] * fullscreen + ["--mute"] * mute
    until_stopped(
        serve_table(
            table,
            files,
            BrokerAddress.if_given(broker),
            _ready_line(f'Table "{table.table.id}"'),
            with_bridge=True,
            display_arguments=None if headless else arguments,
            web=address,
            on_web_ready=web_line("Phones and spectators:", address),
            camera_from=table_file if table.camera else None,
            table_file=table_file,
        )
    )


def daemon(
    table_file: TableArgument = None,
    broker: BrokerOption = None,
    data: DataOption = None,
    headless: HeadlessOption = False,
    shutdown_file: Annotated[Path | None, typer.Option(hidden=True)] = None,
) -> None:
    """Run only the rules and the journal."""
    from dueltable.services.runner.loop import until_stopped
    from dueltable.services.runner.serving import serve_table

    table, files = _open(table_file, data)
    address = BrokerAddress.if_given(broker)
    ready = _ready_line(f'The daemon of table "{table.table.id}"')
    until_stopped(
        serve_table(
            table,
            files,
            address,
            ready,
            with_bridge=False,
            table_file=table_file,
            shutdown_file=shutdown_file,
        )
    )


def bridge(
    table_file: TableArgument = None,
    broker: BrokerOption = None,
    data: DataOption = None,
    headless: HeadlessOption = False,
) -> None:
    """Run only the reader of GPIO pins and serial nodes."""
    from dueltable.services.runner.bridge_service import serve_bridge
    from dueltable.services.runner.loop import until_stopped

    table, files = _open(table_file, data)
    ready = _ready_line(f'The bridge of table "{table.table.id}"')
    until_stopped(serve_bridge(table, daemons_broker(broker, files), ready))


def camera(
    table_file: Annotated[Path, typer.Argument(metavar="TABLE.toml")],
    broker: BrokerOption = None,
    data: DataOption = None,
    headless: HeadlessOption = False,
    parent: Annotated[int | None, typer.Option(hidden=True)] = None,
) -> None:
    """Run only the overhead camera."""
    from dueltable.hardware.camera.extra import camera_of
    from dueltable.services.runner.camera_process import serve_camera
    from dueltable.services.runner.loop import until_stopped

    table, files = _open(table_file, data)
    camera_of(table, table_file)
    ready = _ready_line(f'The camera of table "{table.table.id}"')
    address = daemons_broker(broker, files)
    until_stopped(serve_camera(table, table_file.parent, address, ready, parent))


def display(
    table_file: TableArgument = None,
    broker: BrokerOption = None,
    data: DataOption = None,
    layout: LayoutOption = ScreenLayout.wall,
    size: SizeOption = None,
    fullscreen: FullscreenOption = False,
    mute: MuteOption = False,
    table_id: Annotated[
        str | None, typer.Option(help="Show this table, on a machine without its table file.")
    ] = None,
    portraits: Annotated[
        Path | None,
        typer.Option(help="Characters' pictures. By default, `portraits` beside the table file."),
    ] = None,
    parent: Annotated[int | None, typer.Option(hidden=True)] = None,
    installed: Annotated[bool, typer.Option("--installed", hidden=True)] = False,
) -> None:
    """Run only the overlay and its keyboard."""
    from dueltable.services.runner.display_process import CANNOT_SHOW, QUIT, watch_parent
    from dueltable.services.runner.watchdog import Watchdog
    from dueltable.table_file.loader import checked_table_id
    from dueltable_display import app
    from dueltable_display.screen import why_no_screen

    table, files = _open(table_file, data)
    if parent and (reason := why_no_screen()):
        print(reason, file=sys.stderr)
        raise typer.Exit(CANNOT_SHOW)
    watchdog, orphaned = Watchdog(), watch_parent(parent)

    def at_each_turn() -> bool:
        watchdog.feed()
        return orphaned.is_set()

    asked_to_quit = app.run(
        daemons_broker(broker, files),
        table.table.id if table_id is None else checked_table_id(table_id),
        layout=layout.value,
        size=window_size(size),
        fullscreen=fullscreen,
        sound=not mute,
        portraits=portraits or (table_file.parent / PORTRAITS if table_file else None),
        until=at_each_turn,
        on_frame=lambda _: watchdog.ready(),
    )
    if asked_to_quit and (parent or installed):
        raise typer.Exit(QUIT)


def web(
    table_file: TableArgument = None,
    broker: BrokerOption = None,
    data: DataOption = None,
    headless: HeadlessOption = False,
    web: WebOption = None,
) -> None:
    """Run only the web server for phones and spectators. By default, at 127.0.0.1:8080."""
    from dueltable.services.runner.loop import until_stopped
    from dueltable.services.runner.web_service import serve_web

    table, files = _open(table_file, data)
    address = WebAddress() if web is None else WebAddress.parse(web)
    ready = web_line(f'The web server of table "{table.table.id}" is ready at', address)
    until_stopped(serve_web(files, daemons_broker(broker, files), address, ready))


def phones(
    table_file: TableArgument = None,
    broker: BrokerOption = None,
    data: DataOption = None,
    seat: Annotated[
        str | None, typer.Option(help="Draw this seat's QR code, even if a phone holds the seat.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the links that seat phones at a running table."""
    import segno

    from dueltable.errors import UsageError, quote
    from dueltable.services.phones.join_codes import invitation
    from dueltable.services.runner.loop import run_loop

    table, files = _open(table_file, data)
    invited = run_loop(invitation(daemons_broker(broker, files), table.table.id)).dump()
    places = [place for place in invited["seats"] if not seat or place["seat"] == seat.upper()]
    if seat and not places:
        seats = ", ".join(place["seat"] for place in invited["seats"]) or "only bots are playing"
        raise UsageError(f"--seat should be a player's seat ({seats}), not {quote(seat)}.")
    if as_json:
        print_json(invited | {"seats": places})
        return
    for place in places:
        if seat:
            segno.make_qr(place["url"]).terminal(compact=True)
        print(place["seat"], place["url"], *["(replaces the phone there)"] * place["taken"])
    print(f"Spectators: {invited['url']}{' (this computer only)' * invited['loopback']}")


def check(
    table_file: Annotated[Path, typer.Argument(metavar="TABLE.toml")], data: DataOption = None
) -> None:
    """Validate a table file and the card files that it names. It touches no hardware."""
    from dueltable.cards.library import FolderLibrary, default_sets
    from dueltable.errors import UsageError
    from dueltable.hardware.camera.devices import shown
    from dueltable.hardware.camera.source_check import source_note, source_problem
    from dueltable.table.config import TableConfig
    from dueltable.table_file.node_settings import notes
    from dueltable.table_file.wiring import wires

    table, files = _open(table_file, data)
    sets = default_sets(
        table.cards, FolderLibrary(files.table_folder, files.folder), str(table_file)
    )
    if table.camera and (problem := source_problem(table.camera, files.table_folder)):
        raise UsageError(
            f"{table_file}: [camera]: source cannot work: {problem}. "
            "Give a USB camera's number or name, \"picamera\", a stream's address, a video or a "
            "folder of pictures."
        )
    tier = "camera" if table.camera else "impact" if TableConfig.of(table).piezos else "panels"
    counts = {"node": len(table.nodes), "sensor": len(table.sensors), "panel": len(table.panels)}
    parts = ", ".join(counted(count, name) for name, count in counts.items())
    print(f'Table "{table.table.id}" is valid: {parts}; {tier} tier.')
    for wire in wires(table):
        pin = wire.terminal.arduino_pin
        print(f"  {wire.terminal}{f' (Arduino {pin})' if pin else ''}: {wire}")
    if section := table.camera:
        how = f"lens {'measured' if section.lens else 'not measured'}"
        if section.tracking:
            size = table.table
            top = f"of {size.width_mm:g} × {size.depth_mm:g} mm"
            top = f"{size.diameter_mm:g} mm across" if size.diameter_mm else top
            outline = "confirmed" if section.corners else "not confirmed yet"
            how = f"tracking on a table {top}, outline {outline}"
        print(f"  camera {shown(section)}: {section.width_px}×{section.height_px}, {how}")
        if note := source_note(section, files.table_folder):
            print(f"Note: {note}")
    for game, cards in sets.items():
        print(f"  {game}: {len(cards.rows)} cards from {table.cards[game]}")
    for note in (*notes(table), *(line for cards in sets.values() for line in cards.warnings)):
        print(f"Note: {note}")
