import pytest

from dueltable.cards.house import house_cards
from dueltable.errors import Refusal
from dueltable.games.bots import random_bot
from dueltable.games.cards import CardError
from games.gladiator.scripted import GAME, ScriptedMatch
from tabletop import play, setup_of

HOUSE = house_cards("gladiator")


def test_the_house_set_has_the_numbers_of_the_rulebook():
    equipment, techniques = HOUSE[:5], HOUSE[5:]
    assert {row["name"]: (row["attack"], row["defence"]) for row in equipment} == {
        "Battleaxe": (4, -1),
        "Shortsword": (2, 1),
        "Buckler": (0, 2),
        "Heavy Shield": (-1, 3),
        "Longsword": (3, 0),
    }
    assert [row["uses"] for row in techniques] == [1, 1, 1, 3, 2, 3, 2, 2, 1, 1]
    assert [row["copies"] for row in HOUSE] == [6] * 5 + [3] * 10
    assert sum(row["copies"] * row["uses"] for row in techniques) == 51
    assert GAME.cards.check(HOUSE) == HOUSE


def test_the_template_is_a_set_that_six_can_play():
    setup = setup_of(GAME, 6, cards=GAME.cards.check(GAME.cards.examples), options={"rounds": 3})
    *_, (_, state, _) = play(GAME, setup, [GAME.bot, random_bot] * 3)
    assert GAME.result(state)


def test_a_new_technique_works_and_describes_itself():
    roar = {"name": "Roar", "type": "Technique", "attack": 2, "defence": -1, "text": "Loudly"}
    script = ScriptedMatch(cards=[*HOUSE, roar]).holding(A=["Roar"])
    text = "Attack +2, defence \N{MINUS SIGN}1. Loudly · 1 use"
    assert script.view("A")["secrets"][0]["cards"] == [{"name": "Roar", "text": text}]
    script.attack("B")
    script.play("A", "Roar")
    script.roll(5, 5)
    assert script.totals == (7, 4)


def test_an_effect_may_be_spelt_as_people_type_it():
    row = {"name": "Kick", "type": "technique", "effect": " Reroll Defense"}
    assert GAME.cards.check([*HOUSE, row])[-1]["effect"] == "reroll-defence"


@pytest.mark.parametrize(
    ("row", "column", "words"),
    [
        ({"name": "trip", "type": "equipment"}, "name", "two rows named"),
        ({"name": " ", "type": "equipment"}, "name", "is empty"),
        ({"name": "X"}, "type", "is missing"),
        ({"name": "X", "type": "equipmnt"}, "type", 'Did you mean "equipment"'),
        ({"name": "X", "type": "equipment", "copies": 0}, "copies", "equal to 1"),
        ({"name": "X", "type": "equipment", "atack": 1}, "atack", 'Did you mean "attack"'),
        ({"name": "X", "type": "equipment", "uses": 2}, "uses", "Only a technique"),
        ({"name": "X", "type": "technique"}, "effect", "does nothing"),
        ({"name": "X", "type": "technique", "effect": "cancle"}, "effect", '"cancel"'),
        ({"name": "X", "type": "technique", "effect": "cancel", "attack": 1}, "attack", "number"),
    ],
)
def test_a_bad_card_is_named_by_row_and_column(row, column, words):
    with pytest.raises(CardError, match=words) as error:
        GAME.cards.check([*HOUSE, row])
    assert (error.value.index, error.value.column) == (15, column)


def test_a_set_too_small_for_the_players_says_how_many_cards_it_needs():
    with pytest.raises(CardError, match="3 players need 15 technique cards, and the set has 0"):
        GAME.cards.check(HOUSE[:5])
    with pytest.raises(Refusal, match="6 players need 30 technique cards, and the set has 27"):
        ScriptedMatch(6, cards=HOUSE[:-1])
