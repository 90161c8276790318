"""Matches that were saved in state version 2."""

import json

import pytest

from games.disc_duelers.rules import GAME, Rules, powered


def reopened(match, **as_it_was_saved):
    saved = json.loads(json.dumps(GAME.save(match.state))) | as_it_was_saved
    return GAME.restore(match.setup, saved, 2)


def test_a_goalless_round_can_still_be_taken_back_by_a_late_goal():
    match = Rules().start(6, 6, mode="soccer")
    match.idle_turns(*(f"{seat}{number}" for number in range(1, 6) for seat in "AB"))
    agenda = [{"kind": "bench", "amount": 1, "other": 0}, {"kind": "bench", "other": 1}]
    match.state = reopened(match, agenda=[*agenda, {"kind": "kick-off"}])
    match.press("Goal for P0")
    assert (match.scores, match.view["soccer"]["goalless"]) == ([1, 0], 0)


def test_a_reset_that_the_end_of_the_match_cut_short_is_still_of_a_goalless_round():
    match = Rules().start(1, 1, mode="soccer")
    match.do("adjust", player="A", score=1)
    match.idle_turns(*["A1", "B1"] * 3)
    left = GAME.save(match.state)["remainder"] | {"agenda": [{"kind": "reset", "amount": 1}]}
    assert reopened(match, remainder=left).remainder == match.state.remainder


def test_the_question_before_a_point_of_volleyball_is_still_open():
    match = Rules().start(1, 1, mode="volleyball")
    match.idle_turns("A1")
    assert reopened(match, agenda=[{"kind": "judge", "amount": True}]).agenda == match.state.agenda


def test_instructions_keep_their_discs():
    match = Rules().start([powered("on hit: swap and destroy-terrain")], 1)
    match.activate("A1")
    match.attack(("A1", "B1"))
    said = ["Swap A1 and B1", "Remove the piece of terrain nearest to A1"]
    assert reopened(match, instructions=said).instructions == match.state.instructions


@pytest.mark.parametrize(
    ("said", "handled"),
    [
        ("P0: set the ball in your half, and your discs. Then P1 sets theirs", True),
        ("P1: set the ball and your next disc within 6 in of where the ball left", True),
        ("Line the discs up behind the finish line", True),
        ("By hand: Trade two discs", True),
        ("Put A1 on any edge", False),
    ],
)
def test_the_camera_is_still_told_that_pieces_will_be_moved(said, handled):
    assert (
        GAME.pieces_in_play(reopened(Rules().start(1, 1), instructions=[said])).handled == handled
    )
