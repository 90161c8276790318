import pytest

from games.gladiator.scripted import GAME, ScriptedMatch


def attacking(players=3, **hands):
    script = ScriptedMatch(players).holding(**hands)
    script.attack("B")
    return script


@pytest.mark.parametrize(
    ("card", "totals"),
    [("Disarm", (1, 7)), ("Throw Sand", (5, 7)), ("Trip", (7, 1)), ("Insult", (7, 5))],
)
@pytest.mark.parametrize("before", [True, False])
def test_a_bystander_may_lower_a_total_before_or_after_the_roll(card, totals, before):
    script = attacking(C=[card])
    if before:
        script.play("C", card)
    script.roll(7, 7)
    if not before:
        script.play("C", card)
    script.all_pass()
    assert script.totals == totals
    assert script.tokens == ([8, 6, 7] if totals[0] > totals[1] else [7, 7, 7])


def test_techniques_stack_below_zero_and_last_one_combat():
    script = attacking(A=["Trip", "Trip", "Insult"])
    for card in ("Trip", "Trip", "Insult"):
        script.play("A", card)
    script.roll(2, 3)
    assert script.totals == (2, -11)
    script.fight("C", 2, 3)
    assert script.totals == (8, 3)


@pytest.mark.parametrize(
    ("equipment", "card", "totals"),
    [
        (("Battleaxe", "Shortsword"), "Dodge", (5, 5)),
        (("Heavy Shield", "Heavy Shield"), "Dodge", (5, 11)),
        (("Heavy Shield", "Heavy Shield"), "Net", (3, 5)),
        (("Battleaxe", "Battleaxe"), "Net", (13, 5)),
    ],
)
def test_dodge_and_net_zero_equipment_with_its_penalties_and_nothing_else(equipment, card, totals):
    script = attacking(C=[card, "Throw Sand", "Insult"])
    script.set("A", equipment=equipment).set("B", equipment=equipment)
    for name in ("Throw Sand", card, "Insult"):
        script.play("C", name)
    script.roll(7, 7)
    assert script.totals == totals


@pytest.mark.parametrize(
    ("card", "roller", "totals", "tokens"),
    [("Feint", "A", (3, 11), [7, 8, 7]), ("Sucker Punch", "B", (12, 3), [9, 6, 7])],
)
def test_anyone_may_force_a_reroll_and_the_replaced_dice_earn_nothing(card, roller, totals, tokens):
    script = attacking(C=[card])
    script.refuses("only be played after the roll", "C", "play", card=card)
    script.roll(12, 11)
    script.play("C", card)
    assert (script.phase, script.asked) == ("roll", roller)
    script.roll(3)
    assert (script.totals, script.tokens) == (totals, tokens)


def test_the_window_opens_again_after_a_reroll():
    script = attacking(B=["Disarm"], C=["Feint"])
    script.roll(5, 7)
    script.play("C", "Feint")
    script.roll(9)
    script.play("B", "Disarm")
    assert (script.totals, script.tokens) == ((3, 7), [7, 7, 7])


def test_distraction_turns_the_attack_and_modifiers_carry_over():
    script = attacking(4, A=["Insult"], C=["Distraction"]).set("C", equipment=("Buckler",) * 2)
    script.play("A", "Insult")
    script.do("C", "pass")
    for fighter in ("A", "B", None):
        script.refuses("other than the two", "C", "play", card="Distraction", target=fighter)
    script.play("C", "Distraction", target="C")
    script.roll(9, 6)
    assert (script.totals, script.tokens) == ((9, 8), [8, 7, 6, 7])


def test_distraction_comes_before_the_roll():
    script = attacking(B=["Distraction"])
    script.roll(9, 2)
    script.refuses("only be played before the roll", "B", "play", card="Distraction", target="C")


@pytest.mark.parametrize(("card", "uses"), [("Trip", 1), ("Feint", 2), ("Insult", 3)])
def test_a_card_lies_face_up_between_uses_and_is_discarded_on_the_last(card, uses):
    script = ScriptedMatch(4).holding(D=[card])
    for left in reversed(range(uses)):
        script.attack("D")
        script.roll(2, 9)
        script.play("D", card)
        if script.phase == "roll":
            script.roll(2)
        shown = script.view()["players"][3]
        assert [copy["uses"] for copy in shown["techniques"]] == [left] * bool(left)
        assert shown["hand_size"] == 0
    assert script.state.techniques.discard == (card,)


def test_a_card_is_used_once_in_a_combat_but_another_copy_may_be():
    script = attacking(A=["Insult", "Insult", "Net"])
    script.play("A", "Insult")
    script.refuses("at most once in a combat", "A", "play", card="Insult", uses=2)
    script.play("A", "Insult")
    script.refuses("at most once in a combat", "A", "play", card="Insult")
    script.roll(7, 7)
    assert script.totals == (7, 3)


def test_the_worn_copy_is_played_unless_the_fresh_one_is_named():
    script = attacking(A=["Insult", "Insult"])
    script.play("A", "Insult")
    script.roll(2, 9)
    script.all_pass()
    script.attack("C")
    labels = [choice.label for choice in GAME.prompts(script.state)[0].choices]
    assert labels[2:4] == ["Insult (2)", "Insult (3)"]
    start = script.state
    script.do("A", "play", card="Insult")
    assert script.player("A").hand == ("Insult",)
    script.state = start
    script.do("A", "play", card="Insult", uses=3)
    assert script.player("A").hand == ()


def test_surprise_cancels_one_use_before_it_resolves_and_that_use_is_spent():
    script = attacking(B=["Feint"], C=["Surprise"])
    script.roll(9, 2)
    script.play("B", "Feint")
    script.play("C", "Surprise")
    assert (script.totals, script.tokens) == ((9, 2), [8, 6, 7])
    assert script.view()["players"][1]["techniques"][0]["uses"] == 1
    assert script.state.techniques.discard == ("Surprise",)


@pytest.mark.parametrize(("answers", "defence"), [("B", 7), ("BA", 1), ("BAC", 7)])
def test_a_surprise_may_be_surprised(answers, defence):
    script = attacking(A=["Trip", "Surprise"], B=["Surprise"], C=["Surprise"])
    script.play("A", "Trip")
    for seat in answers:
        script.play(seat, "Surprise")
    script.roll(7, 7)
    assert script.totals == (7, defence)


def test_surprise_answers_only_the_activation_just_made():
    script = attacking(A=["Trip"], B=["Surprise", "Disarm"])
    script.play("A", "Trip")
    script.refuses("must wait until Trip has resolved", "B", "play", card="Disarm")
    script.do("B", "pass")
    script.refuses("none is being played", "B", "play", card="Surprise")


def test_only_a_technique_that_is_held_is_played_and_only_in_turn():
    script = attacking(A=["Trip"], B=["Net"])
    script.refuses("PA must play or pass", "B", "play", card="Net")
    script.refuses("no such Net", "A", "play", card="Net")
    script.refuses("no technique", "A", "play", card="Buckler")
    script.refuses('takes no "target"', "A", "play", card="Trip", target="C")
