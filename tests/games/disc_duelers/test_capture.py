import pytest

from dueltable.errors import Refusal
from games.disc_duelers.rules import GAME, Rules
from tabletop import setup_of


def capture(*teams, **options):
    match = Rules().start(*teams or (2, 2), mode="point-capture", **options)
    match.activate("A1")
    return match


def test_the_active_player_scores_any_rival_defeated_in_their_turn():
    match = capture(2, 2, 2)
    match.set_life(B1=1, B2=1, C1=1)
    match.attack(("A1", "B1"), ("B1", "B2"), ("B2", "C1"), fell=["C2"])
    assert match.scores == [3, 0, 0]
    match.set_life(C2=1)
    match.end_turn()
    assert match.scores == [4, 0, 0]


def test_ones_own_defeats_score_for_nobody_and_bring_no_ready_and_heal():
    match = capture(3, 2)
    match.set_life(A1=3, A2=1)
    match.attack(("A1", "A2"))
    assert (match.scores, match.life("A1")) == ([0, 0], 3) and "A1" not in match.ready()


def test_a_defeated_disc_keeps_its_place_in_the_cycle_and_returns_whole_when_activated():
    match = capture(2, 1, items=True)
    match.give("B1", "Plum")
    match.set_life(B1=1)
    match.attack(("A1", "B1"))
    match.end_turn()
    assert (match.status("B1"), match.life("B1"), match.turn["seat"]) == ("defeated", 0, "B")
    match.activate("B1")
    assert (match.life("B1"), match.items("B1"), match.turn["moves"]) == (5, [], 2)
    assert match.told == "Put B1 on any edge"


def test_an_unready_disc_stays_away_until_its_team_has_cycled():
    match = capture()
    match.set_life(A1=1)
    match.attack(("A1", "terrain"))
    match.idle_turns("B1")
    match.refuses("not ready", "activate", disc="A1")
    match.idle_turns("A2", "B2")
    match.activate("A1")
    assert match.status("A1") == "table"


@pytest.mark.parametrize(("options", "target"), [({}, 7), ({"target": 11}, 11)])
def test_the_first_to_the_target_wins_at_once(options, target):
    match = capture(**options)
    match.do("adjust", player="A", score=target - 1)
    match.set_life(B1=1)
    assert match.result is None
    match.attack(("A1", "B1"))
    assert (match.result.winners, match.result.scores) == (["A"], {"A": target, "B": 0})


def test_a_rotating_roster_draws_three_for_each_defeated_disc_and_keeps_one():
    match = capture(["Hobnail"], ["Thistle", "Yarrow"], rotating_roster=True)
    match.set_life(B2=1)
    match.attack(("A1", "B2"))
    asking = match.view["asking"]
    assert (asking["seat"], len(asking["options"])) == ("B", 3)
    assert not {"Hobnail", "Thistle", "Yarrow"} & set(asking["options"])
    match.answer(asking["options"][1])
    assert (match.disc("B2")["name"], match.status("B2")) == (asking["options"][1], "defeated")
    match.end_turn()
    match.activate("B2")
    assert match.life("B2") == match.disc("B2")["max_life"]


def test_a_rosters_rejects_come_back_when_the_pile_runs_out():
    cards = [{"name": name, "moves": 2, "attacks": 2} for name in "WXYZ"]
    match = capture(1, 3, rotating_roster=True, cards=cards)
    for disc in ("B1", "B2"):
        match.set_life(**{disc: 1})
        match.attack(("A1", disc))
        assert len(match.view["asking"]["options"]) == 3
        match.answer(match.view["asking"]["options"][0])
    assert match.disc("B1")["name"] != match.disc("B2")["name"]


def teams(players, **options):
    return Rules().start(*[1] * players, mode="team", **options)


@pytest.mark.parametrize(("players", "count"), [(8, 2), (9, 3), (10, 2), (14, 2), (15, 3), (16, 4)])
def test_neighbours_make_the_teams_that_their_number_gives(players, count):
    split = [player["team"] for player in teams(players).view["players"]]
    assert split == [team + 1 for team in range(count) for _ in range(players // count)]


def test_twelve_players_are_asked_how_they_split():
    match = teams(12)
    match.press("4 teams of 3")
    assert match.view["players"][-1]["team"] == 4
    assert teams(12, teams=3).view["players"][-1]["team"] == 3
    assert teams(8, teams=[list("ACEG"), list("BDFH")]).view["players"][1]["team"] == 2


def test_a_teams_players_each_take_a_turn_in_any_order():
    match = teams(9)
    match.refuses("Team 1's turn", "activate", disc="D1")
    match.refuses("C1 is P2's disc", "activate", disc="C1", seat="B")
    match.do("activate", disc="C1", seat="C")
    match.end_turn()
    match.refuses("not ready", "activate", disc="C1")
    match.idle_turns("A1", "B1")
    assert match.turn["seat"] == "D" and match.asking is None


def test_a_team_scores_rivals_but_not_teammates_and_the_defeated_return_in_their_teams_turn():
    match = teams(9)
    match.set_life(B1=1, G1=1)
    match.activate("A1")
    match.attack(("A1", "B1"), ("B1", "G1"))
    match.end_turn()
    match.idle_turns("C1")
    assert (match.scores[:4], match.status("G1")) == ([1, 1, 1, 0], "defeated")
    match.idle_turns("D1", "E1", "F1")
    assert (match.life("G1"), match.status("B1")) == (5, "defeated")
    match.activate("G1")


def test_a_fall_in_team_play_costs_one_and_returns_to_the_teams_side():
    match = teams(8)
    match.activate("A1")
    match.move(fell=["A1"])
    assert (match.life("A1"), match.told) == (4, "Put A1 back on their own team's side")


def test_with_two_teams_each_disc_in_the_far_zone_scores_as_its_teams_turn_ends():
    match = teams(8, target=2)
    match.idle_turns("A1", "B1", "C1", "D1")
    assert match.view["asking"]["options"] == ["A1", "B1", "C1", "D1"]
    match.press("B1", "D1", "That is all")
    assert match.result.winners == list("ABCD")
    assert match.result.places == dict(zip("ABCDEFGH", [1] * 4 + [2] * 4, strict=True))


def test_players_may_give_their_own_team():
    def start(teams):
        players = [{"name": "P", "discs": 1, "team": team} for team in teams]
        return GAME.view(GAME.start(setup_of(GAME, players, mode="team"))[0], None)

    assert [player["team"] for player in start([2, 1] * 4)["players"]] == [2, 1] * 4
    with pytest.raises(Refusal, match="8 players make 2 teams of 4"):
        start([1] * 5 + [2] * 3)
    with pytest.raises(Refusal, match=r"player H: .* every player, or for none"):
        start([1] * 7 + [None])


def duel_of_last_lives(power, **options):
    match = Rules().start(2, [{"power": power}, {}], mode="point-capture", **options)
    match.set_life(A1=1)
    match.activate("A1")
    return match


def test_a_rival_whose_retaliation_defeats_the_attacker_scores():
    match = duel_of_last_lives("retaliate 1")
    match.attack(("A1", "B1"))
    assert (match.life("A1"), match.scores) == (0, [0, 1])


def test_a_rival_whose_last_power_defeats_the_attacker_scores():
    match = duel_of_last_lives("on defeat: hurt 2")
    match.set_life(B1=1)
    match.attack(("A1", "B1"))
    match.answer("A1")
    assert match.scores == [1, 1]


def test_a_retaliator_that_was_not_struck_scores_nothing():
    match = duel_of_last_lives("retaliate 1")
    match.attack(("A1", "B2"), ("A1", "terrain"))
    assert (match.life("A1"), match.scores) == (0, [0, 0])


def test_two_who_reach_the_target_in_one_blow_draw():
    match = duel_of_last_lives("retaliate 1", target=1)
    match.set_life(B1=1)
    match.attack(("A1", "B1"))
    assert (match.scores, match.result.winners) == ([1, 1], [])
