"""A table whose card files lie in a scratch folder."""

from random import Random

from dueltable.cards.library import FolderLibrary
from dueltable.cards.writing import write_cards
from dueltable.games.cards import card_format
from dueltable.games.registry import find_game, game_ids
from dueltable.sim.noise import NOISES
from dueltable.sim.rig import VirtualRig
from dueltable.sim.table import SimTable
from dueltable.table_file.loader import parse_table

GAMES = [game for game in game_ids() if card_format(find_game(game))]
CLUB = "duelists-club"


def examples(game):
    cards = card_format(find_game(game))
    return cards.check(cards.examples)


def save_examples(path, game=CLUB):
    path.parent.mkdir(parents=True, exist_ok=True)
    write_cards(path, card_format(find_game(game)).columns, examples(game))
    return path


def table_with_cards(folder, toml=""):
    """Its table file would be in `folder`/table, and its data in `folder`/data."""
    file = parse_table(f'[table]\nid = "main"\n{toml}')
    rig = VirtualRig(file, card_library=FolderLibrary(folder / "table", folder / "data"))
    return SimTable(file, rig, NOISES["clean"], Random(0))


def cards_in_play(table):
    return table.rig.table_state.match.setup.cards
