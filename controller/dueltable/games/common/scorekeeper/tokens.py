"""Players attack in turn for each other's tokens, and pay tokens at a market between rounds.

A player's number always means that they lose a token: to the attacker, or to the centre.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from dueltable.errors import Refusal
from dueltable.games.common.commands import Command
from dueltable.games.common.scorekeeper.commands import AdjustScore, Cheer, First, Next, Pay, Steal
from dueltable.games.common.scorekeeper.keeper import NEXT, Keeper, each_player
from dueltable.games.common.scorekeeper.state import Combat, Match, Work, changed
from dueltable.games.common.seats import player_at
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json

STEAL, ATTACKER, DEFENDER = "steal", "attacker", "defender"
"""A combat's claims to a token, in the order in which they are settled."""
_ENTERED = {STEAL: "won", ATTACKER: "attacker 10+", DEFENDER: "defender 10+"}


@dataclass(frozen=True, kw_only=True)
class Tokens(Keeper):
    """It reads the options `rounds` and `target`."""

    each: int
    centre: int

    models: ClassVar[Mapping[str, type[Command]]] = {
        "first": First,
        "steal": Steal,
        "cheer": Cheer,
        "pay": Pay,
        "next": Next,
        "adjust": AdjustScore,
    }

    def opening(self, blank: Match, first: int | None) -> Match:
        scores = (self.each,) * len(blank.scores)
        return blank._replace(scores=scores, first=first, attacker=first)

    def enter(self, work: Work, command: Command) -> None:
        match = work.match
        if match.first is None and not isinstance(command, First):
            raise Refusal("wrong-phase", 'Say who goes first, with "first".')
        if isinstance(command, Next):
            self._next(work)
            return
        assert isinstance(command, First | Steal | Cheer | Pay)
        who = player_at(match.lineup.seats, command.player)
        name = match.lineup.names[who]
        if who in match.withdrawn:
            raise Refusal("already-out", f"{name} has conceded.")
        if isinstance(command, First):
            if match.first is not None:
                raise Refusal("wrong-phase", f"{match.lineup.names[match.first]} went first.")
            work.set(first=who, attacker=who)
            work.say("turn", f"{name} goes first", seat=command.player)
        elif isinstance(command, Pay):
            if match.attacker is not None:
                raise Refusal("wrong-phase", "Tokens are paid only at the market, between rounds.")
            if not match.scores[who]:
                work.say("pay", f"{name} has no token to pay", seat=command.player)
                return
            work.set(scores=changed(match.scores, who, -1))
            text = f"{name} pays a token, and has {work.match.scores[who]}"
            work.say("pay", text, seat=command.player)
        elif isinstance(command, Steal):
            self._claim(work, STEAL, who)
        else:
            self._claim(work, ATTACKER if who == match.attacker else DEFENDER, who)

    def _claim(self, work: Work, claim: str, who: int) -> None:
        match = work.match
        names, attacker = match.lineup.names, match.attacker
        if attacker is None:
            raise Refusal("wrong-phase", "Nobody fights at the market. Begin the next round first.")
        combat = match.combat or Combat(match.scores)
        if claim in combat.claims:
            raise Refusal("wrong-phase", "This combat has that already. End the turn first.")
        if claim != ATTACKER:
            if who == attacker:
                raise Refusal("bad-command", f"{names[who]} is the attacker.")
            if combat.defender is not None and combat.defender != who:
                message = f"{names[combat.defender]} is this combat's defender. End the turn first."
                raise Refusal("wrong-phase", message)
            combat = combat._replace(defender=who)
        combat = combat._replace(claims=(*combat.claims, claim))
        work.set(combat=combat, scores=self._settled(combat, attacker))
        seats = match.lineup.seats
        if claim == STEAL:
            bare = ", who has no token" * (not combat.before[who])
            work.say("steal", f"{names[attacker]} beats {names[who]}{bare}", seat=seats[attacker])
        else:
            bare = ", but the centre is empty" * (not self._in_centre(match.scores))
            work.say("cheer", f"The crowd cheers {names[who]}{bare}", seat=seats[who])

    def _settled(self, combat: Combat, attacker: int) -> tuple[int, ...]:
        tokens, defender = combat.before, combat.defender
        claims = set(combat.claims) - set(combat.counted)
        if STEAL in claims and defender is not None and tokens[defender]:
            tokens = changed(changed(tokens, defender, -1), attacker, 1)
        for claim, who in ((ATTACKER, attacker), (DEFENDER, defender)):
            if claim in claims and who is not None and self._in_centre(tokens):
                tokens = changed(tokens, who, 1)
        return tokens

    def _in_centre(self, tokens: tuple[int, ...]) -> int:
        return max(self.each * len(tokens) + self.centre - sum(tokens), 0)

    def _next(self, work: Work) -> None:
        match = work.match
        work.set(combat=None)
        if match.attacker is None:
            following = match.first
            work.set(round=match.round + 1)
        else:
            following = (match.attacker + 1) % len(match.scores)
        if self._is_decided(match):
            work.set(over=True, round=match.round)
        elif match.attacker is not None and following == match.first:
            # The count rises before the market, so nobody pays for cards that time will take away.
            work.set(attacker=None, rounds_played=match.rounds_played + 1)
            work.say("market", f"Round {match.round} is over")
        else:
            assert following is not None
            work.set(attacker=following)
            if following in match.withdrawn:
                self._next(work)
                return
            text = f"{match.lineup.names[following]}'s turn"
            work.say("turn", text, seat=match.lineup.seats[following])

    def _is_decided(self, match: Match) -> bool:
        """Whether the match ends with this combat or market."""
        attacker, options = match.attacker, match.lineup.options
        ends_round = attacker is None or (attacker + 1) % len(match.scores) == match.first
        out_of_rounds = ends_round and match.round == options["rounds"]
        return out_of_rounds or max(match.scores) >= options["target"]

    def correct(self, work: Work, before: Match) -> None:
        match = work.match
        if match.attacker != before.attacker:
            work.set(combat=None)
        elif match.combat and match.scores != before.scores:
            work.set(combat=match.combat._replace(before=match.scores, counted=match.combat.claims))
        if before.over and not self._is_decided(match):
            work.set(over=False)
            if match.attacker == before.attacker:
                self._next(work)
        elif match.attacker in match.withdrawn and not match.over:
            self._next(work)

    def last_round(self, match: Match) -> int:
        return match.lineup.options["rounds"]

    def shown(self, match: Match) -> Json:
        return {"centre": self._in_centre(match.scores)}

    def heading(self, match: Match) -> str:
        rounds = f"Round {match.round} of {self.last_round(match)}"
        target, centre = match.lineup.options["target"], self._in_centre(match.scores)
        return f"{rounds}. First to {target}. The centre has {centre}"

    def corrections(self, state: Match) -> list[Choice]:
        seats = zip(state.lineup.seats, state.lineup.names, strict=True)
        turns = [Choice(name, {"do": "adjust", "attacker": seat}) for seat, name in seats]
        turn = Choice("Set the turn", partial(Prompt, None, "Whose turn is it?", turns))
        return [*super().corrections(state), *[turn] * (state.first is not None)]

    def prompt(self, match: Match) -> Prompt:
        everyone = match.still_in
        if match.first is None:
            choices = each_player(match, "{}", "first", everyone)
            order = "Play passes from A to B, and so on"
            return Prompt(None, "Who goes first?", choices, order, anyone=True)
        if match.attacker is None:
            choices = each_player(match, "{} pays 1", "pay", everyone)
            choices.append(Choice("Next round", NEXT, "ok"))
            return Prompt(None, "The market: who pays a token?", choices, anyone=True)
        # The text changes with the choices, so that a phone guards against a double tap.
        claims = match.combat.claims if match.combat else ()
        entered = ", ".join(words for claim, words in _ENTERED.items() if claim in claims)
        text = f"{match.lineup.names[match.attacker]} attacks{': ' * bool(entered)}{entered}"
        detail = "Enter it all: this turn ends the match" if self._is_decided(match) else ""
        return Prompt(None, text, _combat_choices(match, match.attacker), detail, anyone=True)


def _combat_choices(match: Match, attacker: int) -> list[Choice]:
    combat, choices = match.combat or Combat(match.scores), []
    others = (who for who in match.still_in if who != attacker)
    defenders = [who for who in others if combat.defender in (None, who)]
    if STEAL not in combat.claims:
        choices += each_player(match, "Beats {}", "steal", defenders)
    if DEFENDER not in combat.claims and defenders:
        cheers = each_player(match, "{}", "cheer", defenders)
        ask = partial(Prompt, None, "Who defended?", cheers)
        choices.append(Choice("Defender 10+", ask if len(cheers) > 1 else cheers[0].then, "move"))
    if ATTACKER not in combat.claims:
        cheer = {"do": "cheer", "player": match.lineup.seats[attacker]}
        choices.append(Choice("Attacker 10+", cheer, "attack"))
    return [*choices, Choice("End the turn", NEXT, "ok")]
