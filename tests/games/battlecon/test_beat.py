"""The rulebook's beat, a rule at a time."""

from itertools import permutations

import pytest

from dueltable.errors import Refusal
from games.battlecon.scripted import ScriptedMatch

STEADY = {"guard": 9}
FAST = {"priority": 9}


def test_a_duel_starts_on_2_and_5_with_20_life():
    script = ScriptedMatch()
    assert (script.spaces, script.lives) == ((2, 5), (20, 20))


def test_the_bases_have_the_rulebooks_numbers():
    columns = ("priority", "min_range", "max_range", "power", "guard")
    assert {b["name"]: [b.get(c) for c in columns] for b in ScriptedMatch().each("bases")[0]} == {
        "Strike": [3, 1, 2, 4, None],
        "Shot": [2, 3, 5, 3, None],
        "Drive": [4, 1, 1, 3, None],
        "Burst": [1, 2, 3, 3, None],
        "Grasp": [5, 1, 1, 2, None],
        "Dash": [9, None, None, None, None],
    }


@pytest.mark.parametrize(
    ("base", "placements"),
    [("Strike", 22), ("Shot", 18), ("Drive", 12), ("Burst", 18), ("Grasp", 12), ("Dash", 0)],
)
def test_of_42_placements_so_many_are_in_range_before_movement(base, placements):
    stats = ScriptedMatch().state.fighter(0).bases[base].stats
    assert sum(stats.covers(abs(a - b)) for a, b in permutations(range(1, 8), 2)) == placements


@pytest.mark.parametrize(("base", "hits"), [("Strike", 22), ("Shot", 18), ("Grasp", 12)])
def test_a_base_that_stands_still_hits_from_just_those_placements(base, hits):
    rings = [ScriptedMatch(FAST, at=at) for at in permutations(range(1, 8), 2)]
    for script in rings:
        script.beat(f"Special {base}", "Shot")
        if script.view["phase"] == "resolve":
            script.do("move", "A", opponent=script.offered("A")[0]["opponent"])
    assert sum(script.lives[1] < 20 for script in rings) == hits


@pytest.mark.parametrize(
    ("more", "pairs"),
    [((), [30, 20, 12, 12, 12]), ([{"kind": "base", "name": "Wait"}], [35, 24, 15, 15, 15])],
)
def test_the_legal_pairs_of_each_beat(more, pairs):
    script = ScriptedMatch(more=more)
    for expected in pairs:
        assert len(script.offered("A")) == expected
        script.idle()


def test_a_card_played_on_beat_1_is_back_on_beat_4_even_after_a_stun():
    script = (
        ScriptedMatch().beat("Special Strike", "Shot").put("space", 2, 3).beat("Shot", "Strike")
    )
    assert "Ana is stunned" in script.log
    with pytest.raises(Refusal, match="Special is cooling down until beat 4"):
        script.lock("A", "Special Grasp")
    script.idle()
    with pytest.raises(Refusal, match="Shot is cooling down until beat 5"):
        script.lock("A", "Special Shot")
    assert script.lock("A", "Special Strike").each("locked") == (True, False)


def test_the_higher_priority_hits_first_and_stuns():
    assert ScriptedMatch({"priority": 1}).beat("Special Shot", "Shot").lives == (20, 17)


@pytest.mark.parametrize(("guard", "lives"), [(2, (20, 17)), (3, (20, 17)), (4, (17, 17))])
def test_damage_that_meets_the_guard_stuns(guard, lives):
    assert ScriptedMatch(FAST, {"guard": guard}).beat("Special Shot", "Special Shot").lives == lives


def test_no_damage_never_stuns_and_power_stops_at_0():
    script = ScriptedMatch(FAST | {"power": -5}).beat("Special Shot", "Shot")
    assert script.lives == (17, 20)
    assert script.each("hit_last_beat") == (True, True)


def test_shot_misses_up_close():
    script = ScriptedMatch(FAST, at=(3, 5)).beat("Special Shot", "Strike")
    assert "Ana misses: range 3-5, distance 2" in script.log
    assert script.lives == (16, 20)


@pytest.mark.parametrize(("apart", "hit"), [(1, False), (2, True), (4, True), (5, False)])
def test_ranges_add_minimum_to_minimum_and_maximum_to_maximum(apart, hit):
    script = ScriptedMatch(FAST | {"min_range": 1, "max_range": 2}, at=(1, 1 + apart))
    assert (script.beat("Special Strike", "Grasp").lives[1] < 20) == hit


def test_a_tie_goes_to_the_only_player_hit_last_beat():
    script = ScriptedMatch().beat("Shot", "Grasp").put("space", 1, 5).beat("Strike", "Strike")
    assert "Bo goes first: tied, and hit last beat" in script.log
    assert script.each("hit_last_beat") == (False, False)


@pytest.mark.parametrize("hit", [True, False])
@pytest.mark.parametrize(
    ("at", "line"),
    [
        ((2, 5), "Ana goes first: tied, and nearer their own end"),
        ((3, 6), "Bo goes first: tied, and nearer their own end"),
        ((2, 6), "Ana goes first: tied, and first player"),
    ],
)
def test_other_ties_go_by_distance_from_home_and_then_to_the_first_player(hit, at, line):
    assert line in ScriptedMatch(at=at).put("hit_last_beat", hit, hit).beat("Strike", "Strike").log


def test_a_tie_in_which_each_would_stun_is_a_clash():
    script = ScriptedMatch({"effects": "End: foe loses 1 life"}).beat("Special Shot", "Shot")
    assert (script.lives, script.each("hit_last_beat")) == ((20, 19), (False, False))
    assert script.view["beat"] == 2


def test_there_is_no_clash_when_one_would_not_be_stunned():
    assert ScriptedMatch(b=STEADY).beat("Shot", "Special Shot").lives == (17, 17)


def test_a_clash_counts_what_a_hit_would_add():
    script = ScriptedMatch({"effects": "Hit: +1 power"}, {"guard": 4}).beat(
        "Special Shot", "Special Shot"
    )
    assert script.lives == (20, 20)


def test_a_clash_is_judged_before_anyone_moves():
    script = ScriptedMatch().beat("Drive", "Drive").do("move", "A", space=4)
    assert script.lives == (20, 17)


def test_drive_advances_before_its_range_check_and_must_move():
    script = ScriptedMatch().beat("Drive", "Strike")
    assert [choice.label for choice in script.prompt("A").choices] == [
        "Space 3: too far",
        "Space 4: in range",
    ]
    with pytest.raises(Refusal, match="listed distance"):
        script.do("move", "A", space=2)


def test_a_move_with_one_way_to_go_is_made_without_asking():
    script = ScriptedMatch(FAST).beat("Special Burst", "Strike")
    assert (script.spaces, script.lives, script.view["beat"]) == ((1, 5), (20, 20), 2)


def test_a_fighter_who_cannot_move_stays_and_still_attacks():
    assert ScriptedMatch(at=(3, 4)).beat("Drive", "Strike").lives == (20, 17)
    assert ScriptedMatch(FAST, at=(1, 3)).beat("Special Burst", "Strike").lives == (20, 17)


def test_dash_passes_neither_the_opponent_nor_the_edge():
    script = ScriptedMatch(at=(3, 5)).beat("Dash", "Strike")
    assert [command["space"] for command in script.offered("A")] == [1, 2, 4]
    with pytest.raises(Refusal, match="never passes a fighter"):
        script.do("move", "A", space=6)


def test_a_space_is_on_its_own_button_and_7_is_on_move():
    choices = ScriptedMatch().beat("Strike", "Dash").prompt("B").choices
    assert [choice.key for choice in choices] == [3, 4, 6, "move"]


def test_the_reply_is_measured_after_the_move():
    assert ScriptedMatch().beat("Dash", "Shot").do("move", "A", space=4).lives == (20, 20)
    assert ScriptedMatch().beat("Dash", "Strike").do("move", "A", space=4).lives == (16, 20)


def test_dash_never_hits_but_its_style_still_acts():
    style = {"max_range": 6, "power": 3, "effects": "Hit: heal 5. After: heal 1"}
    script = (
        ScriptedMatch(style)
        .put("life", 10, 20)
        .beat("Special Dash", "Grasp")
        .do("move", "A", space=1)
    )
    assert script.lives == (11, 20)


def test_grasp_moves_its_victim_on_a_hit_and_the_reply_uses_the_new_range():
    script = ScriptedMatch(b=STEADY | {"priority": -2}, at=(3, 4)).beat("Grasp", "Special Grasp")
    assert (script.spaces, script.lives) == ((3, 5), (20, 18))
    assert ScriptedMatch(at=(6, 7)).beat("Grasp", "Strike").spaces == (6, 7)
    assert ScriptedMatch().beat("Grasp", "Strike").spaces == (2, 5)


def test_the_attacker_picks_which_way_a_longer_grasp_moves():
    script = ScriptedMatch({"max_range": 2}).beat("Special Grasp", "Strike")
    assert script.prompt("A").text == "Ana: move Bo where?"
    with pytest.raises(Refusal, match="Ana is to move"):
        script.do("move", "B", space=4)
    assert script.do("move", "A", opponent=4).spaces == (2, 4)


def test_a_stunned_player_loses_start_and_after_but_not_end():
    style = {"effects": "Start: heal 1. After: heal 2. End: heal 4"}
    script = ScriptedMatch(FAST, style).put("life", 20, 10).beat("Special Shot", "Special Shot")
    assert script.lives == (20, 11)


def test_triggers_come_in_order():
    effects = "After: heal 5. Damage: heal 4. Hit: heal 3. Before: heal 2. Start: heal 1"
    script = (
        ScriptedMatch(FAST | {"effects": effects}).put("life", 1, 20).beat("Special Shot", "Shot")
    )
    assert script.log[-7:] == [
        "Ana heals 1",
        "Ana heals 2",
        "Ana heals 3",
        "Ana hits Bo for 3",
        "Ana heals 4",
        "Bo is stunned",
        "Ana heals 5",
    ]


def test_the_owner_orders_effects_that_share_a_trigger():
    script = ScriptedMatch({"effects": "Before: retreat 1"}, at=(3, 4)).beat(
        "Special Drive", "Shot"
    )
    assert [command["space"] for command in script.offered("A")] == [2, 3]


def test_orders_that_end_on_the_same_spaces_are_told_apart():
    style = {"effects": "Hit if adjacent: +2 power"}
    script = ScriptedMatch(style, at=(3, 4)).beat("Special Grasp", "Shot")
    assert [choice.label for choice in script.prompt("A").choices] == [
        "Bo is moved to 5",
        "Ana gets +2 power; Bo is moved to 5",
    ]
    assert script.do("move", "A", way=2).lives == (20, 16)
