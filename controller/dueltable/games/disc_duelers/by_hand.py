"""The command `effect`, for what a card says and the table does not apply by itself."""

from dueltable.errors import Refusal
from dueltable.games.disc_duelers.commands import ApplyEffect
from dueltable.games.disc_duelers.lookup import find_disc, on_table
from dueltable.games.disc_duelers.power_parser import read_effects
from dueltable.games.disc_duelers.powers import effects_in_words
from dueltable.games.disc_duelers.state import Task
from dueltable.games.disc_duelers.working_match import WorkingMatch

# A turn ends by itself with its last flick, often before anyone has said that it earned more.
_OUT_OF_TURN = {"gain-moves": "move-now", "gain-attacks": "attack-now", "extra-turn": "turn-now"}
_FLICKS = frozenset(_OUT_OF_TURN.values())
_ON_ITEMS = frozenset({"draw", "steal", "give", "drop"})


def apply_effect(match: WorkingMatch, command: ApplyEffect) -> None:
    slot = find_disc(match, command.disc)
    try:
        effects = read_effects(command.effect)
    except ValueError as error:
        raise Refusal("bad-command", f"effect: {error}") from None
    if match.discs[slot].status in ("waiting", "finished"):
        on_table(match, command.disc)
    in_its_turn = match.turn.actor == slot and not match.turn.bonus
    for written, amount in effects:
        word = written if in_its_turn else _OUT_OF_TURN.get(written, written)
        if word in _FLICKS:
            on_table(match, command.disc)
        if word in _ON_ITEMS and not match.lineup.items:
            raise Refusal("no-items", f'"{word}" needs items, and they are off in this match.')
        match.new_tasks.append(Task(word, slot, amount))
    text = f"By hand, for {match.label(slot)}: {effects_in_words(effects)}"
    match.say("effect", text, disc=command.disc)
