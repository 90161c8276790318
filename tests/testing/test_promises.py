"""The Python API is promised for ever. Add to these lists; never change what is in them."""

import inspect
import subprocess
import sys

import pytest

import dueltable.games
import dueltable.testing
from dueltable.testing import Table
from testing.manual import EXAMPLE, blocks, page

TABLE = {
    "state": None,
    "prompt": None,
    "asking": None,
    "events": None,
    "warnings": None,
    "broker": None,
    "view": "seat",
    "life": "disc",
    "start": "*names, game='disc-duelers', mode=None, seed=None, first='A', discs=None, **options",
    "start_from_lobby": "game, players=2, mode=None",
    "send": "do, **fields",
    "press": "*buttons, panel=None, hold=0.08",
    "press_looking": "*buttons, panel=None",
    "choose": "*labels, seat=None",
    "touch": "disc",
    "undo": "",
    "knock": "*sensors, peak=200, apart=0.15",
    "sense": "sensor, value",
    "place": "piece, x, y",
    "flick": "disc, toward, slide",
    "unplug": "node",
    "plug_in": "node",
    "advance": "seconds",
    "settle": "",
    "screenshot": "path, size=(1920, 1080), layout='wall'",
}
GAME = {
    "start": "setup",
    "apply": "state, command",
    "prompts": "state",
    "view": "state, seat",
    "result": "state",
    "round": "state",
    "standing": "state",
    "corrections": "state",
    "save": "state",
    "restore": "setup, saved, version",
}
VALUES = {
    "Chance": "seed, draws=0",
    "Choice": "label, then, key=None, detail=''",
    "Event": "kind, text='', data=mappingproxy({})",
    "ModeInfo": "id, title, player_counts, offers=(), score_only=False, about=''",
    "Offer": "option, label, values",
    "Prompt": "seat, text, choices, detail='', kind='play', secret=False, waiting='', "
    "optional=False, anyone=False, aside=False, to_read=False",
    "Refusal": "code, message",
    "Result": "winners, places, scores",
    "Trigger": "sensor, role, seat, value",
}


def arguments(function):
    given = inspect.signature(function).parameters.values()
    return ", ".join(str(p.replace(annotation=p.empty)) for p in given if p.name != "self")


def members(owner):
    public = {name: member for name, member in vars(owner).items() if not name.startswith("_")}
    return {name: arguments(each) if callable(each) else None for name, each in public.items()}


def test_the_table_is_as_promised_and_as_documented():
    assert (dueltable.testing.__all__, members(Table)) == (["Table"], TABLE)
    for name, takes in TABLE.items():
        names = ", ".join(
            part.split("=")[0] for part in (takes or "").split(", ") if part != "1080)"
        )
        assert (f"`{name}`" if takes is None else f"`{name}({names})`") in page("testing.md")


def test_the_game_protocol_is_as_promised_and_as_documented():
    games = dueltable.games
    assert set(games.__all__) == {*VALUES, "Game", "Json", "REVEAL", "Setup"}
    assert {name: arguments(getattr(games, name)) for name in VALUES} == VALUES
    assert members(games.Game) == GAME
    attributes = {"id", "title", "modes", "rules_version", "state_version"}
    assert games.Game.__annotations__.keys() == attributes
    assert {"game", "mode", "seed", "players", "first", "options"} <= set(games.Setup.model_fields)
    assert [name for name in games.__all__ if f"`{name}" not in page("your-own-game.md")] == []
    assert [
        name for name in GAME if f"`{name}({GAME[name]})`" not in page("your-own-game.md")
    ] == []


@pytest.mark.parametrize(
    ("language", "file"), [("python", "table_football.py"), ("toml", "pyproject.toml")]
)
def test_the_manual_quotes_the_example_as_it_is(language, file):
    (quoted,) = blocks("your-own-game.md", language)
    assert quoted in (EXAMPLE / file).read_text(encoding="utf-8")


def test_loading_the_plugin_imports_nothing_else():
    program = "import pytest, sys; had = {*sys.modules}; import dueltable.testing\n"
    program += "print(*sorted(sys.modules.keys() - had))"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert loaded.split() == ["dueltable", "dueltable.testing"]
