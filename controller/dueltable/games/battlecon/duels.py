"""Between beats: the cooldown, the end of a duel, and the start of the next."""

from dueltable.games.battlecon.state import FULL_LIFE, LAST_BEAT, PLAYERS, START_SPACES, Match, Side
from dueltable.games.battlecon.working_match import WorkingMatch


def begin_duel(work: WorkingMatch) -> None:
    match = work.match
    one, other = (_fresh(match, player) for player in PLAYERS)
    work.match = match._replace(phase="choose", beat=1, sides=(one, other))
    text = f"Duel {match.duel}: {work.name(match.first)} is first player"
    work.log("duel", match.first, text)


def next_duel(work: WorkingMatch) -> None:
    match = work.match
    work.match = match._replace(duel=match.duel + 1, first=1 - match.first)
    begin_duel(work)


def end_beat(work: WorkingMatch) -> None:
    match = work.match = work.match._replace(beats_played=work.match.beats_played + 1)
    if match.beat == LAST_BEAT or any(side.life <= 0 for side in match.sides):
        winner, text = verdict(match)
        work.show("duel-over", winner, text)
        end_duel(work, winner)
    else:
        one, other = map(_recycled, match.sides)
        work.match = match._replace(phase="choose", beat=match.beat + 1, sides=(one, other))


def verdict(match: Match) -> tuple[int | None, str]:
    """Who has won a duel that is at an end, and how."""
    low, high = sorted(side.life for side in match.sides)
    if low == high > 0:
        return None, f"Duel {match.duel} is drawn on time, at {low} life each"
    winner = max(PLAYERS, key=lambda p: (match.sides[p].life, not match.sides[p].active))
    if low > 0:
        how = f"on time, {high} life to {low}"
    elif high > 0:
        how = "by knockout"
    elif high > low:
        how = f"in a double knockout, {high} life to {low}"
    else:
        how = "in a level double knockout, which the active player loses"
    return winner, f"{match.lineup.names[winner]} wins duel {match.duel} {how}"


def end_duel(work: WorkingMatch, winner: int | None) -> None:
    wins = tuple(won + (player == winner) for player, won in enumerate(work.match.wins))
    work.set(wins=wins)
    if not end_match_if_won(work):
        next_duel(work)


def end_match_if_won(work: WorkingMatch) -> bool:
    match = work.match
    most = max(match.wins)
    if most < match.lineup.wins_needed:
        return False
    one, other = (side._replace(attack=()) for side in match.sides)
    work.match = match._replace(phase="over", sides=(one, other))
    winner = match.wins.index(most)
    work.log("over", None, f"{work.name(winner)} wins the match {most}-{min(match.wins)}")
    return True


def _fresh(match: Match, player: int) -> Side:
    fighter = match.fighter(player)
    tokens = fighter.ability.row.get("tokens", 0)
    # Life that was adjusted before the fighters were picked stands for the first duel.
    life = match.sides[player].life if match.phase == "pick" else FULL_LIFE
    return Side(START_SPACES[player != match.first], life, tokens, fighter.max_tokens)


def _recycled(side: Side) -> Side:
    pair = side.attack if len(side.attack) == 2 else ()
    return Side(
        side.space,
        side.life,
        side.tokens,
        side.max_tokens,
        cooling=(pair, side.cooling[0]),
        overdrive_used=side.overdrive_used,
        hit_last_beat=side.was_hit,
        stats=side.carried,
    )
