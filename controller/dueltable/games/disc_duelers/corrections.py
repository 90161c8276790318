"""Putting a match right from a panel."""

from functools import partial

from dueltable.games.common.number_picker import number_picker
from dueltable.games.disc_duelers.cards import MAX_LIFE
from dueltable.games.disc_duelers.commands import MAX_SCORE
from dueltable.games.disc_duelers.effect_prompts import effect_choices
from dueltable.games.disc_duelers.flick_entry import flick_entry
from dueltable.games.disc_duelers.modes.racing import race_length
from dueltable.games.disc_duelers.pickers import numbered, pick_disc
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.turns import open_question
from dueltable.games.protocol import Choice, Prompt


def corrections(match: Match) -> list[Choice]:
    if match.phase == "draft":
        return []
    choices = [Choice("Adjust life or score", partial(_adjust, match))]
    if open_question(match):
        return choices
    if match.turn.actor is not None:
        choices.append(Choice("Enter a flick", partial(flick_entry, match, None)))
    if match.phase == "play" and match.on_table():
        choices.append(Choice("A disc is stuck", partial(_stuck, match)))
    return choices + [choice._replace(key="move") for choice in effect_choices(match)]


def _stuck(match: Match) -> Prompt:
    among = match.on_table()
    return pick_disc(
        match, "Which disc is stuck?", among, lambda disc: {"do": "stuck", "disc": disc}
    )


def _adjust(match: Match) -> Prompt:
    every_disc = range(len(match.discs))
    prompt = pick_disc(
        match, "Adjust which disc?", every_disc, lambda disc: partial(_new_life, match, disc)
    )
    other = Choice("A score", partial(_whose_score, match))
    if "gates" in match.lineup.mode.flick_keys:
        ask = partial(pick_disc, match, "Whose gates?", every_disc)
        other = Choice("Gates passed", partial(ask, lambda disc: partial(_new_gates, match, disc)))
    choices = [*prompt.choices, *numbered([other], len(prompt.choices) + 1)]
    return Prompt(None, prompt.text, choices, prompt.detail)


def _new_gates(match: Match, disc: str) -> Prompt:
    now = match.discs[match.lineup.slot_by_id[disc]].gates
    choices = [
        Choice(f"{gates} gates", {"do": "adjust", "disc": disc, "gates": gates})
        for gates in range(max(now - 3, 0), min(now + 2, race_length(match)) + 1)
    ]
    return Prompt(None, f"How many gates has {disc} passed?", choices, f"It has passed {now}")


def _new_life(match: Match, disc: str) -> Prompt:
    slot = match.lineup.slot_by_id[disc]
    now = match.discs[slot].life
    highest = min(max(match.full_life(slot), now), MAX_LIFE)
    choices = [
        Choice(f"{life} life", {"do": "adjust", "disc": disc, "life": life}, life)
        for life in range(1, highest + 1)
    ]
    choices.append(
        Choice("0: defeated", {"do": "adjust", "disc": disc, "life": 0}, max(highest + 1, 6))
    )
    return Prompt(None, f"How much life has {disc}?", choices, f"It has {now} now")


def _whose_score(match: Match) -> Prompt:
    choices = [_new_score(match, side) for side in range(max(match.sides) + 1)]
    return Prompt(None, "Adjust whose score?", choices)


def _new_score(match: Match, side: int) -> Choice:
    name, player = match.side_name(side), match.members(side)[0]
    seat, now = match.lineup.players[player].seat, match.scores[player]
    limits = -MAX_SCORE, MAX_SCORE
    return Choice(name, number_picker(lambda n: f"{name}'s score: {n}", seat, "score", now, limits))
