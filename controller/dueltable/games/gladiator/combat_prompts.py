"""Whom to attack, which technique to play, and what the dice show."""

from functools import partial

from dueltable.games.gladiator import combat, windows
from dueltable.games.gladiator.cards import signed
from dueltable.games.gladiator.commands import command_for
from dueltable.games.gladiator.state import Activation, Match
from dueltable.games.protocol import Choice, Prompt
from dueltable.games.setup import SEATS
from dueltable.phrases import counted

_LONGEST_NAME_ON_A_KEY = 13


def attack_prompt(match: Match, who: int) -> Prompt:
    choices = [_opponent(match, who, other) for other in match.still_in if other != who]
    detail = "The percentages are your chance to win before any technique"
    return Prompt(SEATS[who], f"{match.name(who)}: attack whom?", choices, detail)


def _opponent(match: Match, who: int, target: int) -> Choice:
    """A seat keeps its number: 1 is always A. Short labels leave room for the last combat."""
    name = match.name(target)
    if len(name) > _LONGEST_NAME_ON_A_KEY:
        name = f"{name[: _LONGEST_NAME_ON_A_KEY - 1].rstrip()}…"
    odds = f"{combat.odds(match, target):.0%}"
    return Choice(f"{name} {odds}", command_for(who, "attack", target=SEATS[target]), target + 1)


def roll_prompt(match: Match, who: int) -> Prompt:
    def second_die(first: int) -> Prompt:
        faces = [
            Choice(f"Rolled {n}", command_for(who, "roll", dice=[first, n]), n) for n in range(1, 7)
        ]
        return Prompt(SEATS[who], f"{match.name(who)}: {first}, and the other die?", faces)

    if match.phase == "start-roll":
        why = "for first turn"
    else:
        why = "to attack" if who == match.fight.attacker else "to defend"
    faces = [Choice(f"Rolled {n}", partial(second_die, n), n) for n in range(1, 7)]
    detail = "Press one die, then the other"
    return Prompt(SEATS[who], f"{match.name(who)}: roll two dice {why}", faces, detail)


def window_prompt(match: Match, who: int) -> Prompt:
    """The ways to pass keep their buttons, so that nobody need look at a hand to use them."""
    pending = match.fight.pending
    techniques = [
        _technique(match, who, name, uses)
        for name, uses in windows.ready_copies(match, who)
        if not windows.bad_timing(match, match.card(name))
    ]
    choices = [
        Choice("Pass this combat", command_for(who, "pass", scope="combat"), 1),
        Choice("Pass until I fight", command_for(who, "pass", scope="until-fight"), 2),
        *techniques,
        Choice("Let it stand" if pending else "Pass", command_for(who, "pass"), "ok"),
    ]
    detail = standing(match)
    if pending:
        top = pending[-1]
        detail = f"{top.card}: {match.card(top.card).says}. {detail}"
        question = f"stop {match.name(top.player)}’s {top.card}?"
        waiting = f"deciding whether to stop {top.card}"
    else:
        question = f"a technique {match.phase.replace('-', ' the ')}?"
        waiting = "deciding on a technique"
    return Prompt(
        SEATS[who],
        f"{match.name(who)}: {question}",
        choices,
        detail,
        secret=bool(match.players[who].hand),
        waiting=waiting,
    )


def standing(match: Match) -> str:
    """The combat in a line."""
    one, other = match.name(match.fight.attacker), match.name(match.fight.defender)
    if match.phase in ("before-roll", "roll"):
        hit, block = signed(combat.bonus(match, "attack")), signed(combat.bonus(match, "defence"))
        return f"{one} ({hit}) attacks {other} ({block})"
    attack, defence = combat.total(match, "attack"), combat.total(match, "defence")
    verdict = "succeeds" if attack > defence else "fails"
    return f"{one}’s {attack} against {other}’s {defence}: the attack {verdict}"


def _technique(match: Match, who: int, name: str, uses: int) -> Choice:
    card, command = match.card(name), command_for(who, "play", card=name, uses=uses)
    has_twin = [held for held, _ in windows.ready_copies(match, who)].count(name) > 1
    label = f"{name} ({uses})" if has_twin else name
    notes = [card.says, counted(uses, "use")]
    if match.phase == "after-roll" and _turns_it(match, Activation(who, name)):
        notes.append("turns the result")
    if card.effect != "redirect":
        return Choice(label, command, detail=" · ".join(notes))
    aims = [
        Choice(match.name(other), command | {"target": SEATS[other]}, other + 1)
        for other in match.still_in
        if other not in (match.fight.attacker, match.fight.defender)
    ]
    if len(aims) == 1:
        notes[0] = f"Turn the attack on {aims[0].label}"
        return Choice(label, aims[0].then, detail=" · ".join(notes))
    whom = partial(Prompt, SEATS[who], f"{name}: who defends instead?", aims, standing(match))
    return Choice(label, whom, detail=" · ".join(notes))


def _turns_it(match: Match, activation: Activation) -> bool:
    then = match.with_fight(played=(*match.fight.played, activation))
    before, after = (combat.total(m, "attack") > combat.total(m, "defence") for m in (match, then))
    return before != after


def rejoin_prompt(match: Match, who: int) -> Prompt:
    until = "this combat" if match.players[who].passing == "combat" else "until your next fight"
    # Not a button that passes, which may be pressed once too often.
    choices = [Choice("Ask me again", command_for(who, "rejoin"), 3)]
    return Prompt(SEATS[who], f"You are passing {until}", choices, optional=True, aside=True)
