"""Commands, set-ups and decks that break a rule."""

import pytest

from dueltable.errors import Refusal
from dueltable.games.cards import CardError
from dueltable.games.duelists_club.cards import FORMAT
from games.duelists_club.scripted import GAME, PLAIN, THRUST, ScriptedMatch
from tabletop import setup_of


@pytest.mark.parametrize(
    ("verb", "player", "keys", "said"),
    [
        ("play", "A", {"card": "Jeer"}, "Only a card in your hand"),
        ("play", "A", {"card": THRUST, "seat": "B"}, "only for itself"),
        ("play", "C", {"card": THRUST}, "seats are A and B"),
        ("play", "A", {}, "card"),
        ("play", "A", {"crad": THRUST}, '"card"'),
        ("plya", "A", {}, '"play"'),
        ("pass", "A", {}, "Only a removal or a peek may be passed"),
        ("discard", "A", {}, "Only a card seen by a peek"),
        ("remove", "A", {"card": THRUST, "from": "hand"}, "only after a taunt"),
        ("pick", "A", {"duelist": "Duelist"}, "before the first round"),
        ("adjust", "A", {"score": -1}, "score"),
    ],
)
def test_a_refusal_names_the_rule(verb, player, keys, said):
    (script := ScriptedMatch()).stack("A", hand=[THRUST] * 4)
    assert said in script.refusal(verb, player, **keys).message


def test_duelists_are_picked_in_turn_unless_the_start_names_them():
    match, _ = GAME.start(setup_of(GAME, first="B"))
    with pytest.raises(Refusal, match="picked in turn"):
        GAME.apply(match, {"do": "pick", "player": "A", "duelist": "Odile Thorn"})
    named = [{"name": "Ana", "duelist": "odile thorn"}, {"name": "Bo", "duelist": "Odile Thorn"}]
    shown = GAME.view(GAME.start(setup_of(GAME, named))[0], None)
    assert (shown["round"], shown["players"][0]["duelist"]) == (1, "Odile Thorn")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"players": 3}, "takes 2 players"),
        ({"options": {"target": 0}}, "target"),
        ({"options": {"targte": 3}}, '"target"'),
        ({"players": [{"name": "A", "duelist": "Odile Torn"}, {"name": "B"}]}, '"Odile Thorn"'),
    ],
)
def test_an_impossible_set_up_is_refused(fields, said):
    with pytest.raises(Refusal, match=said):
        GAME.start(setup_of(GAME, **fields))


@pytest.mark.parametrize(
    ("row", "change", "place", "said"),
    [
        (0, {"copies": 4}, (None, None), "has 4 basic aggressive cards. A deck has exactly 5"),
        (1, {"copies": 3}, (1, "copies"), "A deck has exactly 2"),
        (1, {"name": "thrust"}, (1, "name"), "already has"),
        (0, {"win": "score 1"}, (0, "win"), "A basic move has no rider"),
        (1, {"draw": "scroe 1"}, (1, "draw"), '"score"'),
        (1, {"lose": "hand 6"}, (1, "lose"), "from 1 to 5"),
        (3, {"type": "defence"}, (3, "type"), '"defensive"'),
    ],
)
def test_a_deck_is_three_groups_of_five_two_and_one(row, change, place, said):
    with pytest.raises(CardError, match=said) as raised:
        FORMAT.check([card | change if index == row else card for index, card in enumerate(PLAIN)])
    assert (raised.value.index, raised.value.column) == place
