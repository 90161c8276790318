"""The command that puts figures on the referee and the bots."""

import sys
from dataclasses import replace
from enum import StrEnum
from typing import Annotated, Any

import typer

from dueltable.cli.options import (
    GameOption,
    JsonOption,
    ModeOption,
    NoiseLevel,
    NoiseOption,
    OptionsOption,
    PlayersOption,
    SensorsOption,
    SimulatedTableOption,
    game_options,
    print_json,
    progress_bar,
)
from dueltable.errors import UsageError


class Declare(StrEnum):
    needed = "needed"
    all = "all"
    attacks = "attacks"
    none = "none"


class Input(StrEnum):
    panel = "panel"
    touch = "touch"


class Rivals(StrEnum):
    bots = "bots"
    random = "random"


def simulate(
    game: GameOption = "disc-duelers",
    mode: ModeOption = None,
    players: PlayersOption = None,
    option: OptionsOption = None,
    matches: Annotated[
        int | None, typer.Option(min=1, help="Play this many; 10 by default.")
    ] = None,
    flicks: Annotated[int | None, typer.Option(min=1, help="Or count this many flicks.")] = None,
    sensors: SensorsOption = None,
    frames: Annotated[
        bool, typer.Option("--frames", help="Render what the camera sees, for the vision code.")
    ] = False,
    noise: NoiseOption = NoiseLevel.typical,
    declare: Annotated[
        Declare, typer.Option(help="Which flicks the bots declare.")
    ] = Declare.needed,
    pressing: Annotated[
        Input,
        typer.Option(
            "--input", help="Where the bots press: one shared panel, or the discs' tiles."
        ),
    ] = Input.panel,
    calibrate: Annotated[bool, typer.Option(help="Take practice flicks first.")] = True,
    against: Annotated[
        Rivals, typer.Option(help="random: one bot among players who choose at random.")
    ] = Rivals.bots,
    seed: Annotated[int, typer.Option(help="The same seed gives the same figures.")] = 1,
    table: SimulatedTableOption = None,
    as_json: JsonOption = False,
) -> None:
    """Let bots play in virtual time, and measure the referee or the bots."""
    from dueltable.sim import flickless
    from dueltable.sim import simulate as simulating

    if matches and flicks:
        raise UsageError("Give --matches or --flicks, not both.")
    has_flicks, against_random = flickless.has_flicks(game), against is Rivals.random
    if has_flicks and against_random:
        raise UsageError(f"--against random is for games without flicks, and {game} has them.")
    if not has_flicks and (flicks or sensors or frames):
        raise UsageError(f"--flicks and --sensors are for games with flicks, and {game} has none.")
    players = players or flickless.fewest_players(game, mode)
    matches = None if flicks else matches or 10
    options = game_options(option)
    plan = simulating.Plan(
        seed, game, mode, players, options, table, sensors, noise, declare.value, calibrate, frames
    )
    plan = replace(plan, touch=pressing is Input.touch)
    with progress_bar("Flicks" if flicks else "Matches", flicks or matches) as progress:
        if matches and not has_flicks:
            report = flickless.simulate(
                plan, matches, against_random=against_random, progress=progress
            )
        else:
            report = simulating.simulate(plan, matches, flicks, progress)
    if as_json:
        print_json(report)
    elif has_flicks:
        _print_figures(report)
    else:
        _print_wins(report)
    if report["finished"] < report["matches"]:
        print("Some matches did not finish.", file=sys.stderr)
        raise typer.Exit(1)


def _print_wins(report: dict[str, Any]) -> None:
    print(
        f"Simulated: {report['finished']:,} of {report['matches']:,} matches finished, "
        f"{report['commands_per_match']:g} commands a match."
    )
    wins = ", ".join(f"{seat} {count:,}" for seat, count in report["wins"].items())
    print(f"  Wins by seat: {wins}. Draws: {report['draws']:,}.")
    if "against" in report:
        low, high = report["intervals"]["bot_win_rate"]
        print(
            f"  Against random players, the bot alone won {report['bot_win_rate']:.1%} "
            f"(95%: {low:.1%} to {high:.1%}). An even share is {report['even_share']:.1%}."
        )


def _print_figures(report: dict[str, Any]) -> None:
    print(
        f"Simulated: {report['finished']} of {report['matches']} matches finished, "
        f"{report['flicks']:,} flicks, {report['sensors']} tier, {report['noise']} noise."
    )
    for name, (low, high) in report["intervals"].items():
        print(f"  {name:<18}{report[name]:7.2%}   (95%: {low:.2%} to {high:.2%})")
    for name in ("presses_per_turn", "by_hand_per_turn"):
        print(f"  {name:<18}{report[name]:6.2f}")
    causes = ", ".join(f"{cause} {count:g}" for cause, count in report["presses_by_cause"].items())
    print(f"  Presses a turn, by cause: {causes}.")
