"""Classic Elimination: the last player with a disc wins."""

from collections.abc import Mapping, Sequence

from dueltable.games.disc_duelers.modes.mode import USUAL_OFFERS, Mode
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.state import Match
from dueltable.games.protocol import ModeInfo
from dueltable.messages.wire import Json


class ReadyCycle(Mode):
    """Turns go clockwise, and each player's discs ready once all of them have acted."""

    def in_cycle(self, match: Match, player: int) -> Sequence[int]:
        return match.living(player)

    def activate(self, play: Play, slot: int) -> None:
        play.change(slot, ready=len(self.in_cycle(play, play.owner(slot))) == 1)

    def after_turn(self, play: Play) -> None:
        player = play.turn.player
        self._ready_if_all_spent(play, player)
        for _ in play.exits:
            player = (player + 1) % len(play.exits)
            if player == play.lineup.first:
                play.advance(round=play.course.round + 1)
            if not play.exits[player]:
                break
        play.give_turn(player)
        self._ready_if_all_spent(play, player)

    def stalled(self, play: Play) -> None:
        if play.exits[play.turn.player]:
            self.after_turn(play)
        self._ready_if_all_spent(play, play.turn.player)

    def _ready_if_all_spent(self, play: Play, player: int) -> None:
        team = self.in_cycle(play, player)
        for slot in team:
            if play.discs[slot].ready:
                return
        play.make_ready(team)


class Classic(ReadyCycle):
    info = ModeInfo("classic", "Classic Elimination", range(2, 7), USUAL_OFFERS)
    revives_ready = True

    def after_defeats(self, play: Play, slots: Sequence[int], by: Mapping[int, int]) -> None:
        owners = [play.owner(slot) for slot in slots]
        for player in dict.fromkeys(owners):
            if team := play.living(player):
                name, losses = play.lineup.players[player].name, owners.count(player)
                play.say("rally", f"{name}'s other discs ready and heal {losses}")
                play.make_ready(team)
                for slot in team:
                    play.heal(slot, losses)
        self.after_adjusting(play)

    def after_adjusting(self, play: Play) -> None:
        exits, latest = list(play.exits), max(play.exits) + 1
        for index, player in enumerate(play.lineup.players):
            if play.living(index):
                exits[index] = 0
            elif not exits[index]:
                exits[index] = latest
                play.say("out", f"{player.name} is out", seat=player.seat)
        play.exits = tuple(exits)

    def winners(self, match: Match) -> list[int] | None:
        if match.exits.count(0) > 1:
            return None
        return [player for player, exit_order in enumerate(match.exits) if not exit_order]

    def rank(self, match: Match, player: int) -> tuple[int, ...]:
        team = match.living(player)
        return len(team), sum(match.discs[slot].life for slot in team), match.exits[player]

    def shown(self, match: Match) -> Json:
        return {}
