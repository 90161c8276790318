"""Giving the command `effect` from a panel: what happens, and then to which disc."""

from collections.abc import Callable, Sequence
from functools import partial

from dueltable.games.disc_duelers.cards import PASSIVE
from dueltable.games.disc_duelers.pickers import Picker, seat_in_turn
from dueltable.games.disc_duelers.powers import NO_POWER
from dueltable.games.disc_duelers.state import Match
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json

_AMOUNTS = range(1, 7)


def effect_choices(match: Match) -> list[Choice]:
    if match.phase != "play" or not _able(match):
        return []
    return [Choice("Apply an effect", partial(_which_effect, match))]


def for_text_cards(match: Match) -> list[Choice]:
    """The same, while a card that only the players can apply is in play."""
    if (actor := match.turn.actor) is None:
        # Using the item may have taken the turn's last action.
        wanted = any(said.startswith("By hand") for said in match.instructions_in_words)
    else:
        card, items = match.card(actor), match.lineup.items
        passive = [held for held in match.discs[actor].items if items[held].action == PASSIVE]
        in_effect = (items[item] for item in (*passive, *match.turn.boosts))
        wanted = any(item.wording and item.power is NO_POWER for item in in_effect)
        wanted |= card.is_text_only
    return effect_choices(match) if wanted else []


def _able(match: Match) -> list[int]:
    return [slot for slot in match.on_table() if match.discs[slot].life]


def _which_effect(match: Match) -> Prompt:
    able, seat = _able(match), seat_in_turn(match)

    def page(text: str, choices: Sequence[Choice]) -> Callable[[], Prompt]:
        return partial(Prompt, seat, text, choices)

    def on_a_disc(label: str, effect: str, among: Sequence[int] = able) -> list[Choice]:
        def then(disc: str) -> Json | Callable[[], Prompt]:
            def command(n: int) -> Json:
                return {"do": "effect", "disc": disc, "effect": effect.replace("{n}", str(n))}

            amounts = [Choice(str(n), command(n)) for n in _AMOUNTS]
            return page(f"{label}: how much?", amounts) if "{n}" in effect else command(1)

        picker = Picker(match, f"{label}: which disc?", among, then)
        return [Choice(label, partial(_which_disc, picker))] if among else []

    holders = [slot for slot in able if match.discs[slot].items]
    turns = [
        *on_a_disc("An extra turn", "extra-turn"),
        *on_a_disc("A lost turn", "skip-self"),
        *on_a_disc("Readying", "ready"),
    ]
    rarer = [
        *on_a_disc("Deals damage to a rival", "hurt {n}"),
        *on_a_disc("Draws an item", "draw", able if match.lineup.items else ()),
        *on_a_disc("Gives an item", "give", holders),
        *on_a_disc("Takes a rival's item", "steal", able if holders else ()),
        *on_a_disc("Discards an item", "drop", holders),
    ]
    for trap, effect in match.lineup.options.traps.items():
        rarer += on_a_disc(f"Trap: {trap}", effect)
    choices = [
        *on_a_disc("Damage", "hurt-self {n}"),
        *on_a_disc("Healing", "heal {n}"),
        *on_a_disc("Another move", "gain-moves 1"),
        *on_a_disc("Another attack", "gain-attacks 1"),
        Choice("Turns and readying", page("Which effect?", turns)),
        Choice("Other effects", page("What does a disc do?", rarer)),
    ]
    return Prompt(seat, "Which effect?", choices, "Defeats, healing and points follow from it")


def _which_disc(picker: Picker) -> Prompt:
    """OK is the disc that is acting, or that has just acted."""
    match, prompt = picker.match, picker.prompt()
    slot = match.course.last_actor if match.turn.actor is None else match.turn.actor
    if slot not in picker.among:
        return prompt
    usual = Choice(match.label(slot), picker.then(match.id_of(slot)), "ok")
    return Prompt(prompt.seat, prompt.text, [*prompt.choices, usual], prompt.detail)
