"""The public table alone, the same virtual as wired."""

import pygame
import pytest

from dueltable.errors import DuelTableError, UsageError
from dueltable.games import Refusal

SMALL = """
node = [{ id = "north" }, { id = "desk" }]
sensor = [{ id = "top", role = "surface", node = "north", piezo = 0 },
          { id = "block-1", role = "terrain", node = "north", piezo = 1 },
          { id = "block-2", role = "terrain", node = "north", piezo = 2 }]
[[panel]]
id = "shared"
node = "desk"
buttons = { 1 = 0, 2 = 1, 3 = 2, 4 = 3, 5 = 4, 6 = 5, move = 6, attack = 7, ok = 8, back = 9 }
[[panel]]
id = "foot"
buttons = { ok = 17 }
"""
pytestmark = pytest.mark.table(toml=SMALL, calibrated=False)


@pytest.fixture
def table(table):
    return table.public


def kinds(table):
    return [event["kind"] for event in table.events]


@pytest.mark.both_ways
def test_an_unplugged_node_is_deaf_and_the_table_knows_until_it_is_back(table):
    table.start()
    table.press(1)
    table.unplug("north")
    table.advance(10)
    table.knock("top")
    assert (table.state["tier"], "listening" in kinds(table)) == ("panels", False)
    assert "press each disc" in table.warnings[0] and '"north" is offline' in table.warnings[1]
    table.plug_in("north")
    table.advance(10)
    table.knock("top")
    assert (table.state["tier"], kinds(table)[-1]) == ("impact", "listening")
    assert not any("offline" in warning for warning in table.warnings)


@pytest.mark.both_ways
def test_a_flick_across_an_unplugging_is_asked_about(table):
    table.start()
    table.press(1, "move")
    table.advance(2)
    table.unplug("north")
    table.plug_in("north")
    table.advance(1)
    table.press("ok")
    assert table.asking and "may be missing" in table.prompt["detail"]


@pytest.mark.both_ways
def test_an_unplugged_panel_does_nothing_and_cannot_page_for_ever(table):
    table.start(discs=8)
    table.unplug("desk")
    table.press(1)
    assert table.state["turn"]["disc"] is None
    with pytest.raises(DuelTableError, match='Pressing "More" did nothing'):
        table.choose("A8")
    table.plug_in("desk")
    table.choose("A8")
    assert table.state["turn"]["disc"] == "A8"


@pytest.mark.both_ways
def test_a_seat_chooses_in_secret_and_the_deal_is_the_seeds(table):
    def hands():
        table.start(game="duelists-club", seed=7)
        while table.state["prompts"]:
            table.choose(table.prompt["choices"][0]["label"], seat=table.prompt["seat"])
        return [table.view(seat)["secrets"] for seat in "AB"]

    dealt = hands()
    assert "secrets" not in table.state and dealt[0] != dealt[1]
    table.choose(table.view("B")["prompts"][0]["choices"][0]["label"], seat="B")
    assert [each["seat"] for each in table.state["waiting"]] == ["A"]
    table.send("abandon")
    assert hands() == dealt


@pytest.mark.both_ways
def test_no_event_is_dropped_and_a_refusal_is_raised(table):
    table.start()
    for life in range(1, 61):
        table.send("adjust", disc="A1", life=life)
        table.send("adjust", disc="A2", life=life)
    assert kinds(table).count("adjust") == 120
    with pytest.raises(Refusal) as refusal:
        table.start()
    assert refusal.value.code == "match-unfinished"


@pytest.mark.both_ways
def test_a_disc_flicked_at_a_placed_block_rings_that_blocks_sensor(table):
    table.start()
    table.place("block-2", 600, 300)
    table.place("block-1", 200, 900)
    table.place("A1", 600, 600)
    table.press(1, "attack")
    table.advance(2)
    truth = table.flick("A1", toward=(600, 300), slide=400)
    assert truth == {"contacts": [["A1", "terrain"]], "fell": []}
    heard = table.prompt["detail"] if table.asking else table.state["ruling"]["reason"]
    assert "lock-2 rang" in heard
    with pytest.raises(DuelTableError, match="terrain stays put"):
        table.place("block-2", 100, 100)


def test_a_screenshot_shows_the_hardwares_warning(table, tmp_path):
    table.start(game="battlecon")
    whole = table.screenshot(tmp_path / "a.png", size=(800, 480))
    table.unplug("desk")
    broken = table.screenshot(tmp_path / "b.png", size=(800, 480))
    assert pygame.image.load(broken).get_size() == (800, 480)
    assert whole.read_bytes() != broken.read_bytes()


def test_editing_the_state_does_not_change_the_table(table):
    table.start()
    table.state["players"].clear()
    assert table.life("A1") == 5


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda table: table.knock("blok-1"), 'no sensor "blok-1". Did you mean "block-1"?'),
        (lambda table: table.knock("top", peak=999), "from 0 to 511, not 999"),
        (lambda table: table.unplug("nort"), 'no node "nort". Did you mean "north"?'),
        (lambda table: table.press("OK"), 'no button "OK". Did you mean "ok"?'),
        (lambda table: table.press(1, panel="foot"), 'no button "1". Use one of: ok.'),
        (lambda table: table.press(1, panel="shard"), 'Did you mean "shared"?'),
        (lambda table: table.choose("B1"), 'offers no "B1", only: A1'),
        (lambda table: table.choose("A1", seat="B"), "Seat B is not being asked"),
        (lambda table: table.view("C"), 'no seat "C"'),
        (lambda table: table.life("A9"), 'no disc "A9"'),
        (lambda table: table.advance(-1), "seconds from 0 up"),
        (lambda table: table.place("A1", 5000, 0), "off the table, which is 1220 by 1220 mm"),
        (lambda table: table.flick("A1", (0, 0), 100), 'First call table.place("A1", x, y)'),
        (lambda table: table.broker, "@pytest.mark.wired"),
    ],
)
def test_a_mistake_in_a_test_is_named(table, mistake, words):
    table.start()
    with pytest.raises(DuelTableError) as error:
        mistake(table)
    assert words in str(error.value)


@pytest.mark.both_ways
def test_a_touch_chooses_a_disc_and_then_says_that_one_was_hit(table):
    table.start("Ana", "Bo", "Cy")
    with pytest.raises(Refusal, match="cannot be chosen"):
        table.touch("C2")
    table.touch("A3")
    table.touch("C2")
    assert (table.state["turn"]["disc"], table.life("C2")) == ("A3", 4)
    with pytest.raises(UsageError, match='no disc "C9"'):
        table.touch("C9")


def test_each_player_can_have_another_team(table):
    table.start("Ana", "Bo", "Cy", discs={"A": ["Rampart"], "Bo": 2})
    assert [len(player["discs"]) for player in table.state["players"]] == [1, 2, 5]
    with pytest.raises(UsageError, match='no seat or player "D"'):
        table.start(discs={"D": 1})


@pytest.mark.parametrize("table", ["virtual", "wired"], indirect=True)
@pytest.mark.table(toml="[camera]")
def test_a_camera_table_starts_with_no_warning(table):
    table.start()
    table.advance(5)
    assert (table.warnings, table.state["tier"]) == ([], "camera")
    table.press(1, 2)
    assert table.life("B2") == 4
