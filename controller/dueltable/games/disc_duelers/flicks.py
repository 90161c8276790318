"""What one flick does."""

from dueltable.errors import Refusal
from dueltable.games.disc_duelers.commands import Flick
from dueltable.games.disc_duelers.contacts import Contacts, contacts_of
from dueltable.games.disc_duelers.damage import FlickDamage, damage_of, describe_damage
from dueltable.games.disc_duelers.items import open_crates
from dueltable.games.disc_duelers.lookup import acting_disc, affordable_kind
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.power_parser import read_effects
from dueltable.games.disc_duelers.state import Match, Task
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.messages.wire import Json

_VERBS = {"move": "moves", "attack": "attacks", "ranged": "shoots"}
_OF_ONE_MODE = {"goal": "Soccer", "side": "Volleyball", "foul": "Volleyball", "gates": "a race"}


def flick(match: WorkingMatch, command: Flick) -> None:
    contacts, dealt, effect = _evaluate(match, command)
    actor, kind, disc = contacts.actor, contacts.kind, match.id_of(contacts.actor)
    if not command.extra:
        _pay(match, contacts)
    text = f"{match.label(actor)} {_VERBS[kind]}"
    match.say("flick", f"{text}: {effect}" if effect else text, disc=disc, action=kind)
    match.mark_fallen(contacts.fallen, contacts.spared)
    match.hurt(dealt.damage, dealt.by)
    if command.toppled:
        match.instruct("Take the toppled terrain off the table")
    if contacts.crates or contacts.crates_fell:
        open_crates(match, list(contacts.crates.values()), contacts.crates_fell)
    for slot, trap in contacts.traps:
        if match.discs[slot].life:
            effects = read_effects(match.lineup.options.traps[trap])
            match.new_tasks += [Task(word, slot, amount) for word, amount in effects]
    if dealt.victim is not None:
        limits = "", "ranged-" if kind == "ranged" else "melee-"
        for limit in limits:
            match.trigger(actor, f"{limit}hit", dealt.victim)
        for limit in limits:
            match.trigger(dealt.victim, f"{limit}struck", actor)
    mode_of(match).after_flick(match, command, contacts)


def describe_flick(match: Match, command: Json) -> str:
    return _evaluate(match, Flick.model_validate(command))[2] or "no damage"


def _evaluate(match: Match, command: Flick) -> tuple[Contacts, FlickDamage, str]:
    mode = mode_of(match)
    for key, where in _OF_ONE_MODE.items():
        if getattr(command, key) and key not in mode.flick_keys:
            raise Refusal("bad-command", f'flick: "{key}" belongs to {where}.')
    actor = acting_disc(match)
    kind = command.kind if command.extra and command.kind else affordable_kind(match, command.kind)
    contacts = contacts_of(match, actor, kind, command)
    dealt = damage_of(match, contacts)
    phrases = describe_damage(match, contacts, dealt)
    phrases += [f"{match.label(slot)} sets off {trap}" for slot, trap in contacts.traps]
    for slot in contacts.crates.values():
        phrases.append(f"{match.label(slot)} opens a crate")
    if contacts.crates_fell:
        phrases.append("a crate falls")
    phrases += mode.describe_flick(match, command, contacts)
    if not phrases and contacts.shot_spent and match.power(contacts.actor).has("chain"):
        phrases.append("the shot ends")
    return contacts, dealt, ", ".join(phrases)


def _pay(match: WorkingMatch, contacts: Contacts) -> None:
    turn, kind = match.turn, contacts.kind
    chained = kind == "ranged" and turn.shots > 0
    shots = 0
    if kind == "ranged" and not contacts.shot_spent:
        shots = max((turn.shots or match.power(contacts.actor).has("chain")) - 1, 0)
    moves, attacks = turn.moves - (kind == "move"), turn.attacks - (kind != "move" and not chained)
    match.turn = turn._replace(moves=moves, attacks=attacks, shots=shots, declared=None)
