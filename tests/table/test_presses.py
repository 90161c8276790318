"""A disc's number says that it was hit, on every table, and a flick's presses count together."""

from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from camera_table import CameraTable, camera_file
from dueltable.games.disc_duelers.outcomes import open_turns, position, with_turns_ended
from dueltable.messages.readings import Reading
from dueltable.sim import panel_user
from dueltable.sim.noise import NOISES
from dueltable.sim.rig import VirtualRig
from dueltable.sim.simulate import Plan
from dueltable.sim.table import SimTable
from dueltable.sim.truth import TrueStep, as_shown
from dueltable.table.step import DeviceReading


def house_characters():
    rig = VirtualRig(Plan(0).table_file())
    rig.send({"do": "start", "players": [{"name": "Ana"}, {"name": "Bo"}]})
    lineup = rig.table_state.head.game_state.lineup
    return [lineup.characters[card].name for card in sorted(lineup.dealable)]


CLACK = "surface-north"
FILES = {tier: Plan(0, sensors=tier).table_file() for tier in ("panels", "impact")}
HOUSE = house_characters()
BUTTONS_ALONE = pytest.mark.table(sensors="panels")
ON_EVERY_TABLE = pytest.mark.parametrize(
    "sensors", [pytest.param("panels", marks=BUTTONS_ALONE), "impact"]
)


def begin(table, ana, bo, **options):
    players = [{"name": "Ana", "discs": ana}, {"name": "Bo", "discs": bo}]
    options = {"setup_round": False} | options
    table.send("start", first="A", players=players, options=options)
    table.press(1)
    table.advance(1)


def hurt(table, **lives):
    for disc, life in lives.items():
        table.send("adjust", disc=disc, life=life)


def lives(table):
    return {d["id"]: d["life"] for player in table.state["players"] for d in player["discs"]}


def labels(table):
    return {choice["button"]: choice["label"] for choice in table.prompt["choices"]}


@ON_EVERY_TABLE
@pytest.mark.parametrize("order", list(permutations([1, 2, 3])))
def test_the_order_of_presses_never_changes_who_is_defeated_or_healed(table, sensors, order):
    begin(table, 4, 4)
    hurt(table, B1=1, B2=1, B3=2, B4=2)
    table.press(*order, "ok")
    assert [lives(table)[f"B{n}"] for n in (1, 2, 3, 4)] == [0, 0, 3, 4]
    assert table.state["turn"]["seat"] == "B"


@ON_EVERY_TABLE
@pytest.mark.parametrize("order", [(1, 6), (6, 1)])
def test_a_draw_stays_a_draw(table, sensors, order):
    begin(table, 1, 1)
    hurt(table, A1=1, B1=1)
    table.press(*order)
    table.advance(3)
    if table.asking:
        table.choose(next(label for label in labels(table).values() if "falls" not in label))
    assert (table.state["over"], table.state["winners"]) == (True, [])


@BUTTONS_ALONE
def test_a_press_after_the_actors_defeat_still_tells_of_that_flick(table):
    begin(table, 2, 2)
    hurt(table, A1=1)
    table.press(6, 2)
    table.advance(3)
    assert (lives(table)["A1"], lives(table)["B2"], table.state["turn"]["disc"]) == (0, 4, None)


@BUTTONS_ALONE
def test_a_fall_that_defeats_is_asked_about_and_lands_after_a_later_attack(table):
    begin(table, 2, 2)
    hurt(table, B1=2, B2=1)
    table.press(1, 1)
    table.advance(3)
    assert table.asking
    table.choose("B1 takes 1 and falls")
    table.press(2, "ok")
    assert table.state["winners"] == []
    assert (lives(table)["B1"], lives(table)["B2"]) == (1, 0)


@BUTTONS_ALONE
def test_nothing_is_asked_when_terrain_and_a_fall_come_to_the_same(table):
    begin(table, 2, 2)
    table.press(1, 1)
    table.advance(3)
    assert (table.asking, table.disc("B1")["status"], table.life("B1")) == (False, "table", 3)


@BUTTONS_ALONE
@pytest.mark.parametrize(("order", "own_life"), [((1, 2), 5), ((2, 1), 4)])
def test_only_the_disc_pressed_first_is_the_direct_target(table, order, own_life):
    begin(table, 1, [{"name": "Plain"}, {"name": "Spiky", "power": "retaliate 1"}])
    table.press(*order)
    assert lives(table) == {"A1": own_life, "B1": 4, "B2": 4}


@BUTTONS_ALONE
def test_with_its_attacks_spent_a_press_is_asked_about_and_hurts_nobody_meanwhile(table):
    begin(table, 1, [{"name": "Plain"}, {"name": "Ghost", "power": "immune terrain"}])
    for button in (1, 1, 2):
        table.press(button)
        table.advance(3)
    assert table.asking and lives(table) == {"A1": 5, "B1": 3, "B2": 5}
    table.press(2)
    assert (table.state["turn"]["disc"], lives(table)) == ("B2", {"A1": 5, "B1": 3, "B2": 5})


@BUTTONS_ALONE
def test_presses_are_amended_and_undone_as_one_flick(table):
    begin(table, 2, 3)
    table.press(1, 2)
    table.advance(3)
    table.send("amend", contacts=[["A1", "B3"]])
    assert [lives(table)[disc] for disc in ("B1", "B2", "B3")] == [5, 5, 4]
    table.undo()
    table.undo()
    assert set(lives(table).values()) == {5} and not table.asking


@BUTTONS_ALONE
def test_an_undo_under_a_question_about_presses_takes_back_only_those(table):
    begin(table, 2, 2)
    for button in (1, 1, 2):
        table.press(button)
        table.advance(3)
    table.undo()
    assert (table.asking, table.life("B1"), table.life("B2")) == (False, 3, 5)


@BUTTONS_ALONE
def test_a_declaration_parts_two_flicks(table):
    begin(table, 2, 2)
    table.press(1, "attack", 1)
    assert (table.life("B1"), table.state["turn"]["disc"], table.state["turn"]["attacks"]) == (
        3,
        "A1",
        0,
    )


@BUTTONS_ALONE
def test_a_double_tap_that_chooses_a_disc_hits_none(table):
    table.start()
    table.advance(1)
    for _ in range(2):
        table.rig.take(DeviceReading("keyboard", Reading(value=1, button="3")))
        table.advance(0.2)
    assert (table.state["turn"]["disc"], table.life("B3")) == ("A3", 5)


@BUTTONS_ALONE
@pytest.mark.parametrize("apart", [0.5, 3])
def test_two_players_who_tell_of_one_hit_count_it_once(table, apart):
    begin(table, 2, 2)
    table.send("touch", disc="B2", seat="A")
    table.advance(apart)
    table.send("touch", disc="B2", seat="B")
    table.advance(3)
    assert (table.life("B2"), table.state["turn"]["attacks"]) == (4, 1)


@BUTTONS_ALONE
def test_the_damage_that_is_announced_adds_up(table):
    begin(table, 2, 2)
    table.press(2, 2)
    assert sum(event["amount"] for event in table.events if event["kind"] == "damage") == 2


def test_after_a_clack_a_block_and_a_tray_one_press_gives_all_three(table):
    begin(table, 2, 2)
    table.knock(CLACK, "block-1", "edge-north")
    table.settle()
    table.press(2, "ok")
    assert table.life("B2") == 2


def test_a_press_made_before_the_disc_has_landed_is_given_the_fall(table):
    begin(table, 2, 2)
    table.knock(CLACK)
    table.press(2)
    table.knock("edge-north")
    assert table.disc("B2")["status"] == "fallen"


def test_after_two_clacks_one_press_is_one_hit_and_the_second_is_offered(table):
    begin(table, 4, 4)
    table.knock(CLACK, CLACK)
    table.settle()
    table.press(4)
    assert table.life("B4") == 4 and "Another clack" in table.prompt["detail"]
    table.advance(3)
    table.press(3)
    assert table.state["ruling"]["text"] == "A1 attacks: B3 takes 1, B4 takes 1"


def test_a_question_that_comes_between_the_player_and_the_disc_loses_neither(table):
    table.start("Ana", "Bo", "Cy")
    table.press(1)
    table.advance(2)
    table.knock(CLACK)
    table.press(3)
    table.settle()
    table.press(2)
    assert table.life("C2") == 4


def test_a_forgotten_attack_is_mended_by_pressing_it_twice():
    table = CameraTable(camera_file("move")).begin()
    table.press("move")
    table.advance(2)
    table.flick("A1", "B1", 450)
    assert table.ruling == "A1 moves: A1 takes 1"
    table.press("attack", "attack")
    assert (table.ruling, table.life("A1"), table.life("B1")) == ("A1 attacks: B1 takes 1", 5, 4)
    assert (table.state["turn"]["moves"], table.state["turn"]["attacks"]) == (2, 1)


def test_with_a_camera_move_move_attack_attack_takes_no_press():
    table = CameraTable(camera_file("move")).begin()
    presses = table.presses
    table.flick("A1", (300, 500), 80)
    assert table.prompt["text"] == "P0: move with A1"
    table.flick("A1", (380, 600), 110)
    assert table.prompt["text"] == "P0: attack with A1"
    table.flick("A1", "B1", 300)
    table.flick("A1", "B1", 400)
    assert (table.presses, table.life("B1"), table.state["turn"]["seat"]) == (presses, 3, "B")


def test_a_press_that_repeats_the_cameras_ruling_changes_nothing():
    table = CameraTable(camera_file("move")).begin()
    table.attack("A1", "B1", 450)
    table.press(1)
    table.advance(3)
    assert (table.life("B1"), table.state["turn"]["attacks"]) == (4, 1)


@BUTTONS_ALONE
@pytest.mark.parametrize(
    ("mode", "button", "ruling"),
    [
        ("soccer", 6, "goal for Ana"),
        ("soccer", 2, "the ball reaches A2"),
        ("volleyball", 6, "the ball lies on Bo's side"),
        ("racing", 6, "A1 passes gate 1"),
    ],
)
def test_a_goal_a_pass_the_balls_side_and_a_gate_are_each_one_press(table, mode, button, ruling):
    players = [{"name": name, "discs": 3} for name in ("Ana", "Bo")]
    table.send("start", mode=mode, first="A", players=players)
    table.press(1, button)
    table.advance(3)
    assert table.state["ruling"]["text"].endswith(ruling) and not table.asking


@BUTTONS_ALONE
def test_the_bench_is_offered_and_not_asked(table):
    players = [{"name": name, "discs": 6} for name in ("Ana", "Bo")]
    table.send("start", mode="soccer", first="A", players=players)
    table.choose("Change Bo's bench", "B2")
    table.press("ok", 1)
    statuses = [table.disc(disc)["status"] for disc in ("A6", "B2", "B6")]
    assert (statuses, table.state["turn"]["disc"]) == (["bench", "bench", "table"], "A1")


def true_flick(rng, match):
    """The acting disc or its shot strikes up to three discs, which may meet terrain and fall."""
    actor = match.id_of(match.turn.actor)
    kind = rng.choice([kind for kind, left in match.actions.items() if left])
    others = [match.id_of(slot) for slot in match.on_table() if slot != match.turn.actor]
    struck = rng.sample(others, rng.choice([0, 1, 1, 1, 2, 3]))
    contacts, mover = [], "shot" if kind == "ranged" else actor
    for disc in struck:
        contacts.append([mover, disc])
        mover = actor if kind == "move" else disc
    moved = struck if kind == "ranged" else [*struck, actor]
    contacts += [[disc, "terrain"] for disc in moved if rng.random() < 0.3]
    fell = [disc for disc in moved if rng.random() < 0.25]
    return {"do": "flick", "kind": kind, "contacts": contacts, "fell": fell}


@settings(max_examples=150)
@given(st.integers(0, 2**32), st.sampled_from(["panels", "impact"]), st.integers(2, 3))
def test_pressing_what_was_hit_and_answering_truly_gives_the_true_flick(seed, sensors, players):
    rng, file = Random(seed), FILES[sensors]
    table = SimTable(file, VirtualRig(file), NOISES["clean"], rng)
    cards = rng.sample(HOUSE, 3 * players)
    seats = [{"name": f"P{n}", "discs": cards[n::players]} for n in range(players)]
    table.send("start", first="A", seed=seed, players=seats, options={"setup_round": False})
    for disc in lives(table):
        table.send("adjust", disc=disc, life=rng.randint(1, 4))
    table.send("activate", disc="A1")
    while asking := table.state.get("asking"):
        table.send("answer", choice=asking["options"][: max(asking["least"], 1)])
    before = as_shown(table)
    if before.turn.actor is None or not any(before.actions.values()):
        return
    flick = TrueStep(before, true_flick(rng, before))
    table.advance(2)
    if flick.command["kind"] == "move":
        table.press("move")
        table.advance(2)
    if sensors == "impact":
        contacts = flick.command["contacts"]
        heard = ["block-1" if "terrain" in pair else CLACK for pair in contacts]
        table.knock(*heard, *["edge-north"] * len(flick.command["fell"]))
    first, again = panel_user.hits_of(flick)
    if not first:
        return
    rng.shuffle(rest := first[1:] + again)
    for disc in (first[0], *rest):
        table.touch(disc)
    table.advance(6)
    if table.asking:
        answers = [c for c in every_answer(table) if flick.is_told_by(c, before)]
        table.rig.send(answers[0])
    shown, true = (with_turns_ended(m, open_turns(before)) for m in (as_shown(table), flick.after))
    assert position(shown) == position(true)


def every_answer(table):
    return table.rig.table_state.flicks.question.flicks


def test_a_ruling_is_made_again_though_the_button_thumps(table):
    begin(table, 2, 2)
    table.press("move")
    table.advance(2)
    table.knock(CLACK)
    table.settle()
    table.press(1)
    table.advance(3)
    assert lives(table) == {"A1": 4, "A2": 5, "B1": 5, "B2": 5}
    table.press("attack", "attack")
    assert lives(table) == {"A1": 5, "A2": 5, "B1": 4, "B2": 5}


@BUTTONS_ALONE
def test_two_declared_moves_leave_the_attack_before_them_alone(table):
    begin(table, 2, 2)
    for button in (1, "move", "move"):
        table.press(button)
        table.advance(3)
    assert (table.life("A1"), table.life("B1")) == (5, 4)


@BUTTONS_ALONE
def test_ok_ends_the_turn_past_a_side_that_was_pressed_by_mistake(table):
    table.start("Ana", "Bo", "Cy", "Di")
    table.press(1, 3, 2, 2)
    table.advance(8)
    table.press("ok", 1)
    assert (table.state["turn"]["disc"], table.life("B1"), table.life("C2")) == ("B1", 5, 4)


@BUTTONS_ALONE
def test_a_hit_under_a_follow_up_question_waits_for_its_answer(table):
    begin(table, 5, 5)
    hurt(table, B1=2, B5=3)
    for button in ((1, 1), (5,)):
        table.press(*button)
        table.advance(3)
    table.choose("B1 takes 1 and falls")
    assert (table.disc("B1")["status"], table.life("B5"), table.asking) == ("fallen", 2, False)


@BUTTONS_ALONE
def test_a_double_tap_passes_one_gate(table):
    players = [{"name": name, "discs": 3} for name in ("Ana", "Bo")]
    table.send("start", mode="racing", first="A", players=players)
    table.press(1)
    table.advance(1)
    table.press(6, 6, hold=0.02)
    assert table.disc("A1")["gates"] == 1


def test_a_declaration_made_before_the_disc_is_known_holds():
    table = CameraTable(camera_file("move")).begin()
    table.attack("A1", "B1", 300)
    assert table.prompt["text"] == "P0: attack with A1"
    table.flick("A1", "B1", 400)
    assert (table.state["turn"]["moves"], table.state["turn"]["attacks"]) == (2, 0)


def test_a_press_that_repeats_the_turns_last_ruling_chooses_no_disc():
    table = CameraTable(camera_file("move")).begin()
    table.send("activate", disc="A1")
    for kind in ("move", "move", "attack"):
        table.send("flick", kind=kind)
    table.advance(2)
    table.flick("A1", "B1", 450)
    table.press(1)
    assert (table.life("B1"), table.state["turn"]["seat"], table.state["turn"]["disc"]) == (
        4,
        "B",
        None,
    )
