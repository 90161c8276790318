"""Exact chances, from every way that the dice can fall, through the commands themselves."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from dueltable.games.duel.odds import DiceSpec, expected_damage
from dueltable.games.duel.pools import Needs
from games.duel.scripted import GAME, ScriptedMatch

FACES = range(1, 7)
WEIGHTINGS = ("back", "centre", "front")
STURDY = {"wounds": 20}


def after(state, seat, dice):
    return GAME.apply(state, {"do": "roll", "player": seat, "dice": list(dice)})[0]


@cache
def rolls(attack, weighting):
    """One roll for each pair of hits and parries that the rules give, and how many are like it."""
    script = (
        ScriptedMatch(STURDY | {"attack": attack}, STURDY).weighted(weighting).moved().stances()
    )
    waiting, examples, counts = after(script.state, "B", [1, 1, 1]), {}, Counter()
    for dice, ways in Counter(tuple(sorted(d)) for d in product(FACES, repeat=attack)).items():
        pool = after(waiting, "A", dice).exchange.pools[0]
        counts[examples.setdefault((pool.hits, pool.parries), dice)] += ways
    return counts


def exchanges(attack, against, weighting, other_weighting):
    """Face to face: the chance of each pair of wounds dealt and taken."""
    script = ScriptedMatch(STURDY | {"attack": attack}, STURDY | {"attack": against})
    start, chances = script.weighted(weighting, other_weighting).moved().stances().state, Counter()
    for own, own_ways in rolls(attack, weighting).items():
        for other, other_ways in rolls(against, other_weighting).items():
            a, b = after(after(start, "A", own), "B", other).fighters
            chances[20 - b.life, 20 - a.life] += Fraction(
                own_ways * other_ways, 6 ** (attack + against)
            )
    return chances


@pytest.mark.parametrize(
    ("attack", "against", "means"),
    [
        (3, 3, "106/243 212/243 319/243"),
        (3, 4, "712/2187 12517/17496 814/729"),
        (4, 3, "1441/2187 923/729 4109/2187"),
        (4, 4, "3352/6561 2341/2187 10796/6561"),
    ],
)
def test_expected_damage_face_to_face_whatever_the_defenders_weighting(attack, against, means):
    for weighting, mean in zip(WEIGHTINGS, map(Fraction, means.split()), strict=True):
        for other in WEIGHTINGS:
            chances = exchanges(attack, against, weighting, other)
            assert sum(dealt * chance for (dealt, _), chance in chances.items()) == mean
        hands = (
            DiceSpec(attack, 0, weighting, Needs(5, 3)),
            DiceSpec(against, 0, "back", Needs(5, 3)),
        )
        assert expected_damage(*hands) == pytest.approx(float(mean))


@pytest.mark.parametrize(
    ("weighting", "any_damage", "both_wounded"),
    [
        ("back", "242/729", "136/729"),
        ("centre", "2747/5832", "841/2916"),
        ("front", "143/243", "298/729"),
    ],
)
def test_the_chances_of_a_wound_and_of_one_each(weighting, any_damage, both_wounded):
    chances = exchanges(3, 3, weighting, weighting).items()
    assert sum(chance for (dealt, _), chance in chances if dealt) == Fraction(any_damage)
    assert sum(chance for wounds, chance in chances if all(wounds)) == Fraction(both_wounded)


@pytest.mark.parametrize(
    ("lead", "chance"), list(enumerate(["1/2", "21/31", "13/16", "10/11", "33/34", "1"]))
)
def test_the_chance_of_the_advantage_by_lead_in_initiative(lead, chance):
    start = ScriptedMatch({"initiative": 4 + lead}, first=None).weighted().state
    ends = [after(after(start, "A", [a]), "B", [b]) for a, b in product(FACES, FACES)]
    assert all(end == start for end in ends if end.advantage is None)
    won = Counter(end.advantage for end in ends)
    assert Fraction(won[0], won[0] + won[1]) == Fraction(chance)
