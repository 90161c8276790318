"""The card file, its language of effects, and the house set."""

from collections import Counter

import pytest

from dueltable.games.battlecon.cards import roster
from dueltable.games.cards import CardError
from games.battlecon.scripted import FIGHTERS, GAME, HOUSE, SHARED, ScriptedMatch, fighter


def shots(a="", b="", lives=(10, 10), **more):
    """Ana shoots first, and Bo's guard lets him answer. Plain shots leave 7 life each."""
    script = ScriptedMatch({"priority": 1, "effects": a}, {"guard": 9, "effects": b}, **more)
    return script.put("life", *lives).beat("Special Shot", "Special Shot")


@pytest.mark.parametrize(
    ("a", "b", "lives"),
    [
        ("", "", (7, 7)),
        ("Reveal: +2 power", "", (7, 5)),
        ("Reveal: foe -1 power", "", (8, 7)),
        ("Reveal: +1 power per space", "", (7, 5)),
        ("Reveal: +1 range", "", (7, 10)),
        ("Reveal: foe -3 reach", "", (10, 7)),
        ("Reveal: foe -6 guard", "", (10, 7)),
        ("Reveal: +2 soak", "", (9, 7)),
        ("Reveal: +2 soak", "Reveal: pierce", (7, 7)),
        ("Reveal: dodge", "", (10, 7)),
        ("Hit: stun foe", "", (10, 7)),
        ("", "Hit: stun foe. End if stunned: heal 1", (7, 7)),
        ("Hit: push 2", "", (7, 7)),
        ("Hit: pull 1", "", (10, 7)),
        ("Hit: pull 1", "Reveal: anchor", (7, 7)),
        ("Damage: heal 2", "Reveal: +3 soak", (7, 10)),
        ("", "Hurt: +2 power", (5, 7)),
        ("After: heal 99", "", (17, 7)),
        ("End: lose 99 life, foe loses 2 life", "", (1, 5)),
        ("Hit if first: +1 power", "Hit if first: +1 power", (7, 6)),
        ("Hit if second: +1 power", "Hit if second: +1 power", (6, 7)),
        ("After if ahead: heal 1", "Hit if behind: +1 power", (7, 7)),
        ("Hit if far: +1 power", "Hit if adjacent: +1 power", (7, 6)),
        ("After: retreat 1. End if cornered: heal 1", "Hit if foe cornered: +2 power", (6, 7)),
        ("Reveal: dodge. End if untouched: heal 1", "End if missed: heal 2", (11, 9)),
    ],
)
def test_what_effects_do(a, b, lives):
    assert shots(a, b).lives == lives


def test_next_beat_lasts_one_beat_and_is_shown_meanwhile():
    script = shots("Hit: foe -2 priority next beat", "Hit: +1 power next beat")
    assert script.each("bonus") == ("", "-2 priority, +1 power")
    attack = script.beat("Strike", "Strike").view["reveal"]["attacks"][1]
    assert (attack["priority"], attack["power"], script.each("bonus")) == (1, 5, ("", ""))


def test_tokens_are_gained_up_to_their_limit_counted_and_spent():
    effects = "Start: gain 9 tokens. Hit: +1 power per token, spend tokens"
    script = shots(effects, ana={"max_tokens": 2})
    assert (script.lives, script.each("tokens")) == ((7, 5), (0, 0))


def test_a_teleport_reaches_any_free_space_for_a_single_token():
    script = shots(ana={"tokens": 2, "effects": "Start if anted: teleport"})
    assert [command["tokens"] for command in script.offered("A")] == [1, 0]
    script.do("ante", "A")
    assert [command["space"] for command in script.offered("A")] == [1, 2, 3, 4, 6, 7]


def test_a_fighter_may_have_a_base_and_an_overdrive_of_their_own():
    own = {"fighter": "Red", "min_range": 1, "power": 1}
    more = [{"kind": "base", "name": "Kick", **own}, {"kind": "overdrive", "name": "Roar", **own}]
    script = ScriptedMatch(more=more)
    assert [len(bases) for bases in script.each("bases")] == [7, 6]
    assert [card["name"] for card in script.each("overdrive")] == ["Roar", "Last Word"]


def test_effects_may_be_typed_loosely():
    script = ScriptedMatch({"effects": " on HIT :  Push 1–2 ;\nend: heal 1. "})
    assert script.each("styles")[0][-1]["text"] == "Hit: push 1-2. End: heal 1"


@pytest.mark.parametrize(
    ("cells", "column", "words"),
    [
        ({"effects": "push 1"}, "effects", "when and what"),
        ({"effects": "Befor: advance 1"}, "effects", 'Did you mean "before"'),
        ({"effects": "Hit if cornerd: push 1"}, "effects", 'Did you mean "cornered"'),
        ({"effects": "Hit: psuh 1"}, "effects", 'Did you mean "push 1"'),
        ({"effects": "Hit: push 2-1"}, "effects", "shorter distance first"),
        ({"effects": "Reveal: advance 1"}, "effects", "Nobody moves"),
        ({"effects": "Reveal if first: +1 power"}, "effects", "not known yet"),
        ({"effects": "Hit: +1 priority"}, "effects", "next beat"),
        ({"effects": "End: stun foe"}, "effects", "needs the trigger"),
        ({"effects": "Hit: push 1;" * 7}, "effects", "at most 6"),
        ({"kind": "stile"}, "kind", 'Did you mean "style"'),
        ({"fighter": "Rad"}, "fighter", 'Did you mean "Red"'),
        ({"fighter": ""}, "fighter", "name of its fighter"),
        ({"name": "one"}, "name", "already a style"),
        ({"name": " "}, "name", "needs a name"),
        ({"power": "3"}, "power", "whole number"),
        ({"power": 100}, "power", "-99 to 99"),
        ({"tokens": 1}, "tokens", "Only a fighter"),
        ({"kind": "base", "power": 3}, "min_range", "needs a range"),
        ({"kind": "base", "min_range": 3, "max_range": 2}, "max_range", "less than"),
    ],
)
def test_a_bad_cell_is_named_by_row_and_column(cells, column, words):
    with pytest.raises(CardError, match=words) as caught:
        GAME.cards.check([*fighter("Red", special=cells), *fighter("Blue"), *SHARED])
    assert (caught.value.index, caught.value.column) == (5, column)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([*SHARED, *fighter("Red")], "at least 2 fighters"),
        ([*SHARED, *fighter("Red"), *fighter("Blue")[:3]], "3 to 12 styles, and has 2"),
        ([*fighter("Red"), *fighter("Blue")], "3 to 12 bases"),
        ([*SHARED, *fighter("Red"), *fighter("Blue", {"effects": "Ante: dodge"})], "use tokens"),
    ],
)
def test_a_set_that_cannot_be_played_is_refused(rows, words):
    with pytest.raises(CardError, match=words):
        GAME.cards.check(rows)


def test_checked_rows_pass_again_unchanged():
    for rows in (HOUSE, GAME.cards.check(GAME.cards.examples)):
        assert GAME.cards.check(rows) == rows


def test_the_house_has_18_fighters_with_five_styles_and_an_ability_of_their_own():
    fighters = roster(HOUSE).values()
    assert len(FIGHTERS) == len({f.ability.effects_text for f in fighters} - {""}) == 18
    assert {len(f.styles) for f in fighters} == {5}
    styles = [style for f in fighters for style in f.styles.values()]
    assert len({style.name for style in styles}) == 90
    assert [text for text, n in Counter(s.text for s in styles).items() if n > 1] == []
