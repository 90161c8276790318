"""What one flick does."""

from dueltable.errors import Refusal
from dueltable.games.disc_duelers.commands import Flick
from dueltable.games.disc_duelers.contacts import Contacts, contacts_of
from dueltable.games.disc_duelers.damage import Toll, harm_in_words, toll_of
from dueltable.games.disc_duelers.items import open_crates
from dueltable.games.disc_duelers.naming import acting_disc, affordable_kind
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.state import Match
from dueltable.messages.wire import Json

_VERBS = {"move": "moves", "attack": "attacks", "ranged": "shoots"}
_OF_ONE_MODE = {"goal": "Soccer", "side": "Volleyball", "foul": "Volleyball", "gates": "a race"}
_NO_TOLL = Toll({}, None)


def flick(play: Play, command: Flick) -> None:
    contacts, toll, effect = _weigh(play, command)
    actor, kind, disc = contacts.actor, contacts.kind, play.id_of(contacts.actor)
    _pay(play, contacts)
    text = f"{disc} {_VERBS[kind]}"
    play.say("flick", f"{text}: {effect}" if effect else text, disc=disc, action=kind)
    if contacts.fallen:
        play.mark_fallen(contacts.fallen, contacts.spared)
    if toll.damage:
        play.hurt(toll.damage, toll.by)
    if command.toppled:
        play.instruct("Take the toppled terrain off the table")
    if contacts.crates or contacts.crates_fell:
        open_crates(play, list(contacts.crates.values()), contacts.crates_fell)
    if toll.victim is not None:
        play.trigger(actor, "hit", toll.victim)
    play.lineup.mode.after_flick(play, command, contacts)


def describe_flick(match: Match, command: Json) -> str:
    return _weigh(match, Flick.model_validate(command))[2] or "no damage"


def _weigh(match: Match, command: Flick) -> tuple[Contacts, Toll, str]:
    mode = match.lineup.mode
    if of_one_mode := command.goal or command.side or command.foul or command.gates:
        for key, where in _OF_ONE_MODE.items():
            if getattr(command, key) and key not in mode.flick_keys:
                raise Refusal("bad-command", f'flick: "{key}" belongs to {where}.')
    actor, kind = acting_disc(match), affordable_kind(match, command.kind)
    if not (of_one_mode or command.contacts or command.fell or command.stuck or command.toppled):
        # About half of all flicks touch nothing.
        return Contacts(actor, kind), _NO_TOLL, ""
    contacts = contacts_of(match, actor, kind, command)
    toll = toll_of(match, contacts)
    phrases = harm_in_words(match, contacts, toll)
    for slot in contacts.crates.values():
        phrases.append(f"{match.id_of(slot)} opens a crate")
    if contacts.crates_fell:
        phrases.append("a crate falls")
    phrases += mode.flick_in_words(match, command, contacts)
    if not phrases and contacts.shot_spent and match.power(contacts.actor).has("chain"):
        phrases.append("the shot ends")
    return contacts, toll, ", ".join(phrases)


def _pay(play: Play, contacts: Contacts) -> None:
    turn, kind = play.turn, contacts.kind
    chained = kind == "ranged" and turn.shots > 0
    shots = 0
    if kind == "ranged" and not contacts.shot_spent:
        shots = max((turn.shots or play.power(contacts.actor).has("chain")) - 1, 0)
    moves, attacks = turn.moves - (kind == "move"), turn.attacks - (kind != "move" and not chained)
    play.turn = turn.left_with(moves, attacks, shots, None)
