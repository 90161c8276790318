"""Stores each game and situation that has no match yet: `python -m storage.stored_matches`."""

import gzip
import json
import tempfile
from pathlib import Path
from random import Random

from dueltable.games.bots import bot_of, offered
from dueltable.games.chance import Chance
from dueltable.games.registry import working_games
from dueltable.storage.data_folder import TableFiles
from dueltable.table.match.bots import blocks
from dueltable.table.view import view
from storage.journalled import do, opened, sql

STORED = Path(__file__).with_name("stored")
NAMES = ["Zoë", "Bo", "Cy"]
TEAMS = [["Anvil Moss", "Ember Quill"], ["Brisk Wren", "Flint Harrow"]]
WITH_ITEMS = [
    {"do": "activate", "disc": "A1"},
    {"do": "flick", "kind": "move", "contacts": [["A1", "crate"]]},
]


def _discs(mode, players, discs, *commands):
    seats = [{"name": f"P{n}", "discs": discs} for n in range(players)]
    start = {"do": "start", "mode": mode, "seed": 1, "first": "A", "players": seats}
    return [
        start | {"options": {"setup_round": False}},
        {"do": "activate", "disc": "A1"},
        *commands,
    ]


def _flick(kind, *contacts, **more):
    return {"do": "flick", "kind": kind, "contacts": [list(pair) for pair in contacts], **more}


SITUATIONS = {
    "soccer-bonus": _discs(
        "soccer",
        2,
        3,
        _flick("move", ("A1", "ball"), ("ball", "A2")),
        {"do": "end-turn"},
        _flick("attack", ("A1", "ball"), ("ball", "B1"), ("ball", "A3")),
    ),
    "team-turn": _discs(
        "team",
        8,
        1,
        {"do": "end-turn"},
        {"do": "activate", "disc": "B1"},
        _flick("attack", ("B1", "E1"), fell=["E1"]),
    ),
    "volleyball-rally": _discs(
        "volleyball",
        2,
        3,
        _flick("attack", ("A1", "ball"), ("ball", "A2"), side="A"),
        _flick("attack", ("A1", "ball"), ("ball", "B1"), side="B"),
    ),
    "club-peek": [
        {
            "do": "start",
            "game": "duelists-club",
            "seed": 1,
            "players": [{"name": name, "duelist": "Odile Thorn"} for name in NAMES[:2]],
        }
    ],
}
"""Moments whose rules have changed since they were stored."""


def facts(state):
    """What each seat knew, in the keys that every game has, and each disc's life and items."""
    known = {}
    for seat in state.match.setup.seats:
        seen = view(state, seat)
        players = [
            [p["name"], p["score"], p.get("life")]
            + [[d["name"], d["life"], len(d.get("items", ()))] for d in p.get("discs", ())]
            for p in seen["players"]
        ]
        piles = [[card["name"] for card in pile["cards"]] for pile in seen.get("secrets", ())]
        known[seat] = {"players": players, "secrets": piles, "log": seen["log"]}
    return known


def next_move(state, rng):
    """By the game's bot; in a disc game, a turn of one attack."""
    game, now = state.match.game, state.head.game_state
    prompt = next(filter(blocks, game.prompts(now)))
    seen = view(state, seat := prompt.seat or "A")
    if "discs" not in seen["players"][0]:
        chance = Chance(rng.getrandbits(64))
        return bot_of(game)(game.view(now, seat), seat, offered(prompt), chance)
    if seen.get("asking") or not seen["turn"]["disc"]:
        while not isinstance(command := rng.choice(prompt.choices).then, dict):
            prompt = command()
        return command
    if not seen["turn"]["attacks"]:
        return {"do": "end-turn"}
    foes = [d for p in seen["players"] if p["seat"] != seat for d in p["discs"]]
    targets = [disc["id"] for disc in foes if disc["status"] == "table"]
    contacts = [[seen["turn"]["disc"], target] for target in targets[:1]]
    return {"do": "flick", "kind": "attack", "contacts": contacts}


def store(game, folder):
    files, rng = TableFiles(folder, "main"), Random(1)
    players = [{"name": name} for name in NAMES[: min(game.modes[0].player_counts)]]
    start, opening = {"do": "start", "game": game.id, "seed": 1, "players": players}, []
    if game.id == "disc-duelers":
        players = [player | {"discs": team} for player, team in zip(players, TEAMS, strict=True)]
        start |= {
            "players": players,
            "first": "A",
            "options": {"items": True, "setup_round": False},
        }
        opening = WITH_ITEMS
    with opened(files) as journalled:
        do(journalled, start, *opening)
        # It stops with one secret choice locked in, if the game has such a moment.
        for moves in range(40):
            waiting = len(journalled.state.awaited)
            do(journalled, next_move(journalled.state, rng))
            locked_in = 0 < len(journalled.state.awaited) < waiting
            if moves >= 8 and (locked_in or opening or game.id == "duel"):
                break
            if moves >= 20 and journalled.state.awaited:
                break
        assert journalled.state.unfinished
        known = facts(journalled.state)
    _write(game.id, files, known)


def store_situation(name, folder):
    files, rng = TableFiles(folder, "main"), Random(1)
    with opened(files) as journalled:
        do(journalled, *SITUATIONS[name])
        while name == "club-peek" and "peeking" not in dict(journalled.state.awaited).values():
            do(journalled, next_move(journalled.state, rng))
        known = facts(journalled.state)
    _write(name, files, known)


def _write(name, files, known):
    sql(files.journal, "VACUUM")
    (STORED / f"match-{name}.sqlite3.gz").write_bytes(gzip.compress(files.journal.read_bytes()))
    text = json.dumps(known, ensure_ascii=False)
    (STORED / f"match-{name}.json").write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    for each in working_games():
        if not (STORED / f"match-{each.id}.json").exists():
            with tempfile.TemporaryDirectory() as scratch:
                store(each, Path(scratch))
    for situation in SITUATIONS:
        if not (STORED / f"match-{situation}.json").exists():
            with tempfile.TemporaryDirectory() as scratch:
                store_situation(situation, Path(scratch))
