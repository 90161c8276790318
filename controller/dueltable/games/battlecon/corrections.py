"""Putting life or the score right."""

from collections.abc import Callable
from functools import partial

from dueltable.errors import Refusal
from dueltable.games.battlecon import duels
from dueltable.games.battlecon.commands import Adjust
from dueltable.games.battlecon.state import FULL_LIFE, PLAYERS, SEATS, Match
from dueltable.games.battlecon.working_match import WorkingMatch
from dueltable.games.common.number_picker import number_picker
from dueltable.games.protocol import Choice, Prompt


def adjust(work: WorkingMatch, player: int, command: Adjust) -> None:
    if command.life is None and command.score is None:
        raise Refusal("bad-command", 'adjust: give the new "life" or "score".')
    decides = command.life == 0 or command.score == work.match.lineup.wins_needed
    if decides and work.match.phase == "pick":
        raise Refusal("wrong-phase", "Nothing can be won until both fighters are picked.")
    if command.score is not None:
        _set_score(work, player, command.score)
    if command.life is not None:
        _set_life(work, player, command.life)


def _set_score(work: WorkingMatch, player: int, score: int) -> None:
    match = work.match
    if score > (most := _highest_score(match, player)):
        raise Refusal("bad-command", f"adjust: that score can be at most {most} in this match.")
    wins = tuple(score if p == player else match.wins[p] for p in PLAYERS)
    work.match = match._replace(wins=wins)
    work.log("adjust", player, f"Correction: {work.name(player)}'s score is {score}")
    if not duels.end_match_if_won(work) and match.phase == "over":
        duels.next_duel(work)


def _highest_score(match: Match, player: int) -> int:
    needed = match.lineup.wins_needed
    return needed - (match.wins[1 - player] == needed)


def _set_life(work: WorkingMatch, player: int, life: int) -> None:
    before = work.match
    if before.phase == "over":
        raise Refusal("match-over", "The match is over. Undo its last step, or adjust the score.")
    match = work.match = before.with_sides(player, before.sides[player]._replace(life=life))
    work.log("adjust", player, f"Correction: {work.name(player)} has {life} life")
    if match.phase in ("pick", "resolve"):
        return
    if life == 0:
        winner, text = duels.verdict(match)
        work.log("duel-over", winner, text)
        duels.end_duel(work, winner)
    elif any(match.why_no_overdrive(p) and not before.why_no_overdrive(p) for p in PLAYERS):
        # Whatever was locked in: to reopen only an overdrive would give it away.
        one, other = (
            s._replace(attack=(), anted=0, tokens=s.tokens + s.anted) for s in match.sides
        )
        work.match = match._replace(phase="choose", sides=(one, other))
        if any(side.attack for side in match.sides):
            work.log("reopen", None, "An overdrive is no longer allowed, so both choose again")


def corrections(match: Match) -> list[Choice]:
    return [] if match.phase == "pick" else [Choice("Adjust life or score", partial(_what, match))]


def _what(match: Match) -> Prompt:
    names = match.lineup.names
    lives = [
        Choice(f"{names[p]}'s life", _life(match, p)) for p in PLAYERS if match.phase != "over"
    ]
    scores = [Choice(f"{names[p]}'s score", partial(_score, match, p)) for p in PLAYERS]
    return Prompt(None, "Adjust what?", lives + scores)


def _life(match: Match, player: int) -> Callable[[], Prompt]:
    name, now = match.lineup.names[player], max(match.sides[player].life, 0)
    steps = {f"{step:+}": step for step in (-5, -1, 1, 5)}
    return number_picker(
        lambda n: f"{name}'s life: {n}", SEATS[player], "life", now, (0, FULL_LIFE), steps=steps
    )


def _score(match: Match, player: int) -> Prompt:
    choices = [
        Choice(f"{won} won", {"do": "adjust", "player": SEATS[player], "score": won}, won or 6)
        for won in range(_highest_score(match, player) + 1)
    ]
    return Prompt(None, f"How many duels has {match.lineup.names[player]} won?", choices)
