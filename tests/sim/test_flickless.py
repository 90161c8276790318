"""`simulate` and `demo`, for the games without flicks."""

import json
import time
from random import Random

import pygame
import pytest
from typer.testing import CliRunner

from dueltable.cli.main import app as cli
from dueltable.errors import DuelTableError
from dueltable.games import Choice, Prompt
from dueltable.games.bots import bot_of
from dueltable.games.registry import working_games
from dueltable.sim import flickless
from dueltable.sim.demo.flickless import play_in_window
from dueltable.sim.simulate import Plan
from dueltable_display import app, picture, window
from live import TIMEOUT, dueltable
from table import toy
from tabletop import setup_of

GAMES = [game.id for game in working_games() if bot_of(game)]


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def simulate(*arguments):
    return json.loads(run("simulate", "--json", *arguments).stdout)


@pytest.mark.parametrize("game", GAMES)
def test_simulate_finishes_every_match(game):
    report = simulate("--game", game, "--matches", 2)
    assert (report["game"], report["matches"], report["finished"]) == (game, 2, 2)
    assert sum(report["wins"].values()) + report["draws"] >= 2


def test_against_random_players_the_bot_takes_each_seat_and_the_seed_fixes_the_figures():
    arguments = ("--game", "duelists-club", "--against", "random", "--matches", 40)
    report = simulate(*arguments)
    assert report["bot_wins"] > max(report["wins"].values())
    assert report == simulate(*arguments) != simulate(*arguments, "--seed", 2) | {"seed": 1}
    assert f"won {report['bot_win_rate']:.1%}" in run("simulate", *arguments).stdout


def test_a_match_that_does_not_end_is_a_failure(monkeypatch):
    monkeypatch.setattr(flickless, "MOST_STEPS", 2)
    done = run("simulate", "--game", "duel", "--matches", 1)
    assert done.exit_code == 1 and "0 of 1 matches finished" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("simulate --game gladiatr", '"gladiator"'),
        ("simulate --game duel --flicks 5", "duel has none"),
        ("simulate --against random", "games without flicks"),
        ("demo --game gladiator --players 2", "3, 4, 5 or 6 players"),
    ],
)
def test_bad_usage_names_its_cause(arguments, cause):
    done = dueltable(*arguments.split())
    assert done.returncode == 2 and cause in done.stderr


def test_the_demo_plays_to_the_end_saves_a_frame_and_repeats_with_its_seed(tmp_path):
    arguments = ("demo", "--game", "duelists-club", "--seed", 3)
    told = run(*arguments, "--screenshot", tmp_path / "frame.png").stdout
    assert told.endswith("wins.\n") and told == run(*arguments, "--headless").stdout
    assert pygame.image.load(tmp_path / "frame.png").get_size() == (1920, 1080)


@pytest.mark.parametrize("watch", [False, True])
def test_in_the_demos_window_a_person_sees_their_hand_and_a_watcher_none(monkeypatch, watch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    run_overlay, frames = app.run, []

    def draw_frame(surface, frame, *how):
        frames.append(frame)
        return picture.draw_frame(surface, frame, *how)

    def played():
        if not watch and frames and frames[-1].view:
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.event.Event(kind, key=pygame.K_1, mod=0))
        views = [frame.view for frame in frames if frame.view]
        return views and views[-1].log != views[0].log and (watch or frames[-1].hand)

    def run_until_played(*arguments, **options):
        deadline = time.monotonic() + TIMEOUT
        run_overlay(*arguments, until=lambda: played() or time.monotonic() > deadline, **options)

    monkeypatch.setattr(window, "draw_frame", draw_frame)
    monkeypatch.setattr(app, "run", run_until_played)
    plan = Plan(1, "duelists-club", players=2)
    play_in_window(plan, None, None, watch=watch, size=(800, 480), sound=False)
    assert frames[-1].view.log != next(frame.view.log for frame in frames if frame.view)
    assert {frame.hand_seat for frame in frames} == ({None} if watch else {None, "A"})


def test_a_prompt_that_leads_back_to_itself_is_named(monkeypatch):
    def menu():
        return Prompt("A", "Which fingers?", [Choice("Back", menu)])

    game = toy.Toy()
    monkeypatch.setattr(game, "prompts", lambda match: [menu()])
    with pytest.raises(DuelTableError, match=r"Which fingers.*lead back to itself"):
        flickless.play(game, setup_of(game, 2, 1), {"A": game.bot}, Random(1))
