"""What the players may do next."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dueltable.games.disc_duelers.draft_prompts import draft_prompts
from dueltable.games.disc_duelers.effect_prompts import for_text_cards
from dueltable.games.disc_duelers.flick_choices import (
    actions,
    activations,
    late_choices,
    red_disc,
)
from dueltable.games.disc_duelers.flick_entry import flick_entry
from dueltable.games.disc_duelers.items import REAL_ITEM
from dueltable.games.disc_duelers.lookup import acting_disc
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.pickers import (
    Picker,
    by_alphabet,
    numbered,
)
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.tasks import Question, slots_of
from dueltable.games.disc_duelers.turns import carry_out, open_question, run_agenda
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.games.flicking import declarations
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json

_BONUS = {"pass": "takes the pass", "intercept": "intercepts", "power": "makes a bonus move"}


def prompts(match: Match) -> list[Prompt]:
    if match.phase == "over":
        return []
    if match.draft:
        return draft_prompts(match, match.draft)
    if question := open_question(match):
        if question.offer:
            return _with_offers(match)
        real_item = match.agenda[0].kind == REAL_ITEM
        return [_which_item(match, question) if real_item else _ask(match, question, (), {})]
    if match.phase == "setup":
        return [_setup_round(match)]
    if match.turn.actor is None:
        return _choose_a_disc(match)
    return [_in_a_turn(match, match.turn.actor)]


def instructions(match: Match) -> str:
    turn, said = match.turn, match.instructions_in_words
    if turn.actor is not None and turn.bonus:
        does = "attacks at once" if turn.bonus == "power" and turn.attacks else _BONUS[turn.bonus]
        said.append(f"{match.id_of(turn.actor)} {does}. OK ends the bonus")
    if turn.shots:
        said.append(f"The red disc may be flicked {turn.shots} more time{'s' * (turn.shots > 1)}")
    elif turn.declared == "ranged":
        said.append(red_disc(match, acting_disc(match)))
    return ". ".join(said)


def _which_item(match: Match, question: Question) -> Prompt:
    """OK only leads to a second question, since it is so often pressed to end a turn."""
    seat = match.lineup.players[question.player].seat
    names = [
        Choice(name, {"do": "answer", "choice": name}, None, question.details[name])
        for name in question.options
    ]
    go_on = [Choice("Go on without it", {"do": "answer", "choice": []})]
    advice = "Keep the card and apply it yourselves, or add it to your card file"
    unlisted = partial(Prompt, seat, "The table knows no such item", go_on, advice, anyone=True)
    prompt = by_alphabet(seat, question.text, names)
    choices = [*prompt.choices, Choice("It is not listed", unlisted, "ok")]
    return replace(prompt, choices=choices, anyone=True)


def _ask(match: Match, question: Question, picked: tuple[str, ...], keys: Json) -> Prompt:
    def answer(choice: str | list[str]) -> Json:
        return {"do": "answer", "choice": choice, **keys}

    def then(option: str) -> Json | Callable[[], Prompt]:
        if question.most == 1:
            return answer(option)
        if len(picked) + 1 == question.most:
            return answer([*picked, option])
        return partial(_ask, match, question, (*picked, option), keys)

    left = [option for option in question.options if option not in picked]
    if question.of_discs:
        picker = Picker(match, question.text, slots_of(match, left), then, question.details)
        choices = picker.briefly()
    else:
        options, details = question.options, question.details
        choices = [Choice(options[o], then(o), None, details.get(o, "")) for o in left]
    if picked and len(picked) >= question.least:
        choices.append(Choice("That is all", answer(list(picked)), "ok"))
    elif question.default_label and not picked:
        default = answer(list(question.default or ()))
        choices.append(Choice(question.default_label, default, "ok"))
    if question.allows_late_reports and not picked:
        taken = (choice.key for choice in choices if isinstance(choice.key, int))
        choices += numbered(late_choices(match), max(taken) + 1)
    detail = f"So far: {', '.join(picked)}" if picked else question.detail
    seat = match.lineup.players[question.player].seat
    return Prompt(seat, question.text, choices, detail, anyone=question.anyone)


def _setup_round(match: Match) -> Prompt:
    first, players = match.turn.player, match.lineup.players
    order = ", ".join(player.name for player in players[first:] + players[:first])
    edge = "your team's edge" if match.lineup.mode.in_teams else "an edge"
    return Prompt(
        players[first].seat,
        f"Setup round: take turns to place a disc at {edge} and flick it twice",
        [Choice("All discs are placed", {"do": "begin"}, "ok")],
        detail=". ".join((*match.instructions_in_words, f"Order: {order}")),
        anyone=True,
    )


def _choose_a_disc(match: Match) -> list[Prompt]:
    mode, players = mode_of(match), match.lineup.players
    ready, side = mode.candidates(match), match.sides[match.turn.player]
    picker = activations(match, "", ready)
    text, others = f"{match.side_name(side)}: choose a disc", late_choices(match)
    if "gates" in mode.flick_keys:
        disc = match.id_of(ready[0])
        text = f"{players[match.turn.player].name}: {disc} is next"
        rest = "It loses the turn, heals fully, and is unhurt until its next"
        others.insert(0, Choice("Repair", {"do": "repair", "disc": disc}, None, rest))
    others += for_text_cards(match)
    choices = picker.discs(side) + numbered(others, len(match.slots_of(side)) + 1)
    if mode.may_pass:
        choices.append(Choice("End my turn", {"do": "end-turn"}, "ok"))
    elif mode.left_paused(match):
        choices.append(Choice("End the team's turn", {"do": "end-turn"}, "ok"))
    shared = Prompt(players[match.turn.player].seat, text, choices, instructions(match))
    teammates = sorted({match.owner(slot) for slot in ready} - {match.turn.player})
    return [shared] + [
        replace(shared, seat=players[mate].seat, choices=own.discs(side), aside=True)
        for mate in teammates
        if (own := picker._replace(among=[slot for slot in ready if match.owner(slot) == mate]))
    ]


def _in_a_turn(match: Match, actor: int) -> Prompt:
    """For a program with no table around it. A table lays out `turn_choices` instead."""
    player = match.lineup.players[match.turn.player]
    choices = [Choice("Enter a flick", partial(flick_entry, match, None)), *actions(match)]
    choices += [*declarations(match.actions), Choice("End turn", {"do": "end-turn"}, "ok")]
    return Prompt(player.seat, f"{player.name}: flick {match.label(actor)}", choices)


def _with_offers(match: Match) -> list[Prompt]:
    """Play goes on as if each question that is only offered had been given its default."""
    offers, working = [], WorkingMatch(match, mode_of(match))
    while (question := open_question(working)) and question.offer:
        seat = match.lineup.players[question.player].seat
        ask = partial(_ask, working.finish()[0], question, (), {"player": seat})
        offers.append(Choice(question.offer, ask, "attack" if question.player else "move"))
        carry_out(working, question.default or ())
        run_agenda(working)
    first, *others = prompts(working.finish()[0])
    return [replace(first, choices=[*first.choices, *offers]), *others]
