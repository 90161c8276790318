"""The command `effect`, and the words of the vocabulary that came with it."""

import pytest

from games.disc_duelers.rules import GAME, Rules, powered

ITEMS = [{"name": name, "kind": "item", "power": "immune fall"} for name in ("Net", "Rope")]
WAND = {"name": "Wand", "kind": "item", "action": "move", "cost": 1, "text": "Wave it."}


def effect(match, disc, words):
    match.do("effect", disc=disc, effect=words)


def acting(own, rival=2, **options):
    match = Rules().start(own, rival, **options)
    match.activate("A1")
    return match


def test_damage_by_hand_defeats_readies_and_heals():
    match = Rules().start(2, 2)
    match.set_life(B1=2, B2=3)
    effect(match, "B1", "hurt-self 2")
    assert (match.status("B1"), match.life("B2")) == ("defeated", 4)
    effect(match, "B2", "heal 3")
    assert match.life("B2") == 5


def test_a_power_used_out_of_turn_scores_for_its_owner():
    match = acting(1, mode="point-capture")
    match.refuses("P0's turn", "effect", disc="A1", effect="hurt-self 5", seat="B")
    match.do("effect", disc="B1", effect="hurt 5", seat="B")
    assert (match.scores, match.turn["seat"]) == ([0, 1], "B")


def test_an_attack_out_of_turn_scores_and_the_turn_goes_on():
    match = acting(2, mode="point-capture")
    match.set_life(A2=1)
    effect(match, "B1", "gain-attacks 1")
    match.attack(("B1", "A2"))
    assert (match.scores, match.turn["disc"], match.turn["attacks"]) == ([0, 1], "A1", 2)


def test_a_flick_that_is_earned_by_the_last_of_a_turn_is_made_between_turns():
    match = acting(2)
    effect(match, "A1", "gain-attacks 1")
    assert match.turn["attacks"] == 3
    match.end_turn()
    effect(match, "A1", "gain-attacks 1")
    match.attack(("A1", "B1"), fell=["B1"])
    assert (match.life("B1"), match.status("B1")) == (3, "table")
    assert (match.turn["seat"], match.turn["disc"]) == ("B", None)


def test_turns_are_given_and_lost():
    match = acting(2)
    match.end_turn()
    effect(match, "A1", "ready and extra-turn")
    assert (match.turn["disc"], match.turn["moves"], "A1" in match.ready()) == ("A1", 2, True)
    match.end_turn()
    effect(match, "B1", "skip-self")
    match.activate("B1")
    assert (match.turn["seat"], match.turn["disc"]) == ("A", None)


def test_items_are_drawn_given_taken_and_discarded():
    match = Rules().start(1, 1, items=True, cards=ITEMS[:1])
    for disc, words, held in (
        ("A1", "draw", [["Net"], []]),
        ("A1", "give", [[], ["Net"]]),
        ("A1", "steal", [["Net"], []]),
        ("A1", "drop", [[], []]),
    ):
        effect(match, disc, words)
        assert [match.items("A1"), match.items("B1")] == held


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("hael 1", 'Did you mean "heal"'),
        ("", "Give from 1 to 9"),
        ("ranged", "belongs on a card"),
        ("on hit: heal 1", "belongs on a card"),
        ("heal 0", "from 1 to 9"),
        ("draw", "needs items"),
    ],
)
def test_a_bad_effect_is_refused(words, reason):
    acting(1).refuses(reason, "effect", disc="A1", effect=words)


def test_a_card_with_only_text_offers_effects_while_it_counts():
    match = acting([{"name": "Moth", "text": "Flies."}])
    match.press("Apply an effect", "Damage", "P1", "B2", "3")
    assert match.life("B2") == 2
    match = acting([{"moves": 1, "attacks": 0}], items=True, cards=[WAND])
    match.give("A1", "Wand")
    assert "Apply an effect" not in [choice.label for choice in match.prompt.choices]
    match.press("Use Wand", "Apply an effect", "Another attack", "A1")
    assert (match.turn["disc"], match.turn["attacks"]) == ("A1", 1)


def test_a_power_that_may_be_declined_is_spent_only_when_taken():
    match = acting([powered("once on hit: may hurt 2", attacks=3)])
    match.attack(("A1", "B1"))
    assert match.prompt.text == "A1: deal 2 to the victim?"
    match.state = GAME.restore(match.setup, GAME.save(match.state), GAME.state_version)
    match.press("No")
    match.attack(("A1", "B2"))
    match.press("Yes")
    match.attack(("A1", "B1"))
    assert (match.life("B1", "B2"), match.asking) == ([3, 2], None)


@pytest.mark.parametrize(("limit", "lives"), [("melee", [3, 4]), ("ranged", [4, 3])])
def test_a_moment_may_be_limited_to_melee_or_to_shots(limit, lives):
    for own, rival in ((f"on {limit} hit: hurt 1", ""), ("", f"on {limit}-struck: hurt-self 1")):
        match = acting([powered(f"ranged, {own}")], [powered(rival)] * 2)
        match.attack(("A1", "B1"))
        match.shoot(("shot", "B2"))
        assert match.life("B1", "B2") == lives


def test_a_disc_acts_out_of_turn():
    match = acting(1, [powered("on struck: attack-now 1, on rival-end: move-now 1")])
    match.attack(("A1", "B1"))
    match.attack(("B1", "A1"))
    assert (match.life("A1"), match.turn["disc"], match.turn["attacks"]) == (4, "A1", 1)
    match.end_turn()
    assert (match.turn["disc"], match.turn["moves"], match.turn["bonus"]) == ("B1", 1, "power")
    match.move()
    assert (match.turn["seat"], match.turn["disc"]) == ("B", None)


def test_rage_for_each_damage():
    match = Rules().start([powered("rage-attacks-each 1")], 1)
    match.set_life(A1=2)
    match.activate("A1")
    assert (match.turn["moves"], match.turn["attacks"]) == (2, 5)


def test_effects_on_all_nearby_discs_spare_no_friend():
    match = acting(2)
    effect(match, "A1", "hurt-all-near 2 and heal-all-near 1 and skip-near")
    for near in (["A2", "B1"], ["B1"], ["B2"]):
        match.answer(near)
    assert (match.life("A1", "A2", "B1", "B2"), match.disc("B2")["stunned"]) == ([5, 3, 4, 5], True)


def test_copied_moves_and_attacks_count_at_once():
    match = acting([powered("on start: copy-actions")], [{"moves": 4, "attacks": 1}])
    assert (match.turn["moves"], match.turn["attacks"], match.disc("A1")["moves"]) == (4, 1, 4)


def test_starting_items():
    match = Rules().start([powered("start-items 2")], 1, items=True, cards=ITEMS)
    assert (sorted(match.items("A1")), match.items("B1")) == (["Net", "Rope"], [])


def test_a_ruling_names_characters_and_not_plain_discs():
    match = acting([{"name": "Ox"}], [{"name": "Moth"}, {}])
    match.attack(("A1", "B1"), ("B1", "B2"))
    assert match.events[0].text == "A1 Ox attacks: B1 Moth takes 1, B2 takes 1"
