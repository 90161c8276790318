"""`dueltable demo`."""

import secrets
import sys
from pathlib import Path
from typing import Annotated

import typer

from dueltable.cli.hub import EntrantsOption, EventOption, FormatOption, TablesOption, demo_event
from dueltable.cli.options import (
    BrokerOption,
    GameOption,
    ModeOption,
    MuteOption,
    NoiseLevel,
    NoiseOption,
    OptionsOption,
    PlayersOption,
    SensorsOption,
    SimulatedTableOption,
    SizeOption,
    game_options,
    window_size,
)
from dueltable.cli.scoreboard import Commentary
from dueltable.cli.services import WebOption, web_line
from dueltable.errors import UsageError
from dueltable.services.web.address import WebAddress


def demo(
    game: GameOption = "disc-duelers",
    mode: ModeOption = None,
    players: PlayersOption = None,
    option: OptionsOption = None,
    watch: Annotated[bool, typer.Option("--watch", help="Bots only.")] = False,
    seed: Annotated[int | None, typer.Option(help="Play the same match again.")] = None,
    headless: Annotated[
        bool, typer.Option("--headless", help="Bots play to the end at full speed, as text.")
    ] = False,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Save a mid-match frame. Opens no window.")
    ] = None,
    sensors: SensorsOption = None,
    noise: NoiseOption = NoiseLevel.typical,
    table: SimulatedTableOption = None,
    broker: BrokerOption = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the journal here.")] = None,
    size: SizeOption = None,
    mute: MuteOption = False,
    web: WebOption = None,
    event: EventOption = False,
    tables: TablesOption = None,
    entrants: EntrantsOption = None,
    tournament: FormatOption = None,
) -> None:
    """Play on a simulated table, through the real bridge, broker and journal."""
    from dueltable.bus.address import BrokerAddress
    from dueltable.sim import flickless
    from dueltable.sim.demo import flickless as flickless_demo
    from dueltable.sim.demo import unattended
    from dueltable.sim.demo.phones import Phones
    from dueltable.sim.simulate import Plan

    seed = secrets.randbits(32) if seed is None else seed
    players = players or flickless.fewest_players(game, mode)
    plan = Plan(seed, game, mode, players, game_options(option), table, sensors, noise)
    if has_flicks := flickless.has_flicks(game):
        plan.check()
    elif sensors:
        raise UsageError(f"--sensors is for games with flicks, and {game} has none.")
    else:
        flickless.checked(plan)
    address, window = BrokerAddress.if_given(broker), window_size(size)
    if event and not screenshot:
        demo_event(plan, entrants, tables, tournament, address, data, web, hurried=headless)
        return
    if event or tables or entrants or tournament:
        raise UsageError(
            "--tables, --entrants and --format go with --event; --screenshot does not."
        )
    phones = None
    if web is not None:
        asked = WebAddress.parse(web)
        phones = Phones(asked, web_line("Phones and spectators:", asked))
    if not (headless or screenshot):
        from dueltable_display.screen import why_no_screen

        if why_no_screen() is None:
            from dueltable.sim.demo import live

            play = live.play if has_flicks else flickless_demo.play_in_window
            play(plan, address, data, watch=watch, size=window, sound=not mute, phones=phones)
            return
        if not phones:
            print("There is no screen, so bots will play in the terminal.", file=sys.stderr)
    if phones:
        raise UsageError(
            "demo --web needs the demo's window. For phones without a screen, use "
            f"`dueltable run --headless --web {web}`, and `dueltable phones` for the codes."
        )
    print(f"A simulated table, seed {seed}.")
    run = unattended.play if has_flicks else flickless_demo.play_unattended
    run(plan, address, data, screenshot, Commentary().tell)
