"""From `start` to the first turn: the teams, the draft, the crates and the setup round."""

from collections.abc import Sequence
from dataclasses import replace

from dueltable.errors import Refusal, quote
from dueltable.games.chance import Chance
from dueltable.games.disc_duelers import drafts
from dueltable.games.disc_duelers.items import drop_first_crates
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.state import Deck, Disc, Lineup, Match, Task, Turn
from dueltable.games.disc_duelers.tasks import Question, TaskHandler, automatic
from dueltable.games.disc_duelers.working_match import WorkingMatch

_TERRAIN = "First place terrain in turn, a card's width apart, closing nothing off"


def unshuffled(lineup: Lineup, seed: int) -> Match:
    discs = tuple(
        Disc(0, False, "waiting") if slot.card is None else Disc(0, card=slot.card)
        for slot in lineup.slots
    )
    zeros = (0,) * len(lineup.players)
    # The seed's first draw chose who goes first.
    chance = Chance(seed, 1)
    match = Match(lineup, "draft", Turn(lineup.first), discs, zeros, zeros, _sides(lineup), chance)
    whole = (
        disc._replace(life=match.full_life(slot)) if disc.status == "table" else disc
        for slot, disc in enumerate(discs)
    )
    return replace(match, discs=tuple(whole))


def open_match(lineup: Lineup, seed: int) -> WorkingMatch:
    blank = unshuffled(lineup, seed)
    match = WorkingMatch(blank, mode_of(blank))
    drafts.check_enough(lineup)
    characters, match.chance = match.chance.shuffle(lineup.dealt_from)
    items, match.chance = match.chance.shuffle(range(len(lineup.items)))
    match.characters, match.items = Deck(characters), Deck(items)
    match.say("start", f"{lineup.players[lineup.first].name} goes first")
    match.new_tasks += (Task("teams"), Task("draft"), Task("lay-out"))
    return match


def _sides(lineup: Lineup) -> tuple[int, ...]:
    count, teams = len(lineup.players), lineup.options.teams
    if not lineup.mode.in_teams:
        return tuple(range(count))
    splits, seats = lineup.mode.splits(count), lineup.seats
    if teams is None or (type(teams) is int and teams in splits):
        return _neighbours(count, teams or splits[0])
    listed = isinstance(teams, list) and all(isinstance(team, list) for team in teams)
    if listed and len(teams) in splits and sorted(map(len, teams)) == _sizes(count, len(teams)):
        sides = [next((n for n, team in enumerate(teams) if s in team), None) for s in seats]
        if None not in sides:
            return tuple(side or 0 for side in sides)
    ways = " or ".join(_split_in_words(count, split) for split in splits)
    raise Refusal(
        "bad-setup",
        f'{count} players make {ways}. "teams" should be that number, or a list of each '
        f"team's seats, not {quote(teams)}.",
    )


def _sizes(players: int, teams: int) -> list[int]:
    """As even as can be, the smallest first."""
    return [(players + team) // teams for team in range(teams)]


def _split_in_words(players: int, teams: int) -> str:
    sizes = dict.fromkeys(map(str, _sizes(players, teams)))
    return f"{teams} teams of {' and '.join(sizes)}"


def _neighbours(players: int, teams: int) -> tuple[int, ...]:
    """A team shares a side of the table."""
    return tuple(player * teams // players for player in range(players))


def _how_many_teams(match: Match, task: Task) -> Question | None:
    lineup, count = match.lineup, len(match.sides)
    if not lineup.mode.in_teams or lineup.options.teams is not None:
        return None
    options = {str(n): _split_in_words(count, n) for n in lineup.mode.splits(count)}
    return Question(lineup.first, "How do you split?", options, anyone=True)


def _split(match: WorkingMatch, task: Task, picked: Sequence[str]) -> None:
    for teams in picked:
        match.sides = _neighbours(len(match.sides), int(teams))


def _lay_out(match: WorkingMatch, task: Task) -> None:
    lineup = match.lineup
    if not lineup.options.rotating_roster:
        match.characters = Deck()
    setup_round = lineup.mode.has_setup_round and lineup.options.setup_round
    if setup_round:
        match.instruct(_TERRAIN)
    if lineup.items and lineup.mode.refills_crates:
        drop_first_crates(match)
    if setup_round:
        match.phase = "setup"
    else:
        begin(match)


def begin(match: WorkingMatch) -> None:
    match.phase, match.turn = "play", Turn(match.lineup.first)
    for slot in match.on_table():
        if count := match.power(slot).has("start-items"):
            match.new_tasks.append(Task("draw", slot, count))
    mode_of(match).begin(match)


HANDLERS = {
    "teams": TaskHandler(_split, _how_many_teams),
    "draft": automatic(lambda match, task: drafts.deal(match)),
    "lay-out": automatic(_lay_out),
}
