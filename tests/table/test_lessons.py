import pytest

from dueltable.errors import Refusal
from dueltable.games.help import pages_of, terms_of
from dueltable.games.registry import find_game
from dueltable.storage.serialization import changed_parts, reachable_steps, restore_state, step_row
from dueltable.table.step import Opened, step
from dueltable.table.view import view

pytestmark = pytest.mark.table(sensors="panels")


def shown(table):
    return [lesson["id"] for lesson in table.state.get("lessons", [])]


def text_of(table, name):
    return next(lesson["text"] for lesson in table.state["lessons"] if lesson["id"] == name)


def test_each_rule_comes_when_it_first_applies_and_leaves_with_the_turn(table):
    table.start()
    assert shown(table) == ["goal", "moves", "attacks"]
    table.press(1)
    assert shown(table) == ["panels", "goal", "moves", "attacks"]
    table.press("ok")
    assert shown(table) == []
    table.press(1)
    table.send("flick", kind="attack", fell=["A2"])
    assert shown(table) == ["falls"]
    table.press("ok")
    assert shown(table) == ["readying", "undo"]
    table.press(2)
    table.send("flick", kind="attack", fell=["B2"])
    table.press("ok")
    assert shown(table) == []


def test_a_fall_that_ends_the_turn_is_explained_in_the_next(table):
    table.start()
    table.press(1)
    table.send("flick", kind="move", fell=["A1"])
    assert (table.state["turn"]["seat"], shown(table)[0]) == ("B", "falls")


def test_neither_an_undo_nor_a_restart_repeats_a_lesson(table):
    table.start()
    table.press(1, "ok")
    table.undo()
    assert (table.state["turn"]["disc"], shown(table)) == ("A1", [])
    state = table.rig.table_state
    rows = sorted(step_row(each) for each in reachable_steps(state))
    restored = restore_state(dict(changed_parts(state, None)), lambda *_: rows)
    opened = step(table.rig._config, restored, Opened(), state.now + 1).state
    assert opened.teaching == state.teaching
    assert "lessons" not in view(opened)


def test_only_a_first_game_outside_an_event_has_lessons(table):
    def taught(*names, **more):
        table.send("start", players=[{"name": name, "discs": 2} for name in names], **more)
        lessons = shown(table)
        table.send("abandon")
        assert shown(table) == []
        return bool(lessons)

    assert taught("Ana", "Bo")
    assert not taught("bo", "Ana")
    assert taught("Ana", "Cy")
    assert taught("Ana", "Player B")
    assert taught("Ana", "Player B")
    assert not taught("Di", "Ed", ref={"fixture": 1})


def test_a_name_given_in_the_lobby_is_still_a_newcomers(table):
    table.send("name-seat", player="A", name="Ana")
    table.send("name-seat", player="B", name="Bo")
    table.start("Ana", "Bo")
    assert shown(table)


def test_lessons_change_no_prompt(table):
    def prompts_of_a_match():
        table.start("Player A", "Player B")
        seen, first = [], table.prompt["id"]
        for button in (1, 2, 2, 2, "ok", 1, 3, "ok", 2):
            table.press(button)
            labels = [(choice["button"], choice["label"]) for choice in table.prompt["choices"]]
            seen.append((table.prompt["id"] - first, table.prompt["text"], labels))
        lessons = shown(table)
        table.send("abandon")
        return seen, lessons

    with_lessons, lessons = prompts_of_a_match()
    table.send("lessons", on=False, scope="table")
    assert lessons
    assert prompts_of_a_match() == (with_lessons, [])


def test_they_are_stopped_from_the_menu_for_a_match_or_for_good(table):
    table.start("Player A", "Player B")
    table.press("back", 5, "move", 1)
    assert (table.state["turn"]["disc"], shown(table)) == ("A1", [])
    table.send("abandon")
    table.start("Player A", "Player B")
    assert shown(table)
    table.press("back", 5, "attack")
    table.send("abandon")
    with pytest.raises(Refusal, match="No match that has lessons"):
        table.send("lessons", on=True)
    table.start("Player A", "Player B")
    assert shown(table) == []
    table.press("back", 5, "move")
    assert shown(table) == ["goal", "moves", "attacks"]


def test_the_words_follow_the_house_rules_and_the_mode(table):
    table.start(mode="point-capture", target=3, hit_damage=2, terrain_damage=0)
    assert "First to 3" in text_of(table, "goal")
    assert text_of(table, "attacks").endswith("loses 2 life.")


@pytest.mark.table(sensors=None)
def test_telling_of_a_hit_is_taught_for_the_present_tier(table):
    table.start()
    table.press(1)
    assert shown(table)[0] == "impact"
    table.send("tally-mode", on=True)
    assert shown(table) == ["panels", "goal", "moves", "attacks"]


@pytest.mark.parametrize(
    "game", ["disc-duelers", "battlecon", "duel", "duelists-club", "gladiator"]
)
def test_the_whole_of_a_games_help_is_read_at_the_panel(table, game):
    table.start(*["Ana", "Bo", "Cy"][: 2 + (game == "gladiator")], game=game)
    table.press("back", 5, 1)
    read = [table.prompt["detail"]]
    while len(table.prompt["choices"]) > 1:
        table.press("move")
        read.append(table.prompt["detail"])
    mode, rules = table.state["mode"], find_game(game)
    pages = [page.text for page in pages_of(rules) if not page.modes or mode in page.modes]
    assert len(pages) >= 4
    assert read[: len(pages)] == pages
    assert all(meaning in "".join(read) for meaning in terms_of(rules).values())
    table.press("ok")
    assert not table.state["correcting"]


def test_help_gives_its_button_up_to_redo(table):
    table.start()
    table.press(1)
    table.undo()
    table.press("back")
    table.choose("More", "Help", "Falls")
    assert table.prompt["to_read"]
