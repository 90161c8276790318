"""The prompts that lead to `start`: game, mode, players, and then options and bots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import itemgetter

from dueltable.games.bots import bot_of
from dueltable.games.cards import HOUSE
from dueltable.games.protocol import AnyGame, Choice, ModeInfo, Offer, Prompt
from dueltable.games.registry import working_games
from dueltable.games.setup import SEATS, unnamed
from dueltable.messages.wire import Json
from dueltable.phrases import series
from dueltable.table.config import TableConfig
from dueltable.table.house_rules import changed, house_offers, usual_options, value_of
from dueltable.table.match import shelf
from dueltable.table.match.card_sets import (
    card_faults,
    card_offers,
    default_cards_fault,
    for_rematch,
)
from dueltable.table.match.start import played_modes
from dueltable.table.pages import NUMBERS
from dueltable.table.prompts import players
from dueltable.table.prompts.seat_names import named
from dueltable.table.state import TableState

Seats = tuple[str, ...]


def lobby(state: TableState, config: TableConfig) -> Prompt:
    if state.head is None and not state.shelved:
        return _choose_game(config, state)
    another = Choice("New match", partial(_choose_game, config, state))
    choices = [*_rematch(state), another, Choice("Players", players.OPEN, 2)]
    choices += shelf.shelf_choices(state)
    # OK and then a number are often pressed once more as a match ends, so they must start nothing.
    if state.idle:
        choices += _quick_game(config, state)
    return Prompt(None, "Play again?", choices)


def _rematch(state: TableState) -> list[Choice]:
    if state.head is None:
        return []
    fresh, names = {"seed", "first", "ref", "cards"}, shelf.people_now(state, state.head)
    setup = for_rematch(state.head.match.setup).model_dump(exclude_unset=True, exclude=fresh)
    seated = zip(SEATS, setup["players"], strict=False)
    people = [each | {"name": names.get(seat, each["name"])} for seat, each in seated]
    start = named(state.names, {"do": "start", **setup, "players": people})
    return [Choice("Rematch", start, "attack", _empty_seats(state.phones, people))]


def remember(state: TableState, start: Json) -> None:
    """The cards hold for the whole game, and the other options for that mode."""
    assert state.match is not None
    options, game = start.get("options", {}), state.match.game
    quick = getattr(game, "quick_options", None)
    if not (quick and quick.items() <= options.items()):
        cards, key = {"cards": options.get("cards")}, _key(game.id, start["mode"])
        state.last_options = {**state.last_options, game.id: cards, key: options}


def _key(game: str, mode: str) -> str:
    return f"{game}/{mode}"


def _quick_game(config: TableConfig, state: TableState) -> list[Choice]:
    """After an idle spell it seats guests, or a newcomer would play under a regular's name."""
    game = next((each for each in working_games() if hasattr(each, "quick_options")), None)
    if game is None:
        return []
    quick: Json = getattr(game, "quick_options", {})
    mode = game.modes[0]._replace(offers=card_offers(config, game))

    def page(names: Mapping[str, str]) -> Prompt:
        plans = (_Plan.usual(config, state, game, mode, count) for count in mode.player_counts)
        starts = {p.count: replace(p, names=names, rules=quick).start() for p in plans}
        choices = [s._replace(label=f"{n} players", key=n) for n, s in starts.items()]
        if names != state.names:
            label = f"Play as {series(state.names.values())}"
            choices.append(Choice(label, partial(page, state.names), "attack"))
        return Prompt(None, "How many players?", choices, f"{game.title}, with random teams")

    present = {s: n for s, n in state.names.items() if s in state.phones or not state.idle}
    return [Choice("Quick game", partial(page, present), "ok")]


def _choose_game(config: TableConfig, state: TableState) -> Prompt:
    games = working_games()
    choices = [
        Choice(game.title, partial(_choose_mode, config, state, game), None, _about(game))
        for game in games
    ]
    choices += [*_quick_game(config, state), Choice("Players", players.OPEN, "attack")]
    return Prompt(None, "Which game?", choices)


def _about(game: AnyGame) -> str:
    return str(getattr(game, "about", game.modes[0].about))


def _choose_mode(config: TableConfig, state: TableState, game: AnyGame) -> Prompt:
    sets = card_offers(config, game)
    choose_players = partial(_choose_players, config, state, game)
    modes = [mode._replace(offers=(*mode.offers, *sets)) for mode in played_modes(game)]
    if len(modes) == 1:
        return choose_players(modes[0])
    choices = [Choice(m.title, partial(choose_players, m), None, m.about) for m in modes]
    return Prompt(None, "Which mode?", choices, game.title)


def _choose_players(
    config: TableConfig, state: TableState, game: AnyGame, mode: ModeInfo
) -> Prompt:
    faults = card_faults(config, game)
    plans = [
        replace(_Plan.usual(config, state, game, mode, count), faults=faults)
        for count in mode.player_counts
    ]
    has_settings = bool(mode.offers or faults or bot_of(game))
    if has_settings and len(plans) == 1:
        return plans[0].settings()
    # A count sits on its own number where it can. Larger ones follow, with no empty pages.
    larger = [count for count in mode.player_counts if count >= NUMBERS]
    keys = {count: NUMBERS + place for place, count in enumerate(larger)}
    numbered = min(mode.player_counts) < NUMBERS or list(mode.player_counts) == [NUMBERS]
    choices = [
        Choice(
            f"{plan.count} player{'s' * (plan.count > 1)}",
            plan.settings if has_settings else plan.start().then,
            keys.get(plan.count, plan.count) if numbered else None,
            "" if has_settings else plan.start().detail,
        )
        for plan in plans
    ]
    return Prompt(None, "How many players?", choices, plans[0].title)


def _empty_seats(phones: Seats, seated: Sequence[Json]) -> str:
    """Where people play on phones, a seat without one is probably a seat without a player."""
    people = [seat for seat, player in zip(SEATS, seated, strict=False) if not player.get("bot")]
    empty = [seat for seat in people if phones and seat not in phones]
    left_out = [seat for seat in phones if seat not in people]
    warnings = [f"No phone has seat {series(empty, 'or')}"] * bool(empty)
    warnings += [f"This leaves out seat {series(left_out)}"] * bool(left_out)
    return ". ".join(warnings)


def _ask_about_cards(start: Json, fault: str) -> Prompt:
    """People at the lobby have no keyboard to mend a file with, so they can still play."""
    with_house_set = start | {"options": start.get("options", {}) | {"cards": HOUSE}}
    choices = [Choice("Play with the house set", with_house_set)]
    return Prompt(None, "This table's cards cannot be used", choices, fault)


@dataclass(frozen=True)
class _Plan:
    """A match as chosen so far. OK starts it from every page."""

    config: TableConfig
    state: TableState
    names: Mapping[str, str]
    game: AnyGame
    mode: ModeInfo
    count: int
    values: tuple[int, ...]
    """For each of the mode's offers, which of its values."""
    faults: Mapping[str, str] = field(default_factory=dict)
    """Why each card file that is not on offer is not."""
    bots: frozenset[str] = frozenset()
    rules: Json = field(default_factory=dict)
    """The house rules that were changed here."""

    @classmethod
    def usual(
        cls, config: TableConfig, state: TableState, game: AnyGame, mode: ModeInfo, count: int
    ) -> "_Plan":
        """As it was last played, as far as that is still on offer."""
        last = state.last_options.get(_key(game.id, mode.id), {})
        last = last | state.last_options.get(game.id, {})
        values = tuple(
            next((n for n, (_, v) in enumerate(offer.values) if v == last.get(offer.option)), 0)
            for offer in mode.offers
        )
        # A handicap, whose offers are for one seat each, was for the people who sat there.
        house = (offer.option for offer in house_offers(game, mode.id, SEATS[:count]))
        rules = {option: last[option] for option in house if option in last}
        return cls(config, state, state.names, game, mode, count, values, rules=rules)

    @property
    def title(self) -> str:
        return f"{self.game.title}: {self.mode.title}"

    def start(self) -> Choice:
        seated = [
            {"name": f"Bot {seat}", "bot": True} if seat in self.bots else {"name": unnamed(seat)}
            for seat in SEATS[: self.count]
        ]
        offers = zip(self.mode.offers, self.values, strict=True)
        options = {offer.option: offer.values[value][1] for offer, value in offers if value}
        options |= self.rules
        command = {"do": "start", "game": self.game.id, "mode": self.mode.id, "players": seated}
        start = named(self.names, command | {"options": options} if options else command)
        if fault := default_cards_fault(self.config, self.game, start):
            return Choice("Start", partial(_ask_about_cards, start, fault), "ok")
        who = " v ".join(player["name"] for player in start["players"]) if self.names else ""
        return Choice("Start", start, "ok", _empty_seats(self.state.phones, seated) or who)

    def settings(self) -> Prompt:
        choices = [self.start()]
        for index, offer in enumerate(self.mode.offers):
            value = self.values[index]
            label = f"{offer.label}: {offer.values[value][0]}"
            if len(offer.values) == 2:
                choices.append(Choice(label, self._with(index, 1 - value).settings))
            else:
                choices.append(Choice(label, partial(self._values_of, index)))
        if bot_of(self.game) and not self.mode.score_only:
            choices.append(Choice(f"Bots: {', '.join(sorted(self.bots)) or 'none'}", self._seats))
            seats = frozenset(SEATS[: self.count])
            if not self.bots and (free := seats - (seats.intersection(self.state.phones) or {"A"})):
                alone = replace(self, bots=free).start()
                label = "Play a bot" if len(free) == 1 else "Play against bots"
                choices.append(alone._replace(label=label, key="attack"))
        if offers := self._house_offers():
            now = self._rules_now()
            unusual = [self._shown(o) for o in offers if value_of(o, now) != o.values[0][1]]
            choices.append(Choice("House rules", self._house_rules, None, ", ".join(unusual)))
        choices += [Choice(f"Why not {name}?", partial(self._why, name)) for name in self.faults]
        choices += self._score_only()
        detail = f"{self.title}, for {self.count}. A number changes a setting"
        return Prompt(None, "Ready to start?", choices, detail)

    def _score_only(self) -> list[Choice]:
        """It is a choice on MOVE, so that starting one of the other modes takes no extra press."""
        mode = next((mode for mode in self.game.modes if mode.score_only), None)
        if mode is None or self.mode.score_only or self.count not in mode.player_counts:
            return []
        plan = _Plan.usual(self.config, self.state, self.game, mode, self.count)
        return [Choice(mode.title, plan.settings, "move", "With your own cards")]

    def _house_offers(self) -> list[Offer]:
        return house_offers(self.game, self.mode.id, SEATS[: self.count])

    def _rules_now(self) -> Json:
        seats = SEATS[: self.count]
        return usual_options(self.config.house_rules, self.game, self.mode.id, seats) | self.rules

    def _shown(self, offer: Offer) -> str:
        now = value_of(offer, self._rules_now())
        return f"{offer.label}: {next((label for label, v in offer.values if v == now), now)}"

    def _house_rules(self) -> Prompt:
        rules = [Choice(self._shown(o), partial(self._rule, o)) for o in self._house_offers()]
        choices = [self.start(), *rules, Choice("Settings", self.settings, "move")]
        return Prompt(None, "House rules", choices, "A number changes a rule")

    def _rule(self, offer: Offer) -> Prompt:
        def plan(value: object) -> "_Plan":
            return replace(self, rules=self.rules | changed(offer, self._rules_now(), value))

        values = sorted(offer.values, key=itemgetter(1))
        choices = [Choice(label, plan(value)._house_rules) for label, value in values]
        return Prompt(None, offer.label, [self.start(), *choices], self._shown(offer))

    def _why(self, name: str) -> Prompt:
        choices = [self.start(), Choice("Settings", self.settings, "move")]
        return Prompt(None, f"{name} cannot be used", choices, self.faults[name])

    def _with(self, index: int, value: int) -> "_Plan":
        return replace(self, values=(*self.values[:index], value, *self.values[index + 1 :]))

    def _values_of(self, index: int) -> Prompt:
        offer = self.mode.offers[index]
        choices = [
            Choice(label, self._with(index, value).settings)
            for value, (label, _) in enumerate(offer.values)
        ]
        now = f"Now: {offer.values[self.values[index]][0]}"
        return Prompt(None, offer.label, [self.start(), *choices], now)

    def _seats(self) -> Prompt:
        choices = [
            Choice(
                f"{seat}: {'bot' if seat in self.bots else 'person'}",
                replace(self, bots=self.bots ^ {seat})._seats,
            )
            for seat in SEATS[: self.count]
        ]
        if self.mode.offers:
            choices.append(Choice("Settings", self.settings, "move"))
        detail = "A seat's number changes it"
        return Prompt(None, "Which seats are bots?", [self.start(), *choices], detail)
