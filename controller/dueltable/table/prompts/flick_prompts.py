"""The prompts of a table that listens: the turn in progress, and the referee's questions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from dueltable.games.flicking import NOUNS, ActiveTurn, FlickGame, Target, declarations
from dueltable.games.protocol import Choice, Prompt
from dueltable.games.setup import SEATS
from dueltable.messages.wire import Json
from dueltable.table.context import Context
from dueltable.table.flick_machine import Question
from dueltable.table.pages import PAGE

JUST_FLICK = "Or just flick it"
_NEXT_PLAYERS = Choice("It was the next player's", {"do": "next-player"})
_NOT_A_FLICK = Choice("Not a flick", {"do": "dismiss"})


def turn_prompt(
    game: FlickGame[Any], game_state: object, turn: ActiveTurn, faint: bool, *, moves: bool = False
) -> Prompt:
    """`faint`: something was heard that may or may not have been the flick.

    `moves`: an undeclared flick counts as one.
    """
    choices = declarations(turn.actions, turn.declared)
    if turn.declared:
        verb = "shoot" if turn.declared == "ranged" else turn.declared
        text, detail = f"{turn.player}: {verb} with {turn.actor}", "Flick when ready"
        choices.append(Choice("Flicked", {"do": "settle"}, "ok"))
    else:
        text, detail = f"{turn.player}: flick {turn.actor}", "Declare first to be asked less"
        if moves:
            either = turn.actions["move"] and turn.actions["attack"]
            detail = "Press ATTACK first, or it is a move" if either else ""
        choices.append(Choice("End turn", {"do": "end-turn"}, "ok"))
    choices.append(Choice("Enter a flick", partial(game.flick_entry, game_state, turn.declared)))
    choices += game.happenings(game_state)
    detail = game.instructions(game_state) or detail
    if faint:
        detail = "Something was heard. If that was a flick, press OK"
    return Prompt(turn.seat, text, choices, detail)


def just_flick_prompt(between_turns: Prompt, declared: str | None, *, handled: bool) -> Prompt:
    """The camera will see which disc acts, so a flick may be declared before any is chosen."""
    hint = "Then press its number" if handled else JUST_FLICK
    hint = f"{NOUNS[declared].capitalize()} declared: flick any ready disc" if declared else hint
    return replace(
        between_turns,
        choices=[*between_turns.choices, *declarations({"move": 1, "attack": 1})],
        detail=". ".join(filter(None, (between_turns.detail, hint))),
    )


def question_prompt(
    ctx: Context, game: FlickGame[Any], turn: ActiveTurn, question: Question
) -> Prompt:
    pending = ctx.state.flicks.pending
    declared = pending[0].kind or turn.declared
    declared = declared if declared and turn.actions.get(declared) else None
    detail = question.reason[0].upper() + question.reason[1:]
    if len(pending) > 1:
        detail += f" ({len(pending) - 1} more to ask)"
    pages = _Pages(game, ctx.current()[1].game_state, turn, declared)
    choices = pages.likeliest(question.flicks, question.ranked_pages)
    noun = NOUNS.get(declared or "", "flick")
    if pending[0].after_ok:
        own = Choice(
            f"It was {turn.actor}'s", partial(Prompt, turn.seat, "What did it do?", choices)
        )
        text = f"A flick came after OK. Had {turn.actor}'s turn ended?"
        return Prompt(turn.seat, text, [_NEXT_PLAYERS, own], detail, kind="ruling", anyone=True)
    return Prompt(
        turn.seat,
        f"What did {turn.actor}'s {'earlier ' * (len(pending) > 1)}{noun} do?",
        choices,
        detail,
        kind="ruling",
        anyone=True,
    )


@dataclass(frozen=True)
class _Pages:
    """The five likeliest answers; behind them, the rest by who was hit; and last, entry by hand."""

    game: FlickGame[Any]
    game_state: object
    turn: ActiveTurn
    declared: str | None

    def likeliest(self, flicks: Sequence[Json | None], pages: int) -> list[Choice]:
        """An answer about a rival's disc sits on that disc's number, unless a likelier one does."""
        free, choices = set(range(1, PAGE + 1)), []
        for flick in flicks[:PAGE]:
            number = next((rival.number for rival in self._rivals_hit(flick)), None)
            choices.append(self._answer(flick)._replace(key=number if number in free else None))
            free.discard(number or 0)
        rest = [flick for flick in flicks[PAGE:] if flick]
        more = partial(self._next_likeliest if pages > 1 and rest else self._who_was_hit, rest)
        return [*choices, Choice("Something else", more, PAGE + 1)]

    def _next_likeliest(self, flicks: Sequence[Json]) -> Prompt:
        choices = [*self.likeliest(flicks, 1), _NOT_A_FLICK._replace(key="ok")]
        return Prompt(self.turn.seat, "Was it one of these?", choices)

    def _who_was_hit(self, flicks: Sequence[Json]) -> Prompt:
        rivals = [target for target in self.turn.targets if not target.friendly]
        seats = sorted({rival.seat for rival in rivals})
        if len(seats) == 1:
            groups = [(rival.disc, rival.number, rival.disc) for rival in rivals]
        else:
            groups = [(f"Seat {seat}", SEATS.index(seat) + 1, seat) for seat in seats]
        choices = []
        for label, number, name in groups:
            hit = [f for f in flicks if any(name in (r.disc, r.seat) for r in self._rivals_hit(f))]
            victim = name if len(seats) == 1 else None
            choices.append(Choice(label, partial(self._ranked, hit, victim), number))
        others = [flick for flick in flicks if not self._rivals_hit(flick)]
        last = max(PAGE, *(number for _, number, _ in groups), 0) + 1
        choices += [
            Choice(
                "No rival", partial(self._ranked, others, None), last if len(seats) == 1 else None
            ),
            _NOT_A_FLICK._replace(key="ok"),
        ]
        return Prompt(self.turn.seat, "Who was hit?", choices, "If several were, choose any one")

    def _ranked(self, flicks: Sequence[Json], victim: str | None) -> Prompt:
        by_hand = partial(self.game.flick_entry, self.game_state, None, victim)
        if victim and not flicks:
            return by_hand()
        choices = [
            *map(self._answer, flicks[: 2 * PAGE + 1]),
            Choice("Enter it by hand", by_hand, "ok"),
        ]
        if not victim:
            choices.insert(min(len(flicks), PAGE - 1), _NEXT_PLAYERS)
        return Prompt(self.turn.seat, "What happened?", choices)

    def _answer(self, flick: Json | None) -> Choice:
        if flick is None:
            return _NOT_A_FLICK
        effect = self.game.describe(self.game_state, flick)
        if flick["kind"] != self.declared:
            effect = f"{NOUNS[flick['kind']]}: {effect}"
        return Choice(effect[0].upper() + effect[1:], flick)

    def _rivals_hit(self, flick: Json | None) -> list[Target]:
        rivals = {target.disc: target for target in self.turn.targets if not target.friendly}
        return [rivals[disc] for _, disc in (flick["contacts"] if flick else ()) if disc in rivals]


def chooses_a_disc(prompt: Prompt) -> bool:
    """Any other prompt between turns is the rules' own question, which comes first."""
    return any(isinstance(c.then, dict) and c.then["do"] == "activate" for c in prompt.choices)


def whose_flick_prompt(between_turns: Prompt) -> Prompt:
    """A flick is waiting, but no disc is acting."""
    return replace(
        between_turns,
        text="Another flick was heard. Which disc made it?",
        choices=[
            *(choice for choice in between_turns.choices if choice.key != "ok"),
            _NOT_A_FLICK._replace(key="ok"),
        ],
        detail=between_turns.text,
        kind="ruling",
        anyone=True,
    )
