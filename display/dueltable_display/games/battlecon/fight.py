"""How the fight looks at this instant: as it stands, or part of the way through a reveal."""

from typing import NamedTuple

from dueltable_display.frame import Effect
from dueltable_display.games.battlecon.model import Attack, Duel, Fighter, Moment

_CHANGE_SHARE = 0.45
"""A move or a loss of life takes this much of its moment. The rest is for reading."""


class FighterState(NamedTuple):
    fighter: Fighter
    space: float
    life: int
    draining: float
    """The life that the bar still shows."""
    score: int
    attack: Attack | None = None
    first: bool = False
    stunned: bool = False


class Fight(NamedTuple):
    duel: int
    beat: int
    fighters: tuple[FighterState, ...]
    """Whoever began the duel on the left, then the other."""
    moment: Moment | None = None
    progress: float = 1.0


def fight_of(duel: Duel, playing: Effect | None) -> Fight:
    reveal = duel.reveal
    if reveal.moments and (playing or duel.phase == "resolve"):
        last = len(reveal.moments) - 1
        index, progress = (min(playing.amount, last), playing.progress) if playing else (last, 1.0)
        fighters = tuple(_in_reveal(duel, player, index, progress) for player in (0, 1))
        moment = reveal.moments[index] if playing else None
        fight = Fight(reveal.duel, reveal.beat, fighters, moment, progress)
    else:
        fighters = tuple(FighterState(f, f.space, f.life, f.life, f.score) for f in duel.players)
        fight = Fight(duel.duel, duel.beat, fighters)
    # The fighters change ends with each duel, and the reveal may be of the one before.
    swapped = (duel.first != duel.players[0].seat) != bool((duel.duel - fight.duel) % 2)
    return fight._replace(fighters=fighters[::-1]) if swapped else fight


def eased(progress: float) -> float:
    share = min(progress / _CHANGE_SHARE, 1)
    return share * share * (3 - 2 * share)


def _in_reveal(duel: Duel, player: int, index: int, progress: float) -> FighterState:
    fighter, moments = duel.players[player], duel.reveal.moments
    before, now, share = moments[max(index - 1, 0)], moments[index], eased(progress)
    so_far = {moment.kind for moment in moments[: index + 1] if moment.seat == fighter.seat}
    to_come = {moment.kind for moment in moments[index + 1 :] if moment.seat == fighter.seat}
    return FighterState(
        fighter,
        space=before.spaces[player] + (now.spaces[player] - before.spaces[player]) * share,
        life=now.lives[player],
        draining=before.lives[player] + (now.lives[player] - before.lives[player]) * progress,
        score=fighter.score - ("duel-over" in to_come),
        attack=duel.reveal.attacks[player],
        first="order" in so_far,
        stunned="stun" in so_far,
    )
