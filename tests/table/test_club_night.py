"""Walking up to the table, names at the panel, and setting a match aside."""

import pytest

from dueltable.errors import Refusal
from dueltable.games.registry import working_games
from dueltable.messages.readings import KEYBOARD, Reading
from dueltable.table.idle import IDLE_SECONDS
from dueltable.table.regulars import StoredPlayers, name_now
from dueltable.table.step import DeviceReading
from table.stored_and_restored import restored

pytestmark = pytest.mark.table(sensors="panels")


def names(table):
    return [player["name"] for player in table.state["players"]]


def labels(table):
    return [choice["label"] for choice in table.prompt["choices"]]


def refusal(table, do, **keys):
    with pytest.raises(Refusal) as caught:
        table.send(do, **keys)
    return caught.value.code


def play(table, *players):
    table.start(*players)
    table.send("concede", player="B")


def keyboard(table, text):
    table.rig.take(DeviceReading(KEYBOARD, Reading(value=1, text=text)))


@pytest.mark.parametrize("players", [2, 4, 6])
def test_a_stranger_is_flicking_after_three_presses(table, players):
    assert table.state["idle"]
    table.press("ok", players, 1)
    assert table.state["turn"]["disc"]
    characters = [disc["name"] for player in table.state["players"] for disc in player["discs"]]
    assert len(set(characters)) == len(characters) == {2: 10, 4: 16, 6: 18}[players]
    assert not {"A1", "B1"} & set(characters) and "idle" not in table.state


@pytest.mark.parametrize(
    ("mode", "players"),
    [("point-capture", 3), ("soccer", 2), ("volleyball", 2), ("racing", 2), ("team-racing", 9)],
)
def test_every_mode_can_deal_random_teams(table, mode, players):
    table.start(*"ABCDEFGHI"[:players], mode=mode, draft="random")
    discs = [disc for player in table.state["players"] for disc in player["discs"]]
    assert table.state["phase"] != "draft"
    assert all(disc["life"] and disc["name"] != disc["id"] for disc in discs)


def test_presses_that_spill_over_the_end_of_a_match_start_nothing(table):
    play(table, "Ana", "Bo")
    match = table.state["match"]
    table.press("ok", 4, "ok", 5)
    assert table.state["match"] == match


def test_a_table_that_was_left_in_a_menu_is_ready_for_guests(table):
    table.send("name-seat", player="A", name="Ana")
    play(table, "Ana", "Bo")
    table.choose("New match", "Gladiator")
    table.advance(IDLE_SECONDS - 5)
    assert "idle" not in table.state
    table.advance(10)
    assert table.state["idle"] and not table.prompt.get("follow_up")
    table.press("ok")
    assert "Play as Ana" in labels(table)
    table.press(2)
    assert names(table) == ["Player A", "Player B"]


def test_a_match_in_play_is_never_idle(table):
    table.start()
    table.press("back")
    table.advance(10 * IDLE_SECONDS)
    assert "idle" not in table.state and table.state["correcting"]


def test_the_lobby_says_what_each_game_and_mode_is(table):
    games = [c for c in table.prompt["choices"] if c["button"].isdigit()]
    assert len(games) == len(working_games()) and all(choice["detail"] for choice in games)
    table.choose("Disc Duelers")
    assert all(c["detail"] for c in table.prompt["choices"] if c["label"] != "More")


def test_the_lobby_remembers_its_options_through_a_quick_game_and_a_restart(table):
    table.choose("Disc Duelers", "Classic", "2 players", "Items", "House rules", "Life", "7")
    table.choose("Start")
    table.send("abandon")
    table.choose("New match", "Quick game", "3 players")
    table.send("abandon")
    table.rig.table_state = restored(table.rig.table_state)
    table.choose("New match", "Disc Duelers", "Classic", "4 players")
    start = next(c["command"] for c in table.prompt["choices"] if c["label"] == "Start")
    assert start["options"] == {"items": True, "life": 7}


def test_a_name_is_entered_at_the_panel_and_stays_between_matches(table):
    table.choose("Players", "A", "A new name")
    table.press(1, 2, 3, 3, 4, 1, "back", "move", 2, 5)
    assert table.prompt["text"] == "Bo K_"
    table.press("ok")
    assert labels(table)[0] == "A: Bo K"
    table.advance(1)
    table.choose("Done")
    table.advance(1)
    table.choose("Quick game", "2 players")
    assert names(table) == ["Bo K", "Player B"]
    table.send("abandon")
    table.start_from_lobby("Duel")
    assert names(table) == ["Bo K", "Player B"]


def test_a_name_is_typed_and_holding_backspace_undoes_no_match(table):
    play(table, "Ana", "Bo")
    table.choose("Players", "B", "A new name")
    assert table.state["typing"]
    keyboard(table, "oops\t")
    table.undo()
    for letter in "Zoë  <b>":
        keyboard(table, letter)
    table.press("ok")
    assert table.state["names"] == {"B": "Zoë <b>"} and table.state["over"]
    assert "typing" not in table.state


def test_regulars_are_listed_latest_first_and_complete_a_name(table):
    play(table, "Ana", "Bo")
    play(table, "Cy", "ANA", "Player C")
    table.send("abandon")
    table.rig.take(StoredPlayers(("Di", "bo")))
    assert table.state["regulars"] == ["Cy", "ANA", "Bo", "Di"]
    table.choose("Players", "A", "Di", "B", "A new name")
    keyboard(table, "b")
    table.press("attack")
    assert table.state["names"] == {"A": "Di", "B": "Bo"}


def test_guests_can_be_named_during_their_match(table):
    table.press("ok", 2, "back")
    table.choose("More", "Name the players", "B", "A new name")
    keyboard(table, "Bo")
    table.press("ok")
    assert labels(table) == ["A: a guest", "Done"]
    table.advance(1)
    table.press("ok")
    assert names(table) == ["Player A", "Bo"] and not table.state["correcting"]


def test_a_renamed_merged_or_forgotten_player_is_so_in_the_rematch_and_the_past(table):
    play(table, "Anna", "Bob")
    play(table, "Ana", "Bo")
    table.choose("Players", "Regulars", "Anna", "Merge", "Ana", "Merge them")
    table.choose("Regulars", "Ana", "Rename")
    keyboard(table, "Ana B")
    table.press("ok")
    table.choose("Regulars", "Bo", "Forget", "Forget Bo")
    assert table.state["regulars"] == ["Ana B", "Bob"]
    table.advance(1)
    table.choose("Done", "Rematch")
    assert names(table) == ["Ana B", "Player B"]
    state = table.rig.table_state
    assert [name_now(name, 1, state.name_changes) for name in ("anna", "Bo")] == ["Ana B", None]
    assert name_now("Bo", state.head.number, state.name_changes) == "Bo"


@pytest.mark.parametrize(
    ("name", "into", "seated"),
    [("Bo", "Ana", ["Ana", "Player B"]), ("Ana", "Bo", ["Player A", "Bo"])],
)
def test_nobody_has_a_rematch_against_themselves_after_a_merge(table, name, into, seated):
    play(table, "Ana", "Bo")
    table.send("merge-players", name=name, into=into)
    table.choose("Rematch")
    assert names(table) == seated


def test_a_change_of_name_that_makes_no_sense_is_refused(table):
    play(table, "Ana", "Bo")
    assert refusal(table, "rename-player", name="Ana", to="bo") == "name-taken"
    assert refusal(table, "rename-player", name="Ana", to="Player C") == "name-taken"
    assert refusal(table, "merge-players", name="Ana", into="ANA") == "bad-command"
    assert refusal(table, "forget-player", name="Anna") == "unknown-player"
    assert refusal(table, "forget-player", name="Ana", seat="B") == "not-your-seat"


def test_a_shelved_match_goes_on_after_another_and_a_restart(table):
    table.start()
    table.press(1, 2, "back")
    before = table.state
    table.choose("More", "Shelve the match")
    assert table.state["match"] is None
    seated = [{"seat": "A", "name": "Ana"}, {"seat": "B", "name": "Bo"}]
    assert table.state["shelved"] == [
        {"match": before["match"], "title": before["title"], "players": seated}
    ]
    table.start_from_lobby("Duel")
    assert refusal(table, "unshelve", shelved=before["match"]) == "match-unfinished"
    table.send("abandon")
    table.rig.table_state = restored(table.rig.table_state)
    table.choose("Shelved matches", "Ana v Bo")
    assert all(table.state[key] == before[key] for key in ("match", "players", "turn", "log"))
    assert (table.life("B2"), table.state["shelved"]) == (4, [])
    table.undo()
    assert table.life("B2") == 5


def test_what_cannot_be_shelved_is_refused(table):
    assert refusal(table, "shelve") == "no-match"
    assert refusal(table, "unshelve", shelved="nothing") == "not-shelved"
    play(table, "Ana", "Bo")
    assert refusal(table, "shelve") == "match-over"
    for _ in range(10):
        table.start()
        table.send("shelve")
    table.start()
    assert refusal(table, "shelve") == "shelf-full"
    assert refusal(table, "shelve", seat="A") == "not-your-seat"


@pytest.mark.table()
def test_a_flick_that_is_still_being_heard_is_not_lost_to_shelving(table):
    table.start()
    table.press(1)
    table.knock(table.sim.file.sensors[0].id)
    assert refusal(table, "shelve") == "flick-open"


@pytest.mark.table(toml="[camera]")
def test_the_map_shows_where_a_shelved_matchs_pieces_go_back(table):
    places = {"A1": (300, 600), "B1": (500, 600)}

    def lay(**at):
        for disc, place in at.items():
            table.place(disc, *place)
        table.sim.observe_changes()
        table.settle()

    table.start(discs=1, first="B")
    table.send("tally-mode", on=True)
    lay(**places)
    table.send("tally-mode", on=False)
    table.send("shelve")
    lay(A1=(900, 900), B1=(100, 100))
    table.send("unshelve", shelved=table.state["shelved"][0]["match"])
    assert table.prompt["text"] == "Put the pieces back"
    marks = {piece["id"]: piece["at"] for piece in table.state["map"]["put_back"]}
    assert marks == {disc: pytest.approx(at, abs=3) for disc, at in places.items()}
    lay(B1=places["B1"])
    assert table.prompt["text"] == "Put the pieces back"
    lay(A1=places["A1"])
    assert table.prompt["text"] == "Bo: choose a disc" and table.state["ruling"] is None


def test_the_panel_can_call_time(table):
    table.start()
    table.press("back")
    table.choose("More", "Call time")
    assert table.state["time_called"] and not table.state["correcting"]


@pytest.mark.parametrize(
    ("menu", "button"),
    [
        (["More"], 5),
        (["More", "Shelve the match", "Shelved matches"], 1),
        (["Help"], "attack"),
        (["Help"], "ok"),
    ],
)
def test_a_double_tap_that_returns_to_the_match_plays_nothing(table, menu, button):
    table.start()
    table.press(1, "back")
    before = table.state
    table.choose(*menu)
    for value in (1, 0, 1, 0):
        table.advance(0.08)
        table.rig.signal(KEYBOARD, value, str(button))
    assert not table.state["correcting"]
    assert all(table.state[key] == before[key] for key in ("players", "turn"))


def test_one_person_under_two_spellings_cannot_have_two_seats(table):
    table.send("name-seat", player="A", name="Ann Lee")
    table.send("name-seat", player="B", name="ann  lee")
    assert table.state["names"] == {"B": "ann  lee"}
    table.press("ok", 2)
    assert refusal(table, "name-seat", player="A", name="Ann Lee ") == "name-taken"
