"""Reading `start`, and giving each player a fighter."""

from collections.abc import Collection

from dueltable.errors import Refusal, quote
from dueltable.games.battlecon.cards import roster, suggest_name
from dueltable.games.battlecon.duels import begin_duel
from dueltable.games.battlecon.state import PLAYERS, SEATS, START_SPACES, Lineup, Match, Side
from dueltable.games.battlecon.working_match import WorkingMatch
from dueltable.games.cards import CardError
from dueltable.games.chance import Chance
from dueltable.games.setup import Setup
from dueltable.validation import refuse_typos, refuse_unknown_options

OPTIONS = ("best_of", "cards")
LENGTHS = (1, 3, 5, 7, 9)


def read_lineup(setup: Setup) -> Lineup:
    if len(setup.players) != len(SEATS):
        raise Refusal("bad-setup", f"BattleCON takes 2 players, not {len(setup.players)}.")
    refuse_unknown_options(setup.options, OPTIONS, "BattleCON")
    best_of = setup.options.get("best_of", 3)
    if type(best_of) is not int or best_of not in LENGTHS:
        raise Refusal("bad-setup", f'"best_of" should be 1, 3, 5, 7 or 9, not {quote(best_of)}.')
    try:
        fighters = roster(setup.cards or [])
    except CardError as error:
        where = "cards" if error.index is None else f"cards[{error.index}].{error.column}"
        raise Refusal("bad-setup", f"{where}: {error.message}") from None
    names, bots = zip(*((player.name, player.bot) for player in setup.players), strict=True)
    return Lineup(names, bots, fighters, best_of // 2 + 1, setup.house_cards)


def open_match(setup: Setup) -> WorkingMatch:
    lineup = read_lineup(setup)
    first, chance = Chance(setup.seed).below(len(SEATS))
    first = SEATS.index(setup.first) if setup.first in SEATS else first
    one, other = (Side(START_SPACES[player != first]) for player in PLAYERS)
    work = WorkingMatch(Match(lineup, chance, first, (None, None), (one, other)))
    work.log("start", None, f"BattleCON, best of {lineup.wins_needed * 2 - 1}")
    for player, given in enumerate(setup.players):
        extra = given.model_extra or {}
        refuse_typos(extra, frozenset({"fighter"}), f"players[{player}]")
        if (fighter := extra.get("fighter")) is not None:
            try:
                pick(work, player, str(fighter))
            except Refusal as refusal:
                raise Refusal("bad-setup", f"players[{player}]: {refusal.message}") from None
    return work


def pick(work: WorkingMatch, player: int, wanted: str | None) -> None:
    match = work.match
    if match.picks[player] is not None:
        message = f"{work.name(player)} fights as {match.picks[player]} for the whole match."
        raise Refusal("wrong-phase", message)
    if wanted is None:
        free = free_fighters(match)
        drawn, chance = match.chance.below(len(free))
        name, match = free[drawn], match._replace(chance=chance)
    else:
        name = named(wanted, match.lineup.roster, "There is no fighter")
    if name in match.picks:
        message = f"{name} is taken: the players must pick different fighters."
        raise Refusal("fighter-taken", message)
    picks = tuple(name if p == player else match.picks[p] for p in PLAYERS)
    work.match = match._replace(picks=picks)
    work.log("pick", player, f"{work.name(player)} fights as {name}")
    if None not in picks:
        begin_duel(work)


def free_fighters(match: Match) -> list[str]:
    return [name for name in match.lineup.roster if name not in match.picks]


def named(wanted: str, names: Collection[str], complaint: str) -> str:
    """A card's name, however it was capitalised."""
    for name in names:
        if name.casefold() == wanted.strip().casefold():
            return name
    raise Refusal("no-such-card", f"{complaint} {quote(wanted)}. {suggest_name(wanted, names)}")
