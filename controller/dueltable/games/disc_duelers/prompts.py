"""What the players may do next. During a turn that is the tally, which needs no sensors."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dueltable.games.disc_duelers.draft_prompts import draft_prompts
from dueltable.games.disc_duelers.flick_choices import (
    activations,
    flick_choices,
    late_choices,
    likeliest_kind,
)
from dueltable.games.disc_duelers.flick_entry import Entry
from dueltable.games.disc_duelers.items import REAL_ITEM
from dueltable.games.disc_duelers.lookup import acting_disc
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.pickers import (
    Picker,
    any_disc_choices,
    by_alphabet,
    is_plain,
    numbered,
)
from dueltable.games.disc_duelers.powers import TRAITS
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.tasks import Question, slots_of
from dueltable.games.disc_duelers.turns import open_question
from dueltable.games.flicking import declarations
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json

_WHICH = "Which disc takes 1?"
_AFTER_A_FALL = "Put a fallen disc back after the turn, within 6 in"
_IMMUNITIES = frozenset(trait for trait in TRAITS if trait.startswith("immune"))
_WHEN_ACTING, _WHEN_STRUCK = _IMMUNITIES | {"ram"}, _IMMUNITIES | {"retaliate"}
_WHEN_STRIKING = frozenset(trait for trait in TRAITS if trait.endswith("bonus")) | {"ram"}
_BONUS = {"pass": "takes the pass", "intercept": "intercepts", "power": "makes a bonus move"}


def prompts(match: Match) -> list[Prompt]:
    if match.phase == "over":
        return []
    if match.draft:
        return draft_prompts(match, match.draft)
    if question := open_question(match):
        real_item = match.agenda[0].kind == REAL_ITEM
        return [_which_item(match, question) if real_item else _ask(match, question, ())]
    if match.phase == "setup":
        return [_setup_round(match)]
    if match.turn.actor is None:
        return _choose_a_disc(match)
    return [_tally(match, match.turn.actor), *_own_panel_tallies(match, match.turn.actor)]


def instructions(match: Match) -> str:
    turn, said = match.turn, match.instructions_in_words
    if turn.actor is not None and turn.bonus:
        said.append(f"{match.id_of(turn.actor)} {_BONUS[turn.bonus]}. OK ends the bonus")
    if turn.shots:
        said.append(f"The red disc may be flicked {turn.shots} more time{'s' * (turn.shots > 1)}")
    elif turn.declared == "ranged":
        said.append(_red_disc(match))
    return ". ".join(said)


def _red_disc(match: Match) -> str:
    return f"To shoot, flick the red disc from within 1 in of {match.id_of(acting_disc(match))}"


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


def _ask(match: Match, question: Question, picked: tuple[str, ...]) -> Prompt:
    def then(option: str) -> Json | Callable[[], Prompt]:
        if question.most == 1:
            return {"do": "answer", "choice": option}
        if len(picked) + 1 == question.most:
            return {"do": "answer", "choice": [*picked, option]}
        return partial(_ask, match, question, (*picked, option))

    left = [option for option in question.options if option not in picked]
    if question.of_discs:
        picker = Picker(match, question.text, slots_of(match, left), then, question.details)
        choices = picker.briefly()
    else:
        options, details = question.options, question.details
        choices = [Choice(options[o], then(o), None, details.get(o, "")) for o in left]
    if picked and len(picked) >= question.least:
        choices.append(Choice("That is all", {"do": "answer", "choice": list(picked)}, "ok"))
    elif question.default_label and not picked:
        default = {"do": "answer", "choice": list(question.default or ())}
        choices.append(Choice(question.default_label, default, "ok"))
    if question.allows_late_reports and not picked:
        keys = (choice.key for choice in choices if isinstance(choice.key, int))
        choices += numbered(late_choices(match), max(keys) + 1)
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


def _tally(match: Match, actor: int) -> Prompt:
    player, usual = match.lineup.players[match.turn.player], flick_choices(match)
    if match.lineup.items or match.lineup.mode.flick_keys:
        entry = Entry(match, likeliest_kind(match, "attack"), guessed=True)
        usual.append(Choice("Enter a flick", entry.prompt))
    choices = any_disc_choices(match, _WHICH, partial(_deal_one, match, actor), usual)
    choices += [*declarations(match.actions), Choice("End turn", {"do": "end-turn"}, "ok")]
    if match.lineup.mode.flick_keys:
        detail = "Tell the table only of a flick that did something"
    elif len(match.lineup.players) > 2:
        whose = "team" if match.lineup.mode.in_teams else "player"
        detail = f"For each damage, press the {whose} and then the disc"
    elif is_plain(match):
        detail = "Press a disc once for each damage that it takes"
    else:
        detail = "Press the disc that was hit"
    if match.actions.get("ranged"):
        detail += f". {_red_disc(match)}"
    elif not (match.lineup.mode.flick_keys or match.lineup.mode.in_teams):
        detail += f". {_AFTER_A_FALL}"
    text = f"{player.name}: flick {match.label(actor)}"
    return Prompt(player.seat, text, choices, instructions(match) or detail)


def _deal_one(match: Match, actor: int, disc: str) -> Json | Callable[[], Prompt]:
    """Where a power could change the damage, the table needs the whole flick to work it out."""
    if not _powers_matter(match, actor, match.lineup.slot_by_id[disc]):
        return {"do": "tally", "disc": disc}
    return lambda: Entry(match, likeliest_kind(match, "attack"), guessed=True).press(disc)()


def _powers_matter(match: Match, actor: int, slot: int) -> bool:
    own = match.power(actor)
    if slot == actor:
        return not _WHEN_ACTING.isdisjoint(own.traits)
    if not _WHEN_STRUCK.isdisjoint(match.power(slot).traits):
        return True
    strikes = not _WHEN_STRIKING.isdisjoint(own.traits) or any(
        a.when == "hit" for a in own.abilities
    )
    return strikes and match.side(slot) != match.side(actor)


def _own_panel_tallies(match: Match, actor: int) -> list[Prompt]:
    asides, on_table, teammates = [], match.on_table(), mode_of(match).may_cut_in(match)
    for index, player in enumerate(match.lineup.players):
        slots = player.slots if index != match.turn.player else ()
        own = [s for s in slots if s in on_table and not _powers_matter(match, actor, s)]
        side = match.sides[index]
        picker = Picker(match, _WHICH, own, lambda disc: {"do": "tally", "disc": disc})
        choices = picker.discs(side) if own else []
        if cutting_in := [match.id_of(slot) for slot in slots if slot in teammates]:
            now = [Choice(f"Flick {d} now", {"do": "activate", "disc": d}) for d in cutting_in]
            choices += numbered(now, len(match.slots_of(side)) + 1)
        if choices:
            asides.append(Prompt(player.seat, _WHICH, choices, aside=True))
    return asides
