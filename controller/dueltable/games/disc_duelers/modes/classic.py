"""Classic Elimination: the last player with a disc wins."""

from collections.abc import Mapping, Sequence

from dueltable.games.disc_duelers.modes.mode import USUAL_OFFERS, Mode
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.games.protocol import ModeInfo
from dueltable.messages.wire import Json


class ReadyCycle(Mode):
    """Turns go clockwise, and each player's discs ready once all of them have acted."""

    def in_cycle(self, match: Match, player: int) -> Sequence[int]:
        return match.living(player)

    def activate(self, match: WorkingMatch, slot: int) -> None:
        match.change(slot, ready=len(self.in_cycle(match, match.owner(slot))) == 1)

    def after_turn(self, match: WorkingMatch) -> None:
        player = match.turn.player
        self._ready_if_all_spent(match, player)
        for _ in match.exits:
            player = (player + 1) % len(match.exits)
            if player == match.lineup.first:
                match.advance(round=match.course.round + 1)
            if not match.exits[player]:
                break
        match.give_turn(player)
        self._ready_if_all_spent(match, player)

    def stalled(self, match: WorkingMatch) -> None:
        if match.exits[match.turn.player]:
            self.after_turn(match)
        self._ready_if_all_spent(match, match.turn.player)

    def _ready_if_all_spent(self, match: WorkingMatch, player: int) -> None:
        team = self.in_cycle(match, player)
        if not any(match.discs[slot].ready for slot in team):
            match.make_ready(team)


class Classic(ReadyCycle):
    info = ModeInfo(
        "classic",
        "Classic Elimination",
        range(2, 7),
        USUAL_OFFERS,
        about="Knock out every rival disc",
    )
    revives_ready = True
    heals_on_defeat = True

    def after_defeats(
        self, match: WorkingMatch, slots: Sequence[int], by: Mapping[int, int]
    ) -> None:
        owners = [match.owner(slot) for slot in slots]
        for player in dict.fromkeys(owners):
            if team := match.living(player):
                name = match.lineup.players[player].name
                healing = owners.count(player) * match.lineup.options.heal_on_defeat
                heals = f" and heal {healing}" if healing else ""
                match.say("rally", f"{name}'s other discs ready{heals}")
                match.make_ready(team)
                for slot in team:
                    match.heal(slot, healing)
        self.after_adjusting(match)

    def after_adjusting(self, match: WorkingMatch) -> None:
        exits, latest = list(match.exits), max(match.exits) + 1
        for index, player in enumerate(match.lineup.players):
            if match.living(index):
                exits[index] = 0
            elif not exits[index]:
                exits[index] = latest
                match.say("out", f"{player.name} is out", seat=player.seat)
        match.exits = tuple(exits)

    def winners(self, match: Match) -> list[int] | None:
        if match.exits.count(0) > 1:
            return None
        return [player for player, exit_order in enumerate(match.exits) if not exit_order]

    def rank(self, match: Match, player: int) -> tuple[int, ...]:
        team = match.living(player)
        return len(team), sum(match.discs[slot].life for slot in team), match.exits[player]

    def final_scores(self, match: Match) -> Sequence[int]:
        """The life that each has left, unless the players have kept a score of their own."""
        teams = map(match.living, range(len(match.exits)))
        lives = [sum(match.discs[slot].life for slot in team) for team in teams]
        return match.scores if any(match.scores) else lives

    def shown(self, match: Match) -> Json:
        return {}
