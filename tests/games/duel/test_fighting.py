import pytest

from dueltable.games.protocol import REVEAL
from games.duel.scripted import GAME, ScriptedMatch


def duelling(a="back", b="back", facings=("east", "west"), sheets=()):
    return ScriptedMatch(*sheets).weighted(a, b).moved(*facings).stances()


def pools(script):
    return [(pool["hits"], pool["parries"]) for pool in script.view["exchange"]["pools"]]


def test_starting_weightings_are_secret_and_shown_together():
    script = (
        ScriptedMatch()
        .do("weighting", "A", weighting="back")
        .do("weighting", "A", weighting="front")
    )
    assert (script.both("weighting"), script.both("initiative")) == ([None, None], [4, 4])
    script.do("weighting", "B", weighting="back")
    assert (script.both("weighting"), script.both("initiative")) == (["front", "back"], [3, 5])
    assert REVEAL in [event.kind for event in script.events]


def test_a_stance_turns_60_degrees_or_shifts_the_weight_but_not_both():
    script = ScriptedMatch().weighted().moved(gap=3).do("stance", "A", change="right")
    assert script.where("A") == (0, 0, "south-east")
    script.refuses("not-your-turn", "stance", "A", change="front")
    assert script.do("stance", "B", change="front").where("B") == (3, 0, "west")
    assert script.both("weighting") == ["centre", "front"]


def test_back_to_front_takes_two_stances_and_the_bonus_is_replaced():
    script = ScriptedMatch().weighted(a="back").moved(gap=3)
    assert "one spot" in script.refuses("bad-stance", "stance", "A", change="front")
    script.refuses("bad-stance", "stance", "A", change="back")
    assert script.stances(a="centre").both("initiative")[0] == 4
    assert script.roll([6], [1]).moved(gap=3).stances(a="front").both("initiative")[0] == 3


def test_a_new_weighting_hits_at_once_and_changes_initiative_from_the_next_round():
    script = ScriptedMatch().weighted().moved().stances(a="front")
    assert script.both("initiative") == [4, 4]
    assert script.roll([5, 1, 1], [1, 1, 1]).both("life") == [5, 3]
    assert script.roll([4], [4]).view["advantage"] == "B"
    assert script.both("open_paths")[0] == [1, 2, 3]
    script.place("B", -4, 4, "east").paths(1, 1).do("move", "B", legs=[1], facing="east")
    script.refuses("bad-move", "move", "A", legs=[4], facing="east")


def test_fighters_with_a_hex_between_them_do_not_duel():
    script = ScriptedMatch().weighted().moved(gap=2).stances()
    assert (script.phase, script.view["round"], script.view["exchange"]) == ("advantage", 2, None)


@pytest.mark.parametrize(
    ("facing", "hit"),
    [
        ("west", 5),
        ("north-west", 4),
        ("south-west", 4),
        ("north-east", 3),
        ("south-east", 3),
        ("east", 2),
    ],
)
def test_the_roll_to_hit_depends_on_the_targets_face(facing, hit):
    assert duelling(facings=("east", facing)).both("needs")[0] == {"hit": hit, "parry": 3}


@pytest.mark.parametrize(("facing", "parry"), [("east", 3), ("north-east", 4), ("south-east", 4)])
def test_the_roll_to_parry_depends_on_ones_own_face(facing, parry):
    assert duelling(facings=(facing, "west")).both("needs")[0] == {"hit": 5, "parry": parry}


@pytest.mark.parametrize("facing", ["north-west", "west", "south-west"])
def test_with_the_opponent_outside_the_arc_one_is_hit_and_cannot_hit_or_parry(facing):
    script = duelling(facings=(facing, "west"))
    assert "outside Ana's arc" in script.refuses("bad-roll", "roll", "A", dice=[6, 6, 6])
    assert script.roll(None, [3, 3, 1]).both("life") == [3, 5]


def test_back_to_back_no_dice_are_rolled():
    script = duelling(facings=("west", "east"))
    assert (script.phase, script.view["exchange"]) == ("advantage", None)


def test_one_roll_feeds_both_pools_and_a_die_good_for_both_is_a_hit():
    script = duelling(sheets=[{"attack": 6}]).roll([1, 2, 3, 4, 5, 6], [1, 1, 1])
    outcomes = script.view["exchange"]["pools"][0]["outcomes"]
    assert outcomes == ["hit", "hit", "parry", "parry", "miss", "miss"]


@pytest.mark.parametrize(("weighting", "hits"), [("back", 3), ("centre", 5), ("front", 6)])
def test_the_weightings_bonus_is_one_more_hit_for_each_die(weighting, hits):
    assert pools(duelling(weighting).roll([6, 6, 5], [1, 1, 1]))[0] == (hits, 0)


def test_a_bonus_hit_needs_its_own_parry():
    assert duelling("centre").roll([6, 1, 1], [3, 1, 1]).both("life") == [5, 4]


def test_spare_parries_are_lost():
    script = duelling().roll([5, 1, 1], [3, 3, 3]).roll([6], [1]).moved().stances()
    assert script.both("life") == [5, 5]
    assert script.roll([5, 1, 1], [1, 1, 1]).both("life") == [5, 4]


def test_a_modifier_is_added_before_the_dice_are_sorted():
    script = duelling("centre", sheets=[{"modifier": 1}]).roll([6, 5, 2], [1, 1, 1])
    assert pools(script)[0] == (4, 1)


def test_a_fighter_with_no_wounds_left_loses_yet_their_hits_land():
    script = duelling("front").roll([6, 6, 6], [5, 1, 1])
    assert (script.both("life"), script.both("score")) == ([4, 0], [5, 1])
    assert script.result[:2] == (["A"], {"A": 1, "B": 2})
    assert GAME.prompts(script.state) == []
    script.refuses("match-over", "path", "A", path=1)


def test_if_both_fall_it_is_a_draw():
    assert duelling("front", "front").roll([6, 6, 6], [5, 5, 6]).result.winners == []


def test_evasion_has_no_limit():
    script = ScriptedMatch(dice="table").weighted()
    for _ in range(60):
        script.paths(4, 4).stances()
    assert (GAME.round(script.state), script.result) == (61, None)


def test_stopped_early_the_one_with_more_wounds_left_leads():
    assert GAME.standing(duelling().state).winners == []
    assert GAME.standing(duelling().roll([1, 1, 1], [5, 1, 1]).state).winners == ["B"]


def test_real_dice_are_entered_one_by_one_and_never_too_many():
    script = duelling().do("roll", "A", dice=[6])
    assert script.prompt("A").text == "Ana: enter die 2 of 3"
    assert "2 left" in script.refuses("bad-roll", "roll", "A", dice=[1, 1, 1])
    script.refuses("bad-command", "roll", "A", dice=[7])
    assert script.roll([5, 1], [1, 1, 1]).both("life") == [5, 3]


def test_the_table_rolls_unless_told_otherwise():
    script = ScriptedMatch(b={"attack": 4}, dice="table").weighted().moved().stances()
    assert [len(pool["dice"]) for pool in script.view["exchange"]["pools"]] == [3, 4]
    assert REVEAL in [event.kind for event in script.events]
    script.refuses("table-rolls", "roll", "A", dice=[6])


def test_a_command_is_refused_out_of_phase_for_another_seat_or_misspelt():
    script = ScriptedMatch().weighted()
    assert "both fighters have moved" in script.refuses("wrong-phase", "stance", "A", change="none")
    script.refuses("not-your-seat", "path", "A", path=1, seat="B")
    script.refuses("unknown-seat", "path", "C", path=1)
    assert '"path"' in script.refuses("unknown-command", "pth", "A")
    script.refuses("bad-command", "path", "A", path="1")


def test_adjust_can_end_a_match_and_resume_it():
    script = ScriptedMatch().weighted().do("path", "A", path=2).do("adjust", "B", life=0)
    assert script.result.winners == ["A"]
    assert script.do("adjust", "B", life=2).do("path", "B", path=1).both("path") == [2, 1]
    script.refuses("not-your-seat", "adjust", "B", life=5, seat="B")
    script.refuses("bad-command", "adjust", "B")


def test_a_killing_blow_can_be_corrected_and_play_goes_on_with_the_next_round():
    script = duelling("front").roll([6, 6, 6], [1, 1, 1]).do("adjust", "B", life=1)
    assert (script.phase, script.view["round"], script.both("life")) == ("advantage", 2, [5, 1])


def test_a_corrected_attack_starts_the_roll_again():
    script = duelling().do("roll", "A", dice=[6, 6]).do("adjust", "A", attack=1)
    assert script.roll([5], [1, 1, 1]).both("life") == [5, 4]
