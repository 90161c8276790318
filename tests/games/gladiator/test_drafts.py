import pytest

from dueltable.errors import Refusal
from dueltable.games.bots import offered
from games.gladiator.scripted import GAME, ScriptedMatch


def keep_first_cards(script):
    """Gives what each player passed on."""
    packs = [player.pack for player in script.state.players]
    for seat, pack in zip(script.setup.seats, packs, strict=True):
        script.do(seat, "keep", cards=[pack[0]])
    return [pack[1:] for pack in packs]


def test_each_player_has_seven_tokens_and_the_centre_five():
    script = ScriptedMatch(4)
    assert (script.tokens, script.view()["centre"]) == ([7, 7, 7, 7], 5)


def test_equipment_passes_left_and_the_leftovers_are_discarded():
    script = ScriptedMatch()
    a, b, c = keep_first_cards(script)
    assert len(a) == 2
    assert [player.pack for player in script.state.players] == [c, a, b]
    left = keep_first_cards(script)
    assert sorted(script.state.equipment.discard) == sorted(sum(left, ()))
    assert [len(player["equipment"]) for player in script.view()["players"]] == [2, 2, 2]
    assert len(script.view()["market"]) == 3


def test_techniques_pass_right_until_three_are_in_each_hand():
    script = ScriptedMatch()
    keep_first_cards(script), keep_first_cards(script)
    kept = script.player("A").pack[0]
    a, b, c = keep_first_cards(script)
    assert len(a) == 4
    assert [player.pack for player in script.state.players] == [b, c, a]
    keep_first_cards(script), keep_first_cards(script)
    assert [len(player.hand) for player in script.state.players] == [3, 3, 3]
    assert kept in [card["name"] for card in script.view("A")["hand"]]
    assert script.phase == "attack"


@pytest.mark.parametrize("n", [3, 4, 5, 6])
def test_the_decks_after_set_up(n):
    assert ScriptedMatch(n).drafted().view()["decks"] == {
        "equipment": {"deck": 27 - 3 * n, "discard": n},
        "techniques": {"deck": 30 - 5 * n, "discard": 2 * n},
    }


def test_any_two_cards_may_be_kept_and_all_15_loadouts_occur():
    players = (p for seed in range(40) for p in ScriptedMatch(6, seed).drafted().state.players)
    assert len({tuple(sorted(player.equipment)) for player in players}) == 15


def test_a_pick_may_change_until_the_last_player_locks_in():
    script = ScriptedMatch().set("A", pack=("Buckler", "Battleaxe", "Longsword"))
    script.do("A", "keep", cards=["Buckler"])
    again = next(prompt for prompt in GAME.prompts(script.state) if prompt.seat == "A")
    assert again.secret and again.optional and again.aside
    script.send(offered(again)[1])
    for seat in "BC":
        script.do(seat, "keep", cards=[script.player(seat).pack[0]])
    assert script.player("A").equipment == ("Battleaxe",)


def test_a_pack_of_twins_is_still_asked_about():
    script = ScriptedMatch().set("A", pack=("Buckler",) * 3)
    assert script.asked == "ABC"
    assert [choice.label for choice in GAME.prompts(script.state)[0].choices] == ["Buckler"]


@pytest.mark.parametrize("cards", [[], ["Battleaxe"], ["Buckler", "Buckler"]])
def test_exactly_one_card_of_the_pack_is_kept(cards):
    ScriptedMatch().set("A", pack=("Buckler",) * 3).refuses("exactly one", "A", "keep", cards=cards)


def test_the_highest_roll_starts_and_only_those_who_tie_roll_again():
    script = ScriptedMatch(4, first=None).drafted()
    script.roll(5, 9, 3, 9)
    assert script.asked == "BD"
    script.refuses("no roll to make", "A", "roll", dice=[6, 6])
    script.roll(2, 3)
    assert (script.phase, script.asked) == ("attack", "D")
    script.holding().fight("A", 2, 9)
    assert script.asked == "A"


def test_the_table_rolls_for_first_turn_and_any_seat_can_win_it():
    starters = {ScriptedMatch(seed=n, first=None, dice="table").drafted().asked for n in range(12)}
    assert starters == set("ABC")


def test_the_table_rolls_for_a_bot_even_with_real_dice():
    players = [{"name": "Ana"}, {"name": "Bo", "bot": True}, {"name": "Cy"}]
    script = ScriptedMatch(players, first=None).drafted()
    assert script.asked == "AC"
    script.refuses("The table rolls for Bo", "B", "roll", dice=[6, 6])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"round": 3}, 'Did you mean "rounds"'),
        ({"rounds": 0}, "greater than or equal to 1"),
        ({"target": 7}, "greater than 7"),
        ({"dice": "real"}, "'table' or 'physical'"),
    ],
)
def test_a_bad_option_is_refused_with_what_would_work(options, words):
    with pytest.raises(Refusal, match=words):
        ScriptedMatch(**options)


def test_every_option_that_the_lobby_offers_starts_with_the_default_first():
    for offer in GAME.modes[0].offers:
        lineup = [
            ScriptedMatch(**{"dice": "table", offer.option: v}).state.lineup
            for _, v in offer.values
        ]
        assert lineup[0] == ScriptedMatch(dice="table").state.lineup
        assert lineup[0] not in lineup[1:]


def test_twins_in_a_pack_share_a_button_that_says_so():
    script = ScriptedMatch().set("A", pack=("Buckler", "Longsword", "Buckler"))
    twins, single = GAME.prompts(script.state)[0].choices
    assert twins.detail.endswith("2 in this pack") and "pack" not in single.detail
