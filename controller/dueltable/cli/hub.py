"""The commands of an event."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dueltable.bus.address import BrokerAddress

if TYPE_CHECKING:
    from dueltable.sim.simulate import Plan

HUB_PORT = 8090

EventOption = Annotated[
    bool, typer.Option("--event", help="A tournament on many tables, seen in a browser.")
]
TablesOption = Annotated[
    int | None, typer.Option(min=1, max=32, help="With --event; 8 by default.")
]
FormatOption = Annotated[
    str | None,
    typer.Option("--format", help="With --event: swiss, round-robin, single, double or pods."),
]
EntrantsOption = Annotated[
    int | None, typer.Option(min=2, max=256, help="With --event; 32 by default.")
]


def hub(
    broker: Annotated[
        str | None,
        typer.Option(
            metavar="mqtt://HOST:PORT",
            envvar="DUELTABLE_BROKER",
            help="The venue's broker, if not this machine's on port 1883.",
        ),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The event's folder, if not the usual one.")
    ] = None,
    web: Annotated[
        str, typer.Option(metavar="HOST:PORT", help="0.0.0.0:8090 lets phones see the pages.")
    ] = f"127.0.0.1:{HUB_PORT}",
    rest: Annotated[
        float,
        typer.Option(min=0, metavar="SECONDS", help="How long a table shows a result undisturbed."),
    ] = 10,
) -> None:
    """Run an event: a tournament over many tables, with pages for the organiser and the crowd."""
    from dueltable.services.hub.serving import serve_hub
    from dueltable.services.runner.loop import until_stopped
    from dueltable.services.web.address import WebAddress
    from dueltable.storage.data_folder import data_folder

    address = BrokerAddress.parse(broker) if broker else BrokerAddress()
    until_stopped(serve_hub(data_folder(data), address, WebAddress.parse(web, port=HUB_PORT), rest))


def venue(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the files.")],
    tables: Annotated[list[str], typer.Argument(metavar="ID...", help="Each table's id.")],
    broker: Annotated[
        str,
        typer.Option(metavar="HOST:PORT", help="Where tables find the venue's broker."),
    ],
) -> None:
    """Write Mosquitto's settings for an event: the venue's broker, and each table's bridge."""
    from dueltable.tools.install.venue import bridge_file, write_venue

    write_venue(folder, BrokerAddress.parse(broker), tables)
    print(f"Start the venue's broker:  mosquitto -c {folder / 'venue.conf'}")
    command = f"dueltable hub --data {folder} --web 0.0.0.0:{HUB_PORT}"
    print(f"Start the hub:  env $(cat {folder / 'hub.env'}) {command}")
    print("Copy each table's file to /etc/mosquitto/conf.d/ on it, and restart its Mosquitto:")
    for table_id in tables:
        print(f"  {bridge_file(folder, table_id)}")


def demo_event(
    plan: "Plan",
    entrants: int | None,
    tables: int | None,
    tournament: str | None,
    broker: BrokerAddress | None,
    data: Path | None,
    web: str | None,
    *,
    hurried: bool,
) -> None:
    from dueltable.bus.broker import free_port
    from dueltable.services.runner.loop import until_stopped
    from dueltable.services.web.address import WebAddress
    from dueltable.sim.demo.event import DemoEvent, play

    address = WebAddress.parse(web, port=HUB_PORT) if web else WebAddress(port=free_port(HUB_PORT))
    demo = DemoEvent(plan, tables or 8, entrants or 32, tournament, hurried)
    until_stopped(play(demo, broker, data, address))
