import pytest

from dueltable.cli.scoreboard import Commentary, outcome


@pytest.mark.parametrize(
    ("winners", "words"),
    [("", "a draw"), ("B", "Bo wins"), ("AB", "Ana and Bo win"), ("ABC", "Ana, Bo and Cy win")],
)
def test_the_winners_read_as_a_sentence(winners, words):
    players = [{"seat": name[0], "name": name} for name in ("Ana", "Bo", "Cy")]
    state = {"over": True, "abandoned": False, "players": players, "winners": list(winners)}
    assert outcome(state) == words


def test_the_commentary_tells_a_replaced_flick_without_repeating_the_log(capsys):
    commentary, players = Commentary(), [{"seat": "A", "name": "Ana", "score": 0}]
    # Each letter is a line. "e" is replaced by "f", which is taken back and then confirmed.
    for log in ("abcd", "bcde", "bcdf", "abcd", "bcdf", "cdfg"):
        commentary.tell({"log": list(log), "players": players, "over": False})
    told = [line for line in capsys.readouterr().out.splitlines() if "Ana" not in line]
    assert told == [*"abcde", "Instead: f", "g"]
