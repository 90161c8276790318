import pytest

from dueltable.games.cards import CardError
from dueltable.games.disc_duelers import effects
from dueltable.games.disc_duelers.power_parser import read_power
from dueltable.games.disc_duelers.powers import EFFECTS, in_words
from games.disc_duelers.rules import GAME, Rules, powered
from tabletop import setup_of


def acting(power, rival="", **figures):
    """A1 has that power and is acting. B1 has the other."""
    match = Rules().start([powered(power, **figures), {}, {}], [powered(rival), {}, {}])
    match.activate("A1")
    return match


def test_only_a_power_gives_a_shot_which_costs_an_attack_and_leaves_melee_open():
    acting("").refuses("no ranged attack", "flick", kind="ranged")
    match = acting("ranged")
    match.shoot(("shot", "B1"))
    assert (match.life("B1"), match.turn["attacks"]) == (4, 1)
    match.attack(("A1", "B1"))
    assert match.life("B1") == 3


def test_a_ranged_only_character_has_no_melee():
    acting("ranged-only").refuses("only by shooting", "flick", kind="attack")


def test_a_ranged_bonus_is_not_added_in_melee():
    match = acting("ranged, ranged-bonus 2")
    match.shoot(("shot", "B1"))
    match.attack(("A1", "B2"))
    assert match.life("B1", "B2") == [2, 4]


def test_a_shot_that_meets_terrain_first_or_leaves_the_table_is_wasted():
    match = acting("ranged")
    match.shoot(("shot", "terrain"), ("shot", "B1"), ("B1", "terrain"))
    match.shoot(fell=["shot"])
    assert (match.life("A1", "B1"), match.turn["attacks"]) == ([5, 5], 0)


def test_a_shot_hurts_only_its_first_target_and_those_whom_that_one_hits():
    match = acting("ranged")
    match.shoot(("shot", "A1"), ("shot", "B1"), ("shot", "B2"), ("B1", "B3"), ("B3", "A1"))
    assert match.life("A1", "B1", "B2", "B3") == [5, 4, 5, 4]


def test_a_chained_shot_is_one_action_of_several_flicks_and_ends_on_any_contact():
    match = acting("chain 3", moves=0)
    match.shoot()
    match.shoot(("shot", "terrain"))
    assert (match.turn["attacks"], match.turn.get("shots")) == (1, None)
    match.shoot()
    match.shoot()
    assert (match.turn["attacks"], match.turn["shots"]) == (0, 1)
    match.shoot(("shot", "B1"))
    assert (match.life("B1"), match.turn["seat"]) == (4, "B")


def test_extra_damage_falls_on_the_target_and_not_on_collateral():
    match = acting("bonus 1, melee-bonus 1")
    match.attack(("A1", "B1"), ("B1", "B2"))
    assert match.life("B1", "B2") == [2, 4]


@pytest.mark.parametrize(
    ("kind", "contacts", "more"),
    [
        ("melee", [("A1", "B1")], {"kind": "attack"}),
        ("ranged", [("shot", "B1")], {"kind": "ranged"}),
        ("collateral", [("A1", "B2"), ("B2", "B1")], {"kind": "attack"}),
        ("terrain", [("A1", "B1"), ("B1", "terrain")], {"kind": "move"}),
        ("fall", [("A1", "B1")], {"kind": "move", "fell": ["B1"]}),
    ],
)
def test_an_immunity_stops_its_own_kind_of_damage_and_no_other(kind, contacts, more):
    for immunity, life in ((kind, 5), ("bump", 4)):
        match = acting("ranged", f"immune {immunity}")
        match.do("flick", contacts=[list(pair) for pair in contacts], **more)
        match.end_turn()
        assert match.life("B1") == life


def test_retaliation_answers_melee_but_not_a_shot():
    match = acting("ranged", "retaliate 2")
    match.shoot(("shot", "B1"))
    assert match.life("A1") == 5
    match.attack(("A1", "B1"))
    assert match.life("A1", "B1") == [3, 3]


def test_ramming_hurts_on_a_move_and_bonuses_add_to_terrain_and_falls():
    match = acting("ram 1, immune bump, terrain-bonus 1, fall-bonus 1")
    match.move(("A1", "B1"), ("B1", "terrain"), ("B1", "B2"), fell=["B2"])
    match.end_turn()
    assert match.life("A1", "B1", "B2") == [5, 2, 3]


def test_actions_grow_by_one_for_every_two_damage():
    match = Rules().start([powered("rage-moves 1, rage-attacks 2", life=7)], 1)
    match.set_life(A1=2)
    match.activate("A1")
    assert (match.turn["moves"], match.turn["attacks"]) == (4, 6)


def test_healing_on_a_hit_needs_a_rival_to_be_hit():
    match = acting("on hit: heal 1")
    match.set_life(A1=3)
    match.attack(("A1", "A2"))
    assert match.life("A1") == 3
    match.attack(("A1", "B1"))
    assert match.life("A1") == 4


def test_the_table_asks_which_hurt_allies_are_near_and_only_if_there_are_any():
    match = acting("on end: heal-near 2")
    match.end_turn()
    assert match.turn["seat"] == "B"
    match = acting("on end: heal-near 2")
    match.set_life(A2=1, A3=1)
    match.end_turn()
    assert match.view["asking"]["options"] == ["A2", "A3"]
    match.press("A3", "That is all")
    assert (match.life("A2", "A3"), match.turn["seat"]) == ([1, 3], "B")


def test_an_ally_moves_in_a_bonus_and_then_the_turn_resumes():
    match = acting("for 1 attack: move-ally 1")
    match.do("use", power=1)
    match.refuses("Answer this first", "flick", kind="move")
    match.answer("A2")
    match.move(("A2", "B1"))
    assert (match.life("A2"), match.turn["disc"], match.turn["attacks"]) == (4, "A1", 1)
    assert "A2" in match.ready()


def test_the_attackers_player_moves_the_victim():
    match = acting("on hit: move-victim 1")
    match.attack(("A1", "B2"))
    assert (match.turn["seat"], match.turn["disc"]) == ("A", "B2")
    match.move(fell=["B2"])
    match.end_turn()
    assert match.life("B2") == 3


def test_swapping_and_destroying_terrain_tell_the_players_what_to_do():
    match = acting("on hit: swap and destroy-terrain")
    match.attack(("A1", "B3"))
    assert match.told == "Swap A1 and B3. Remove the piece of terrain nearest to A1"
    match.move()
    assert match.told == ""


def test_a_players_name_is_never_taken_for_an_instruction():
    players = [{"name": "Swap Meet", "discs": 1}] * 2
    state = GAME.start(setup_of(GAME, players, 1, options={"items": True}))[0]
    assert "Swap Meet" in GAME.instructions(state) and not GAME.pieces_in_play(state).handled


def test_an_extra_turn_earns_no_further_one():
    match = acting("on hit: extra-turn")
    for seat in "AB":
        match.attack(("A1", "B1"))
        match.end_turn()
        assert match.turn["seat"] == seat


def test_a_stunned_disc_is_activated_and_does_nothing_once():
    match = acting("on hit: skip-turn")
    match.attack(("A1", "B1"))
    match.end_turn()
    match.activate("B1")
    assert match.turn["seat"] == "A" and "B1" not in match.ready()
    assert "stunned" not in match.disc("B1")


def test_a_copied_power_works_as_the_original():
    match = acting("on start: copy", "melee-bonus 2")
    match.attack(("A1", "B2"))
    assert match.life("B2") == 2


def test_a_once_only_power_is_spent_and_a_shield_is_used_up():
    match = acting("once: shield 2")
    match.do("use", power=1)
    match.refuses("only once", "use", power=1)
    for life in (5, 5, 4):
        match.do("tally", disc="A1")
        assert match.life("A1") == life


def test_powers_fire_on_defeating_and_on_being_defeated():
    match = acting("on kill: gain-attacks 2", "on defeat: hurt 3")
    match.set_life(B1=1)
    match.attack(("A1", "B1"))
    match.refuses("for P1 to answer", "answer", choice="A2", seat="A")
    match.refuses("not on offer", "answer", choice="B2")
    match.answer("A2")
    assert (match.life("A2"), match.turn["attacks"]) == (2, 3)


def test_no_power_acts_in_the_setup_round():
    match = Rules().start([powered("once: hurt 1")], 1, setup_round=True)
    match.refuses("Nothing counts", "use", power=1)


def test_a_flick_that_is_entered_by_hand_sets_off_powers():
    match = acting("", "retaliate 1")
    match.press("Enter a flick", "Attack", "B1", "That is all")
    assert match.life("A1", "B1") == [4, 4]
    match.press("Enter a flick", "Move", "B1", "That is all")
    assert match.life("A1", "B1") == [3, 4]


def test_a_power_beyond_the_vocabulary_is_shown_as_text():
    match = Rules().start([{"text": "May be flicked with a spoon."}], 1)
    assert match.disc("A1")["text"] == "May be flicked with a spoon."


def test_every_effect_has_a_rule_and_its_words():
    assert EFFECTS.keys() <= effects.HANDLERS.keys()
    power = read_power("Chain 2; ONCE on hit: steal and heal 2")
    assert in_words(power) == (
        "Shoots in up to 2 flicks. Once, on a hit: take an item from the victim and heal 2."
    )


@pytest.mark.parametrize(
    ("row", "column", "advice"),
    [
        ({"power": "heal 1"}, "power", "Say when"),
        ({"power": "on hti: heal"}, "power", "not a moment"),
        ({"power": "Flies over walls"}, "power", 'goes in "text"'),
        ({"power": "retaliate 0"}, "power", "from 1 to 9"),
        ({"power": "ranged 2"}, "power", "takes no number"),
        ({"life": 0}, "life", "from 1 to 99"),
        ({"kind": "item"}, "moves", "An item has no moves"),
        ({"name": "other"}, "name", "already a card"),
    ],
)
def test_a_faulty_card_is_named_by_row_and_column(row, column, advice):
    plain = {"name": "Other", "moves": 2, "attacks": 2}
    with pytest.raises(CardError, match=advice) as caught:
        GAME.cards.check([plain, plain | {"name": "This"} | row])
    assert (caught.value.index, caught.value.column) == (1, column)


def test_a_wasted_shot_harms_nobody_down_the_chain():
    match = Rules().start([powered("ranged")], 2)
    match.activate("A1")
    match.shoot(("shot", "terrain"), ("shot", "B1"), ("B1", "B2"), ("B2", "terrain"))
    assert match.life("B1", "B2") == [5, 5]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Ranged Attack.", "ranged"),
        ("Ranged only. Ranged bonus 2", "ranged-only, ranged-bonus 2"),
        ("immune to terrain", "immune terrain"),
        ("+1 life, -1 move", "life 1, moves -1"),
        ("On hit: heal ally 2 and extra turn", "on hit: heal-ally 2 and extra-turn"),
        ("None", ""),
    ],
)
def test_a_power_may_be_written_as_an_owner_would(written, meant):
    match = Rules().start([powered(written)], [powered(meant)])
    assert match.disc("A1").get("text") == match.disc("B1").get("text")


def test_entering_a_shot_bears_being_told_that_the_shooter_hit_terrain():
    match = Rules().start([powered("ranged-only, ranged-bonus 1")], 1, items=True)
    match.activate("A1")
    match.press("Enter a flick", "Shot", "Itself", "Hit terrain", "That is all")
    assert (match.life("A1"), match.turn["attacks"]) == (5, 1)


def test_a_player_with_no_disc_on_the_table_is_not_offered_an_empty_page():
    ghost = powered("on defeat: move-victim", life=1)
    match = Rules().start(1, [ghost], mode="point-capture")
    match.activate("A1")
    match.attack(("A1", "B1"))
    assert (match.turn["seat"], match.turn["disc"]) == ("B", "A1")
    pages = [
        c.then() for c in GAME.turn_choices(match.state, match.state).numbered if callable(c.then)
    ]
    assert all(page.choices for page in pages)
