import pytest

from dueltable.errors import Refusal
from dueltable.games.bots import offered
from games.gladiator.arena import GAME, Arena


def keep_first_cards(arena):
    """Gives what each player passed on."""
    packs = [player.pack for player in arena.state.players]
    for seat, pack in zip(arena.setup.seats, packs, strict=True):
        arena.do(seat, "keep", cards=[pack[0]])
    return [pack[1:] for pack in packs]


def test_each_player_has_seven_tokens_and_the_centre_five():
    arena = Arena(4)
    assert (arena.tokens, arena.view()["centre"]) == ([7, 7, 7, 7], 5)


def test_equipment_passes_left_and_the_leftovers_are_discarded():
    arena = Arena()
    a, b, c = keep_first_cards(arena)
    assert len(a) == 2
    assert [player.pack for player in arena.state.players] == [c, a, b]
    left = keep_first_cards(arena)
    assert sorted(arena.state.equipment.discard) == sorted(sum(left, ()))
    assert [len(player["equipment"]) for player in arena.view()["players"]] == [2, 2, 2]
    assert len(arena.view()["market"]) == 3


def test_techniques_pass_right_until_three_are_in_each_hand():
    arena = Arena()
    keep_first_cards(arena), keep_first_cards(arena)
    kept = arena.player("A").pack[0]
    a, b, c = keep_first_cards(arena)
    assert len(a) == 4
    assert [player.pack for player in arena.state.players] == [b, c, a]
    keep_first_cards(arena), keep_first_cards(arena)
    assert [len(player.hand) for player in arena.state.players] == [3, 3, 3]
    assert kept in [card["name"] for card in arena.view("A")["hand"]]
    assert arena.phase == "attack"


@pytest.mark.parametrize("n", [3, 4, 5, 6])
def test_the_decks_after_set_up(n):
    assert Arena(n).drafted().view()["decks"] == {
        "equipment": {"deck": 27 - 3 * n, "discard": n},
        "techniques": {"deck": 30 - 5 * n, "discard": 2 * n},
    }


def test_any_two_cards_may_be_kept_and_all_15_loadouts_occur():
    players = (p for seed in range(40) for p in Arena(6, seed).drafted().state.players)
    assert len({tuple(sorted(player.equipment)) for player in players}) == 15


def test_a_pick_may_change_until_the_last_player_locks_in():
    arena = Arena().set("A", pack=("Buckler", "Battleaxe", "Longsword"))
    arena.do("A", "keep", cards=["Buckler"])
    again = next(prompt for prompt in GAME.prompts(arena.state) if prompt.seat == "A")
    assert again.secret and again.optional and again.aside
    arena.send(offered(again)[1])
    for seat in "BC":
        arena.do(seat, "keep", cards=[arena.player(seat).pack[0]])
    assert arena.player("A").equipment == ("Battleaxe",)


def test_a_pack_of_twins_is_still_asked_about():
    arena = Arena().set("A", pack=("Buckler",) * 3)
    assert arena.asked == "ABC"
    assert [choice.label for choice in GAME.prompts(arena.state)[0].choices] == ["Buckler"]


@pytest.mark.parametrize("cards", [[], ["Battleaxe"], ["Buckler", "Buckler"]])
def test_exactly_one_card_of_the_pack_is_kept(cards):
    Arena().set("A", pack=("Buckler",) * 3).refuses("exactly one", "A", "keep", cards=cards)


def test_the_highest_roll_starts_and_only_those_who_tie_roll_again():
    arena = Arena(4, first=None).drafted()
    arena.roll(5, 9, 3, 9)
    assert arena.asked == "BD"
    arena.refuses("no roll to make", "A", "roll", dice=[6, 6])
    arena.roll(2, 3)
    assert (arena.phase, arena.asked) == ("attack", "D")
    arena.holding().fight("A", 2, 9)
    assert arena.asked == "A"


def test_the_table_rolls_for_first_turn_and_any_seat_can_win_it():
    starters = {Arena(seed=n, first=None, dice="table").drafted().asked for n in range(12)}
    assert starters == set("ABC")


def test_the_table_rolls_for_a_bot_even_with_real_dice():
    players = [{"name": "Ana"}, {"name": "Bo", "bot": True}, {"name": "Cy"}]
    arena = Arena(players, first=None).drafted()
    assert arena.asked == "AC"
    arena.refuses("The table rolls for Bo", "B", "roll", dice=[6, 6])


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
        Arena(**options)


def test_every_option_that_the_lobby_offers_starts_with_the_default_first():
    for offer in GAME.modes[0].offers:
        terms = [Arena(**{"dice": "table", offer.option: v}).state.terms for _, v in offer.values]
        assert terms[0] == Arena(dice="table").state.terms
        assert terms[0] not in terms[1:]


def test_twins_in_a_pack_share_a_button_that_says_so():
    arena = Arena().set("A", pack=("Buckler", "Longsword", "Buckler"))
    twins, single = GAME.prompts(arena.state)[0].choices
    assert twins.detail.endswith("2 in this pack") and "pack" not in single.detail
