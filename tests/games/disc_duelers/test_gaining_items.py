"""Items as they arrive: from the players' own deck, and with actions that count at once."""

import pytest

from games.disc_duelers.rules import Rules

CARDS = [{"name": f"C{n}", "moves": 2, "attacks": 2} for n in range(20)] + [
    {"name": name, "kind": "item", "action": "passive", "power": power}
    for name, power in {
        "Boots": "moves 1",
        "Club": "attacks 1",
        "Anchor": "moves -2",
        "Hat": "immune fall",
    }.items()
]


def acting(cards=CARDS, **options):
    match = Rules().start(2, 2, items=True, cards=cards, **options)
    match.activate("A1")
    return match


def left(match):
    return match.turn["moves"], match.turn["attacks"]


def test_an_always_active_item_counts_at_once_even_after_the_last_flick():
    match = acting()
    match.stack("Boots", "Club")
    match.move(("A1", "crate"))
    assert left(match) == (2, 2)
    for flick in (match.move, match.move, match.attack):
        flick()
    match.attack(("A1", "crate"))
    assert (match.turn["disc"], left(match)) == ("A1", (0, 1))


def test_another_discs_item_gives_the_acting_one_nothing():
    match = acting()
    match.give("B1", "Boots")
    assert left(match) == (2, 2)


@pytest.mark.parametrize(("discarded", "actions"), [("Anchor", (1, 3)), ("Club", (0, 2))])
def test_of_three_items_only_the_two_that_are_kept_count(discarded, actions):
    match = acting()
    match.move()
    match.give("A1", "Hat", "Club", "Anchor")
    match.answer(discarded)
    assert left(match) == actions


def test_with_real_cards_the_table_asks_which_item_was_drawn():
    match = acting(draft="by-hand")
    match.do("open-crate", disc="A1")
    assert (match.items("A1"), match.view["asking"]["seat"]) == ([], "A")
    match.refuses("Which is it", "end-turn")
    match.press("Boots")
    assert (match.items("A1"), left(match)) == (["Boots"], (3, 2))
    match.move(("B1", "crate"))
    assert match.view["asking"]["options"] == ["Anchor", "Club", "Hat"]


def test_a_discarded_real_item_may_be_drawn_again():
    match = acting(draft="by-hand")
    for name in ("Boots", "Club", "Hat"):
        match.do("open-crate", disc="A1")
        match.answer(name)
    match.answer("Boots")
    match.do("open-crate", disc="B1")
    assert match.view["asking"]["options"] == ["Anchor", "Boots"]


def test_a_real_item_that_is_not_listed_does_not_stop_the_match():
    match = acting(draft="by-hand")
    match.do("open-crate", disc="A1")
    match.press("It is not listed", "Go on without it")
    assert (match.items("A1"), match.asking, match.turn["disc"]) == ([], None, "A1")


def test_any_of_fifty_real_items_takes_at_most_three_presses():
    match = acting(None, draft="by-hand")
    match.do("open-crate", disc="A1")
    pages, named = [match.prompt], set()
    for _ in range(3):
        numbers = [[c for c in page.choices if c.key != "ok"] for page in pages]
        assert all(len(choices) <= 6 for choices in numbers)
        steps = [choice.then for choices in numbers for choice in choices]
        named |= {step["choice"] for step in steps if isinstance(step, dict)}
        pages = [step() for step in steps if callable(step)]
    assert len(named) == 50
