"""Antes, the overdrive, and how duels and matches end."""

import pytest

from dueltable.errors import Refusal
from dueltable.games.bots import offered
from games.battlecon.scripted import GAME, ScriptedMatch
from tabletop import setup_of

TOKENS = {"tokens": 3, "effects": "Ante: +1 power"}
FAST, STEADY = {"priority": 9}, {"guard": 9}


def test_antes_alternate_from_the_first_player_until_both_pass():
    script = ScriptedMatch(FAST, ana=TOKENS, bo=TOKENS).beat("Special Shot", "Shot")
    with pytest.raises(Refusal, match="Ana is to ante or pass"):
        script.do("ante", "B")
    script.do("ante", "A", tokens=0).do("ante", "B").do("ante", "A", tokens=2)
    script.do("ante", "B", tokens=0)
    assert (script.view["reveal"], script.each("anted")) == (None, (2, 1))
    script.do("ante", "A", tokens=0)
    assert (script.lives, script.each("tokens")) == ((20, 15), (1, 2))


def test_a_player_alone_with_tokens_is_asked_once():
    script = ScriptedMatch(bo=TOKENS).beat("Strike", "Shot")
    with pytest.raises(Refusal, match="at most 3"):
        script.do("ante", "B", tokens=4)
    assert script.do("ante", "B").lives == (16, 20)


def test_an_attack_may_be_changed_until_the_last_player_locks():
    script = ScriptedMatch(bo=TOKENS).lock("A", "Strike")
    prompt = script.prompt("A")
    assert prompt.secret and prompt.optional and prompt.aside
    script.lock("A", "Shot").lock("B", "Strike")
    with pytest.raises(Refusal, match="locked for good"):
        script.lock("A", "One Drive")
    assert script.do("ante", "B", tokens=0).lives == (20, 17)


@pytest.mark.parametrize(("lives", "rule"), [((20, 8), "7 life or less"), ((7, 7), "survive")])
def test_the_overdrive_needs_a_low_opponent_and_life_to_pay(lives, rule):
    script = ScriptedMatch().put("life", *lives)
    assert all(command["do"] == "lock" for command in script.offered("A"))
    with pytest.raises(Refusal, match=rule):
        script.lock("A", "overdrive")


def test_the_overdrive_costs_7_at_the_reveal_replaces_the_pair_and_comes_once():
    script = ScriptedMatch().idle().put("life", 20, 7).lock("A", "overdrive")
    assert script.lives == (20, 7)
    script.lock("B", "Grasp").do("move", "A", space=1)
    assert script.lives == (13, 7)
    assert len(script.offered("A")) == 20
    with pytest.raises(Refusal, match="once in a duel"):
        script.lock("A", "overdrive")


def test_a_knockout_wins_the_duel_and_everything_resets_with_sides_swapped():
    script = ScriptedMatch(ana=TOKENS).put("life", 8, 7).beat("overdrive", "Strike").do("ante", "A")
    script.do("move", "A", space=3)
    assert "Ana wins duel 1 by knockout" in script.log
    assert (script.each("score"), script.view["duel"], script.view["first"]) == ((1, 0), 2, "B")
    assert (script.spaces, script.lives, script.each("tokens")) == ((5, 2), (20, 20), (3, 0))
    assert (script.each("hit_last_beat"), len(script.offered("B"))) == ((False, False), 30)
    assert script.put("life", 8, 7).each("overdrive_ready") == (True, False)


@pytest.mark.parametrize(
    ("lives", "score"), [((2, 1), (1, 0)), ((1, 2), (0, 1)), ((2, 2), (0, 1)), ((9, 1), (1, 0))]
)
def test_a_fighter_at_0_still_replies_and_a_level_double_knockout_goes_against_the_active(
    lives, score
):
    script = ScriptedMatch(FAST, STEADY).put("life", *lives).beat("Special Shot", "Special Shot")
    assert "Bo hits Ana for 3" in script.log
    assert script.each("score") == score


def test_beat_15_is_played_out_and_then_more_life_wins():
    script = ScriptedMatch().idle(14).put("space", 2, 5).put("life", 20, 18)
    assert (script.view["beat"], GAME.round(script.state)) == (15, 14)
    script.beat("Grasp", "Burst").do("move", "B", space=6)
    assert "Ana wins duel 1 on time, 20 life to 18" in script.log


def test_a_drawn_duel_credits_nobody_and_play_goes_on():
    script = ScriptedMatch(best_of=1).idle(15)
    assert (script.each("score"), script.view["duel"], GAME.result(script.state)) == (
        (0, 0),
        2,
        None,
    )


def test_two_duels_win_the_match():
    script = ScriptedMatch()
    for lives in ((20, 1), (1, 20), (20, 1)):
        assert GAME.result(script.state) is None
        script.put("life", *lives).beat(
            *(("Shot", "Strike") if lives[0] > 1 else ("Strike", "Shot"))
        )
    assert GAME.result(script.state) == (["A"], {"A": 1, "B": 2}, {"A": 2, "B": 1})
    assert (script.lives, GAME.prompts(script.state)) == ((20, 0), [])
    with pytest.raises(Refusal, match="match is over"):
        script.lock("A", "One Drive")


def test_the_standing_goes_by_duels_and_then_by_life():
    script = ScriptedMatch()
    assert GAME.standing(script.state).winners == []
    assert GAME.standing(script.do("adjust", "A", life=5).state).winners == ["B"]
    assert GAME.standing(script.do("adjust", "A", score=1).state).winners == ["A"]


def test_corrections_can_end_a_duel_end_the_match_and_reopen_it():
    script = ScriptedMatch().do("adjust", "A", life=0).do("adjust", "B", score=2)
    assert GAME.result(script.state).winners == ["B"]
    with pytest.raises(Refusal, match="at most 1"):
        script.do("adjust", "A", score=2)
    assert script.do("adjust", "B", score=1).view["phase"] == "choose"


@pytest.mark.parametrize("attack", ["overdrive", "Strike"])
def test_a_correction_that_rules_out_an_overdrive_reopens_any_choice(attack):
    script = (
        ScriptedMatch(ana=TOKENS, bo=TOKENS).put("life", 20, 7).beat(attack, "Shot").do("ante", "A")
    )
    script.do("adjust", "B", life=8)
    assert (script.each("locked"), script.each("tokens")) == ((False, False), (3, 3))


def test_life_is_corrected_from_a_panel():
    script = ScriptedMatch()
    page = GAME.corrections(script.state)[0].then()
    for label in ("Bo's life", "-5", "+1", "Set it to 16"):
        then = next(choice.then for choice in page.choices if choice.label == label)
        page = then if isinstance(then, dict) else then()
    assert page == {"do": "adjust", "player": "B", "life": 16}


def test_fighters_are_picked_at_the_table_people_first():
    players = [{"name": "Bot", "bot": True}, {"name": "Bo"}]
    state = GAME.start(setup_of(GAME, players))[0]
    assert [prompt.seat for prompt in GAME.prompts(state)] == ["B"]
    state = GAME.apply(state, {"do": "pick", "player": "B", "fighter": "kiln"})[0]
    assert "Kiln" not in [command.get("fighter") for command in offered(GAME.prompts(state)[0])]
    with pytest.raises(Refusal, match="different fighters"):
        GAME.apply(state, {"do": "pick", "player": "A", "fighter": "Kiln"})
    view = GAME.view(GAME.apply(state, {"do": "pick", "player": "A"})[0], None)
    assert view["phase"] == "choose"


def test_the_first_player_is_drawn_and_takes_space_2():
    views = [GAME.view(GAME.start(setup_of(GAME, seed=seed))[0], None) for seed in range(8)]
    assert {(v["first"], v["players"][0]["space"]) for v in views} == {("A", 2), ("B", 5)}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"players": [{"name": n, "fighter": "Kiln"} for n in "ab"]}, "different fighters"),
        ({"players": [{"name": n, "fighter": "Kilm"} for n in "ab"]}, 'Did you mean "Kiln"'),
        ({"players": [{"name": n, "figther": "Kiln"} for n in "ab"]}, 'Did you mean "fighter"'),
        ({"players": 3}, "takes 2 players"),
        ({"options": {"bestof": 3}}, 'Did you mean "best_of"'),
        ({"options": {"best_of": 2}}, "1, 3, 5, 7 or 9"),
        ({"options": {"best_of": True}}, "1, 3, 5, 7 or 9"),
        ({"cards": [{"kind": "base", "name": ["x"]}]}, r"cards\[0\].name"),
    ],
)
def test_a_start_that_cannot_be_played_says_what_would_work(fields, words):
    with pytest.raises(Refusal, match=words):
        GAME.start(setup_of(GAME, **fields))


def test_a_head_start_given_before_the_picks_stands_but_cannot_win_anything():
    script = ScriptedMatch()
    script.state = GAME.start(setup_of(GAME))[0]
    for deciding in ({"life": 0}, {"score": 2}):
        with pytest.raises(Refusal, match="Nothing can be won"):
            script.do("adjust", "A", **deciding)
    script.do("adjust", "A", life=12).do("adjust", "B", score=1).do("pick", "A").do("pick", "B")
    assert (script.lives, script.each("score")) == ((12, 20), (0, 1))
    assert script.do("adjust", "B", life=0).lives == (20, 20)
