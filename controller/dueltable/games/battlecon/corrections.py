"""Putting life or the score right."""

from functools import partial

from dueltable.errors import Refusal
from dueltable.games.battlecon import duels
from dueltable.games.battlecon.commands import Adjust
from dueltable.games.battlecon.state import FULL_LIFE, PLAYERS, SEATS, Match
from dueltable.games.battlecon.telling import Telling
from dueltable.games.protocol import Choice, Prompt


def adjust(telling: Telling, player: int, command: Adjust) -> None:
    if command.life is None and command.score is None:
        raise Refusal("bad-command", 'adjust: give the new "life" or "score".')
    decides = command.life == 0 or command.score == telling.match.lineup.wins_needed
    if decides and telling.match.phase == "pick":
        raise Refusal("wrong-phase", "Nothing can be won until both fighters are picked.")
    if command.score is not None:
        _set_score(telling, player, command.score)
    if command.life is not None:
        _set_life(telling, player, command.life)


def _set_score(telling: Telling, player: int, score: int) -> None:
    match = telling.match
    if score > (most := _highest_score(match, player)):
        raise Refusal("bad-command", f"adjust: that score can be at most {most} in this match.")
    wins = tuple(score if p == player else match.wins[p] for p in PLAYERS)
    telling.match = match._replace(wins=wins)
    telling.say("adjust", player, f"Correction: {telling.name(player)}'s score is {score}")
    if not duels.end_match_if_won(telling) and match.phase == "over":
        duels.next_duel(telling)


def _highest_score(match: Match, player: int) -> int:
    needed = match.lineup.wins_needed
    return needed - (match.wins[1 - player] == needed)


def _set_life(telling: Telling, player: int, life: int) -> None:
    before = telling.match
    if before.phase == "over":
        raise Refusal("match-over", "The match is over. Undo its last step, or adjust the score.")
    match = telling.match = before.with_sides(player, before.sides[player]._replace(life=life))
    telling.say("adjust", player, f"Correction: {telling.name(player)} has {life} life")
    if match.phase in ("pick", "resolve"):
        return
    if life == 0:
        winner, text = duels.verdict(match)
        telling.say("duel-over", winner, text)
        duels.end_duel(telling, winner)
    elif any(match.why_no_overdrive(p) and not before.why_no_overdrive(p) for p in PLAYERS):
        # Whatever was locked in: to reopen only an overdrive would give it away.
        one, other = (
            s._replace(attack=(), anted=0, tokens=s.tokens + s.anted) for s in match.sides
        )
        telling.match = match._replace(phase="choose", sides=(one, other))
        if any(side.attack for side in match.sides):
            telling.say("reopen", None, "An overdrive is no longer allowed, so both choose again")


def corrections(match: Match) -> list[Choice]:
    return [] if match.phase == "pick" else [Choice("Adjust life or score", partial(_what, match))]


def _what(match: Match) -> Prompt:
    names = match.lineup.names
    lives = [
        Choice(f"{names[p]}'s life", partial(_life, match, p, max(match.sides[p].life, 0)))
        for p in PLAYERS
        if match.phase != "over"
    ]
    scores = [Choice(f"{names[p]}'s score", partial(_score, match, p)) for p in PLAYERS]
    return Prompt(None, "Adjust what?", lives + scores)


def _life(match: Match, player: int, life: int) -> Prompt:
    choices = [
        Choice(f"{step:+}", partial(_life, match, player, life + step), key)
        for key, step in enumerate((-5, -1, 1, 5), 1)
        if 0 <= life + step <= FULL_LIFE
    ]
    done = Choice(
        f"Set it to {life}", {"do": "adjust", "player": SEATS[player], "life": life}, "ok"
    )
    return Prompt(None, f"{match.lineup.names[player]}'s life: {life}", [*choices, done])


def _score(match: Match, player: int) -> Prompt:
    choices = [
        Choice(f"{won} won", {"do": "adjust", "player": SEATS[player], "score": won}, won or 6)
        for won in range(_highest_score(match, player) + 1)
    ]
    return Prompt(None, f"How many duels has {match.lineup.names[player]} won?", choices)
