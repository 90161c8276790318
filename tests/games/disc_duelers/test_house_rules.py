"""House rules in `start`, in the lobby and in the table file."""

import pytest

from dueltable.errors import Refusal, UsageError
from dueltable.games.setup import Setup
from dueltable.sim.rig import VirtualRig
from dueltable.table.config import TableConfig
from dueltable.table.match.traps import with_trap
from dueltable.table_file.loader import parse_table
from games.disc_duelers.rules import GAME, Rules, powered
from tabletop import setup_of

HOUSE = """
[[sensor]]
id = "pit"
role = "terrain"
mqtt = true
[house_rules.disc-duelers]
life = 3
team_size = 2
handicap = { B = 1, C = 2 }
traps = { pit = "hurt-self 1" }
"""
PLAYERS = [{"name": "Ann"}, {"name": "Bo"}]


def lives(rig):
    return [[disc["life"] for disc in player["discs"]] for player in rig.state["players"]]


def choose(rig, *labels):
    """By how each begins, turning the page for one that is further on."""
    for label in labels:
        for _ in range(4):
            prompt = rig.table_state.prompts[0]
            found = [c for c in prompt.page.choices if c.label.startswith(label)]
            more = [c for c in prompt.page.choices if c.label.startswith("More")]
            rig.send((found or more)[0].command | {"prompt": prompt.id})
            if found:
                break


def test_life_is_for_every_disc_whose_card_has_none_of_its_own():
    team = [{}, {"life": 5}, powered("life 1")]
    match = Rules().start(team, 1, life=3, handicap={"B": 2})
    assert match.life("A1", "A2", "A3", "B1") == [3, 5, 4, 5]
    assert match.disc("B1")["max_life"] == 5


def test_each_kind_of_damage_and_the_healing_have_their_own_figure():
    figures = {"hit_damage": 2, "terrain_damage": 3, "fall_damage": 4, "heal_on_defeat": 2}
    match = Rules().start(1, 4, **figures)
    match.activate("A1")
    match.attack(("A1", "B1"), ("B2", "terrain"), fell=["B3"])
    match.move(("A1", "B4"))
    match.end_turn()
    assert match.life("A1", "B1", "B2", "B3", "B4") == [3, 3, 2, 1, 5]
    match.do("effect", disc="B4", effect="hurt-self 5")
    assert match.life("B1", "B2", "B3") == [5, 4, 3]


@pytest.mark.parametrize("mode", ["classic", "soccer", "volleyball", "racing"])
@pytest.mark.parametrize("size", [1, 9])
def test_a_draft_fills_a_team_of_any_size(mode, size):
    options = {"team_size": size, "handicap": {"A": 2}}
    state = GAME.start(setup_of(GAME, 2, 1, mode=mode, options=options))[0]
    while state.draft:
        then = next(p for p in GAME.prompts(state) if not p.optional).choices[0].then
        while not isinstance(then, dict):
            then = then().choices[0].then
        state = GAME.apply(state, then)[0]
    more = [disc.life - state.card(slot).life for slot, disc in enumerate(state.discs)]
    assert more == [2] * size + [0] * size


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"life": 0}, "life"),
        ({"fall_damage": -1}, "fall_damage"),
        ({"handicap": {"C": 1}}, "seat C, where nobody sits"),
        ({"traps": {"pit": "explode"}}, '"explode" is not a word'),
        ({"mode": "soccer", "heal_on_defeat": 2}, "not available in"),
    ],
)
def test_a_bad_house_rule_is_refused(options, reason):
    with pytest.raises(Refusal, match=reason):
        Rules().start(1, 1, **options)


def test_a_trap_acts_once_on_each_disc_that_touches_it():
    match = Rules().start(1, 1, traps={"pit": "hurt-self 2 and skip-self"})
    match.activate("A1")
    match.refuses('no trap "pot"', "flick", kind="move", traps=[["A1", "pot"]])
    match.move(traps=[["A1", "pit"]] * 2)
    match.attack(("A1", "B1"), traps=[["B1", "pit"]])
    assert (match.life("A1", "B1"), match.disc("B1")["stunned"]) == ([3, 1], True)


@pytest.mark.parametrize(
    ("on_terrain", "heard_by", "named"),
    [
        (["B1"], {"pit", "top"}, [["B1", "pit"]]),
        (["B1"], {"wall"}, None),
        (["B1"], {"pit", "well"}, None),
        (["B1", "B2"], {"pit"}, None),
        (["shot"], {"pit"}, None),
    ],
)
def test_sensors_name_a_trap_only_when_there_is_no_doubt(on_terrain, heard_by, named):
    options = {"traps": {"pit": "hurt-self", "well": "heal"}}
    setup = Setup(game=GAME.id, mode="classic", seed=1, players=[], options=options)
    flick = {"contacts": [[piece, "terrain"] for piece in on_terrain]}
    assert with_trap(setup, flick, heard_by).get("traps") == named


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({}, [[3, 3], [4, 4]]),
        ({"options": {"life": 7, "handicap": {}}}, [[7, 7], [7, 7]]),
        ({"rules": GAME.rules_version}, [[5] * 5] * 2),
    ],
)
def test_the_table_file_gives_defaults_but_not_to_an_exported_match(more, expected):
    rig = VirtualRig(parse_table(HOUSE))
    options = {"draft": "plain"} | more.get("options", {})
    rig.send({"do": "start", "players": PLAYERS, **more, "options": options})
    assert lives(rig) == expected


def test_the_lobby_changes_the_tables_own_rules():
    rig = VirtualRig(parse_table(HOUSE))
    choose(rig, "Disc Duelers", "Classic", "2 players", "Characters", "plain", "House rules")
    choose(rig, "Life: 3", "5", "Handicap for A", "+2", "Start")
    assert lives(rig) == [[7, 7], [6, 6]]


def test_an_effect_is_given_from_the_panel_and_undone():
    rig = VirtualRig(parse_table(HOUSE))
    options = {"draft": "plain", "setup_round": False}
    rig.send({"do": "start", "players": PLAYERS, "first": "A", "options": options})
    for button in ("back", "move", "1", "2", "1", "3"):
        rig.signal("keyboard", 1, button)
        rig.signal("keyboard", 0, button)
    assert lives(rig) == [[3, 3], [1, 4]]
    rig.send({"do": "undo"})
    assert lives(rig) == [[3, 3], [4, 4]]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[house_rules]\nlife = 3", "under a game's heading"),
        ("[house_rules.disc-duelers]\nlief = 3", 'no house rule "lief"'),
        ("[house_rules.disc-duelers]\nlife = 0", "life"),
        ("[house_rules.duel]\nlife = 3", "has no house rules"),
    ],
)
def test_a_mistake_in_the_table_file_shows_at_once(text, reason):
    with pytest.raises(UsageError, match=reason):
        TableConfig.of(parse_table(text))


def test_a_knock_on_a_traps_block_sets_it_off():
    rig = VirtualRig(parse_table(HOUSE))
    options = {"draft": "plain", "setup_round": False}
    rig.send({"do": "start", "players": PLAYERS, "first": "A", "options": options})
    rig.send({"do": "activate", "disc": "A1"})
    rig.advance(3)
    rig.signal("keyboard", 1, "attack")
    rig.advance(2)
    rig.signal("pit", 600)
    rig.advance(3)
    if rig.table_state.flicks.pending:
        rig.send({"do": "flick", "contacts": [["A1", "terrain"]]})
    assert rig.state["ruling"]["text"] == "A1 attacks: A1 takes 1, A1 sets off pit"
    assert lives(rig) == [[1, 3], [4, 4]]
