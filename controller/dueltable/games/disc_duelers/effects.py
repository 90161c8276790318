"""What each effect in the vocabulary does. In a task, `disc` has the power and `other` was hit."""

from collections.abc import Callable, Sequence

from dueltable.games.disc_duelers.cards import MAX_ACTIONS
from dueltable.games.disc_duelers.duties import (
    Duty,
    Question,
    any_of,
    slots_of,
    unasked,
    which_discs,
)
from dueltable.games.disc_duelers.items import draw_items, give_item, held_item, item_question
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.powers import NO_POWER
from dueltable.games.disc_duelers.state import NOBODY, Match, Task, Turn
from dueltable.phrases import series

Among = Callable[[Match, Task], list[int]]
OnDiscs = Callable[[Play, Task, list[int]], None]


def _others(match: Match, task: Task) -> list[int]:
    return [slot for slot in match.on_table() if slot != task.disc and match.discs[slot].life]


def _allies(match: Match, task: Task) -> list[int]:
    return [slot for slot in _others(match, task) if match.side(slot) == match.side(task.disc)]


def _hurt_allies(match: Match, task: Task) -> list[int]:
    return [s for s in _allies(match, task) if match.discs[s].life < match.full_life(s)]


def _rivals(match: Match, task: Task) -> list[int]:
    return [slot for slot in _others(match, task) if match.side(slot) != match.side(task.disc)]


def _aimed(among: Among, fits: Callable[[Match, int], object] = lambda match, slot: True) -> Among:
    """After a hit, only its victim."""
    return lambda match, task: [
        slot for slot in among(match, task) if task.other in (NOBODY, slot) and fits(match, slot)
    ]


def _on_one(text: str, among: Among, do: OnDiscs, *, in_person: bool = False) -> Duty:
    """`in_person`: the disc with the power must itself be on the table."""

    def ask(match: Match, task: Task) -> Question | None:
        if in_person and match.discs[task.disc].status != "table":
            return None
        asked = f"{match.label(task.disc)}: {text.format(n=task.amount)}"
        return which_discs(match, match.owner(task.disc), asked, among(match, task))

    return Duty(lambda play, task, picked: do(play, task, slots_of(play, picked)), ask)


def _on_those_near(who: str, among: Among, do: OnDiscs) -> Duty:
    def ask(match: Match, task: Task) -> Question | None:
        if match.discs[task.disc].status == "fallen":
            return None
        text = f"Which {who} lie within 6 in of {match.label(task.disc)}?"
        question = which_discs(match, match.owner(task.disc), text, among(match, task))
        return any_of(question, "None")._replace(anyone=True)

    return Duty(lambda play, task, picked: do(play, task, slots_of(play, picked)), ask)


def _tell(play: Play, task: Task, does: str) -> None:
    play.say("power", f"{play.id_of(task.disc)} {does}", disc=play.id_of(task.disc))


def _heal_self(play: Play, task: Task) -> None:
    if play.discs[task.disc].life and (healed := play.heal(task.disc, task.amount)):
        _tell(play, task, f"heals {healed}")


def _heal(play: Play, task: Task, slots: list[int]) -> None:
    for slot in slots:
        _tell(play, task, f"heals {play.id_of(slot)} by {play.heal(slot, task.amount)}")


def _hurt(play: Play, task: Task, slots: list[int]) -> None:
    if slots := [slot for slot in slots if not play.power(slot).has("immune powers")]:
        _tell(play, task, f"deals {task.amount} to {series(map(play.id_of, slots))}")
        play.hurt(dict.fromkeys(slots, task.amount), dict.fromkeys(slots, task.disc))


def _hurt_self(play: Play, task: Task) -> None:
    if play.discs[task.disc].life:
        _tell(play, task, f"takes {task.amount} from its own power")
        play.hurt({task.disc: task.amount})


def _shield(play: Play, task: Task) -> None:
    """Shields do not add up."""
    disc = play.discs[task.disc]
    if disc.life and disc.shield < task.amount:
        play.change(task.disc, shield=task.amount)
        _tell(play, task, f"raises a shield of {task.amount}")


def _gain(play: Play, task: Task) -> None:
    turn, actions = play.turn, task.kind.removeprefix("gain-")
    if turn.actor == task.disc and not turn.bonus:
        left = min(max(getattr(turn, actions) + task.amount, 0), MAX_ACTIONS)
        play.turn = turn._replace(moves=left) if actions == "moves" else turn._replace(attacks=left)
        _tell(play, task, f"gains {task.amount} {actions[:-1]}{'s' * (task.amount != 1)}")


def _move(play: Play, task: Task, slots: list[int]) -> None:
    for slot in slots:
        _tell(play, task, f"moves {play.id_of(slot)}")
        player = play.owner(slot if task.kind == "move-ally" else task.disc)
        play.interrupt(Turn(player, slot, task.amount, bonus="power"))


def _swap(play: Play, task: Task, slots: list[int]) -> None:
    for slot in slots:
        disc, other = play.id_of(task.disc), play.id_of(slot)
        play.say("swap", f"{disc} swaps places with {other}", disc=disc, other=other)
        play.instruct(f"Swap {disc} and {other}", "swap", disc, other)


def _extra_turn(play: Play, task: Task) -> None:
    """An extra turn earns no further one."""
    turn = play.turn
    if turn.actor == task.disc and not (turn.bonus or turn.extra):
        play.turn = turn._replace(extra="earned")
        _tell(play, task, "earns another turn")


def _skip(play: Play, task: Task, slots: list[int]) -> None:
    for slot in slots:
        play.change(slot, skips=True)
        _tell(play, task, f"stuns {play.id_of(slot)} for its next turn")


def _copy(play: Play, task: Task, slots: list[int]) -> None:
    for slot in slots:
        play.change(task.disc, copied=play.discs[slot].card)
        _tell(play, task, f"copies the power of {play.label(slot)}")


def _destroy_terrain(play: Play, task: Task) -> None:
    disc = play.id_of(task.disc)
    play.say("demolish", f"{disc} destroys terrain", disc=disc)
    play.instruct(f"Remove the piece of terrain nearest to {disc}", "demolish", disc)


def _draw(play: Play, task: Task) -> None:
    if play.lineup.items and play.discs[task.disc].life:
        draw_items(play, task.disc, task.amount)


def _rob(play: Play, task: Task, slots: list[int]) -> None:
    play.fresh += [Task("take-item", task.disc, other=slot) for slot in slots]


def _which_to_take(match: Match, task: Task) -> Question:
    text = f"{match.label(task.disc)}: take which item from {match.id_of(task.other)}?"
    return item_question(match, match.owner(task.disc), text, match.discs[task.other].items)


def _take_item(play: Play, task: Task, picked: Sequence[str]) -> None:
    for name in picked:
        item = held_item(play, task.other, name)
        play.take_item(task.other, item)
        _tell(play, task, f"takes {name} from {play.id_of(task.other)}")
        give_item(play, task.disc, item)


_WITH_A_POWER = _aimed(_others, lambda match, slot: match.card(slot).power is not NO_POWER)
_WITH_AN_ITEM = _aimed(_rivals, lambda match, slot: match.discs[slot].items)

DUTIES = {
    "heal": unasked(_heal_self),
    "heal-ally": _on_one("heal which ally by {n}?", _hurt_allies, _heal),
    "heal-near": _on_those_near("hurt allies", _hurt_allies, _heal),
    "hurt": _on_one("deal {n} to which rival?", _aimed(_rivals), _hurt),
    "hurt-near": _on_those_near("rivals", _rivals, _hurt),
    "hurt-self": unasked(_hurt_self),
    "shield": unasked(_shield),
    "gain-moves": unasked(_gain),
    "gain-attacks": unasked(_gain),
    "move-ally": _on_one("which ally moves?", _allies, _move),
    "move-victim": _on_one("move which rival?", _aimed(_rivals), _move),
    "swap": _on_one("swap places with which disc?", _aimed(_others), _swap, in_person=True),
    "extra-turn": unasked(_extra_turn),
    "skip-turn": _on_one("which rival loses its turn?", _aimed(_rivals), _skip),
    "copy": _on_one("copy whose power?", _WITH_A_POWER, _copy, in_person=True),
    "destroy-terrain": unasked(_destroy_terrain),
    "draw": unasked(_draw),
    "steal": _on_one("take an item from whom?", _WITH_AN_ITEM, _rob, in_person=True),
    "take-item": Duty(_take_item, _which_to_take),
}
