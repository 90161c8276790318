"""From `start` to the first turn: the teams, the draft, the crates and the setup round."""

from collections.abc import Sequence

from dueltable.errors import Refusal, quote
from dueltable.games.chance import Chance
from dueltable.games.disc_duelers import drafts
from dueltable.games.disc_duelers.duties import Duty, Question, unasked
from dueltable.games.disc_duelers.items import drop_first_crates
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.state import Deck, Disc, Lineup, Match, Task, Turn

_TERRAIN = "First place terrain in turn, a card's width apart, closing nothing off"


def unshuffled(lineup: Lineup, seed: int) -> Match:
    discs = tuple(
        Disc(0, False, "waiting")
        if slot.card is None
        else Disc(lineup.characters[slot.card].life, card=slot.card)
        for slot in lineup.slots
    )
    zeros = (0,) * len(lineup.players)
    # The seed's first draw chose who goes first.
    chance = Chance(seed, 1)
    return Match(lineup, "draft", Turn(lineup.first), discs, zeros, zeros, _sides(lineup), chance)


def open_match(lineup: Lineup, seed: int) -> Play:
    play = Play(unshuffled(lineup, seed))
    drafts.check_enough(lineup)
    characters, play.chance = play.chance.shuffle(lineup.dealt_from)
    items, play.chance = play.chance.shuffle(range(len(lineup.items)))
    play.characters, play.items = Deck(characters), Deck(items)
    play.say("start", f"{lineup.players[lineup.first].name} goes first")
    play.fresh += (Task("teams"), Task("draft"), Task("lay-out"))
    return play


def _sides(lineup: Lineup) -> tuple[int, ...]:
    count, teams = len(lineup.players), lineup.options.teams
    if not lineup.mode.in_teams:
        return tuple(range(count))
    splits, seats = lineup.mode.splits(count), [player.seat for player in lineup.players]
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


def _split(play: Play, task: Task, picked: Sequence[str]) -> None:
    for teams in picked:
        play.sides = _neighbours(len(play.sides), int(teams))


def _lay_out(play: Play, task: Task) -> None:
    lineup = play.lineup
    if not lineup.options.rotating_roster:
        play.characters = Deck()
    setup_round = lineup.mode.has_setup_round and lineup.options.setup_round
    if setup_round:
        play.instruct(_TERRAIN)
    if lineup.items and lineup.mode.refills_crates:
        drop_first_crates(play)
    if setup_round:
        play.phase = "setup"
    else:
        begin(play)


def begin(play: Play) -> None:
    play.phase, play.turn = "play", Turn(play.lineup.first)
    play.lineup.mode.begin(play)


DUTIES = {
    "teams": Duty(_split, _how_many_teams),
    "draft": unasked(lambda play, task: drafts.deal(play)),
    "lay-out": unasked(_lay_out),
}
