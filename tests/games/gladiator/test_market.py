import pytest

from dueltable.games.bots import offered
from dueltable.games.gladiator.state import Pile
from games.gladiator.scripted import GAME, ScriptedMatch


@pytest.fixture
def script():
    return ScriptedMatch().holding().quiet_round()


def stock(script, **piles):
    script.state = script.state._replace(**piles)


def test_the_market_opens_only_after_a_round_and_goes_round_from_the_starter():
    script = ScriptedMatch(first="B").holding()
    script.refuses("opens after a round", "B", "buy", tokens=1)
    script.refuses("opens after a round", "B", "swap", discard="Longsword")
    script.quiet_round()
    script.refuses("PB must finish at the market", "A", "done")
    for seat in "BCA":
        script.do(seat, "done")
    assert (script.phase, script.asked) == ("attack", "B")


@pytest.mark.parametrize("kept", [["Net"], ["Trip", "Net"]])
def test_pay_first_see_three_and_keep_one_for_each_token(script, kept):
    stock(script, techniques=Pile(("Trip", "Dodge", "Net", "Feint")))
    script.do("A", "buy", tokens=len(kept))
    assert (script.tokens[0], script.view()["centre"]) == (7 - len(kept), 5 + len(kept))
    assert [card["name"] for card in script.view("A")["pack"]] == ["Trip", "Dodge", "Net"]
    script.refuses("First choose", "A", "done")
    for wrong in ([], ["Trip", "Dodge", "Net"], ["Feint", *kept[1:]], ["Net", "Net"]):
        script.refuses("one for each token", "A", "keep", cards=wrong)
    script.do("A", "keep", cards=kept)
    assert script.player("A").hand == tuple(kept)
    assert {*script.state.techniques.discard} == {"Trip", "Dodge", "Net"} - {*kept}


def test_three_tokens_keep_all_three_unasked_with_no_limit_on_a_hand(script):
    script.set("A", hand=("Net",) * 9).do("A", "buy", tokens=3)
    assert (len(script.player("A").hand), script.player("A").pack) == (12, ())


def test_a_purchase_is_one_to_three_tokens_that_the_player_has(script):
    script.refuses("less than or equal to 3", "A", "buy", tokens=4)
    script.refuses("greater than or equal to 1", "A", "buy", tokens=0)
    script.refuses("Pay for techniques", "A", "keep", cards=[])
    script.set("A", tokens=2).refuses("cannot pay 3", "A", "buy", tokens=3)


def test_at_six_players_the_first_purchase_is_from_the_leftovers_of_the_draft():
    script = ScriptedMatch(6).drafted()
    leftovers = script.state.techniques.discard
    script.quiet_round().do("A", "buy", tokens=1)
    assert sorted(script.player("A").pack + script.state.techniques.deck) == sorted(leftovers)
    assert script.view()["decks"]["techniques"] == {"deck": 9, "discard": 0}


def test_payment_is_capped_at_the_cards_that_are_left(script):
    stock(script, techniques=Pile(("Trip",), ("Net",)))
    commands = offered(GAME.prompts(script.state)[0])
    assert [command["tokens"] for command in commands if command["do"] == "buy"] == [1, 2]
    script.do("A", "buy", tokens=3)
    assert (script.tokens[0], script.player("A").hand) == (5, ("Trip", "Net"))
    script.do("A", "done")
    script.refuses("none can be bought", "B", "buy", tokens=1)


def test_a_swap_costs_a_token_and_the_row_refills_at_once(script):
    stock(script, row=("Longsword", "Battleaxe", "Buckler"), equipment=Pile(("Shortsword",)))
    script.refuses("no .Net. to discard", "A", "swap", discard="Net")
    script.refuses("is face up", "A", "swap", discard="Buckler", take="Shortsword")
    script.do("A", "swap", discard="Buckler", take="Battleaxe")
    assert script.player("A").equipment == ("Buckler", "Battleaxe")
    assert script.state.row == ("Longsword", "Shortsword", "Buckler")
    assert (script.tokens[0], script.view()["centre"]) == (6, 6)


def test_a_blind_draw_is_binding(script):
    stock(script, equipment=Pile(("Heavy Shield", "Battleaxe")))
    script.do("A", "swap", discard="Buckler")
    assert script.player("A").equipment == ("Buckler", "Heavy Shield")
    script.refuses("swapped once", "A", "swap", discard="Heavy Shield")


def test_the_discard_comes_first_so_an_empty_deck_can_deal_it_back(script):
    stock(script, equipment=Pile(()))
    script.do("A", "swap", discard="Buckler")
    assert script.player("A").equipment == ("Buckler", "Buckler")


def test_one_purchase_and_one_swap_in_either_order_end_the_visit(script):
    script.do("A", "buy", tokens=3)
    script.refuses("bought once", "A", "buy", tokens=1)
    script.do("A", "swap", discard="Buckler")
    script.do("B", "swap", discard="Longsword")
    script.do("B", "buy", tokens=3)
    assert script.asked == "C"


def test_a_player_with_no_tokens_is_skipped(script):
    script.set("B", tokens=0).do("A", "done")
    assert script.asked == "C"


def test_a_swap_does_not_rewrite_the_combat_on_show(script):
    before = script.totals
    stock(script, row=("Battleaxe",) * 3)
    script.do("A", "swap", discard="Buckler", take="Battleaxe")
    assert script.totals == before


def test_a_phone_shows_the_market_first_and_then_the_last_rolls(script):
    _, market, combat, *_ = script.view()["shown"]
    assert market["title"].startswith("Market") and len(market["cards"]) == 3
    assert combat["cards"][1] == {"name": "Attack 8", "text": "PC rolled 1 and 1, with +6"}
