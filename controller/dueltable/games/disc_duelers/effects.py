"""What each effect in the vocabulary does. In a task, `disc` has the power and `other` was hit."""

from collections.abc import Callable, Sequence

from dueltable.games.disc_duelers.cards import MAX_ACTIONS
from dueltable.games.disc_duelers.items import draw_items, give_item, held_item, item_question
from dueltable.games.disc_duelers.powers import NO_POWER
from dueltable.games.disc_duelers.state import NOBODY, Match, Task, Turn
from dueltable.games.disc_duelers.tasks import (
    Question,
    TaskHandler,
    any_of,
    automatic,
    slots_of,
    which_discs,
)
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.phrases import series

Among = Callable[[Match, Task], list[int]]
OnDiscs = Callable[[WorkingMatch, Task, list[int]], None]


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


def _on_one(text: str, among: Among, do: OnDiscs, *, in_person: bool = False) -> TaskHandler:
    """`in_person`: the disc with the power must itself be on the table."""

    def ask(match: Match, task: Task) -> Question | None:
        if in_person and match.discs[task.disc].status != "table":
            return None
        asked = f"{match.label(task.disc)}: {text.format(n=task.amount)}"
        return which_discs(match, match.owner(task.disc), asked, among(match, task))

    return TaskHandler(lambda match, task, picked: do(match, task, slots_of(match, picked)), ask)


def _on_those_near(who: str, among: Among, do: OnDiscs) -> TaskHandler:
    def ask(match: Match, task: Task) -> Question | None:
        if match.discs[task.disc].status == "fallen":
            return None
        text = f"Which {who} lie within 6 in of {match.label(task.disc)}?"
        question = which_discs(match, match.owner(task.disc), text, among(match, task))
        return any_of(question, "None")._replace(anyone=True)

    return TaskHandler(lambda match, task, picked: do(match, task, slots_of(match, picked)), ask)


def _announce(match: WorkingMatch, task: Task, does: str) -> None:
    match.say("power", f"{match.id_of(task.disc)} {does}", disc=match.id_of(task.disc))


def _heal_self(match: WorkingMatch, task: Task) -> None:
    if match.discs[task.disc].life and (healed := match.heal(task.disc, task.amount)):
        _announce(match, task, f"heals {healed}")


def _heal(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    for slot in slots:
        _announce(match, task, f"heals {match.id_of(slot)} by {match.heal(slot, task.amount)}")


def _hurt(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    if slots := [slot for slot in slots if not match.power(slot).has("immune powers")]:
        _announce(match, task, f"deals {task.amount} to {series(map(match.id_of, slots))}")
        match.hurt(dict.fromkeys(slots, task.amount), dict.fromkeys(slots, task.disc))


def _hurt_self(match: WorkingMatch, task: Task) -> None:
    if match.discs[task.disc].life:
        _announce(match, task, f"takes {task.amount} from its own power")
        match.hurt({task.disc: task.amount})


def _shield(match: WorkingMatch, task: Task) -> None:
    """Shields do not add up."""
    disc = match.discs[task.disc]
    if disc.life and disc.shield < task.amount:
        match.change(task.disc, shield=task.amount)
        _announce(match, task, f"raises a shield of {task.amount}")


def _gain(match: WorkingMatch, task: Task) -> None:
    turn, actions = match.turn, task.kind.removeprefix("gain-")
    if turn.actor == task.disc and not turn.bonus:
        left = min(max(getattr(turn, actions) + task.amount, 0), MAX_ACTIONS)
        match.turn = (
            turn._replace(moves=left) if actions == "moves" else turn._replace(attacks=left)
        )
        _announce(match, task, f"gains {task.amount} {actions[:-1]}{'s' * (task.amount != 1)}")


def _move(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    for slot in slots:
        _announce(match, task, f"moves {match.id_of(slot)}")
        player = match.owner(slot if task.kind == "move-ally" else task.disc)
        match.interrupt(Turn(player, slot, task.amount, bonus="power"))


def _swap(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    for slot in slots:
        disc, other = match.id_of(task.disc), match.id_of(slot)
        match.say("swap", f"{disc} swaps places with {other}", disc=disc, other=other)
        match.instruct(f"Swap {disc} and {other}", "swap", disc, other)


def _extra_turn(match: WorkingMatch, task: Task) -> None:
    """An extra turn earns no further one."""
    turn = match.turn
    if turn.actor == task.disc and not (turn.bonus or turn.extra):
        match.turn = turn._replace(extra="earned")
        _announce(match, task, "earns another turn")


def _skip(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    for slot in slots:
        match.change(slot, skips=True)
        _announce(match, task, f"stuns {match.id_of(slot)} for its next turn")


def _copy(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    for slot in slots:
        match.change(task.disc, copied=match.discs[slot].card)
        _announce(match, task, f"copies the power of {match.label(slot)}")


def _destroy_terrain(match: WorkingMatch, task: Task) -> None:
    disc = match.id_of(task.disc)
    match.say("demolish", f"{disc} destroys terrain", disc=disc)
    match.instruct(f"Remove the piece of terrain nearest to {disc}", "demolish", disc)


def _draw(match: WorkingMatch, task: Task) -> None:
    if match.lineup.items and match.discs[task.disc].life:
        draw_items(match, task.disc, task.amount)


def _rob(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    match.new_tasks += [Task("take-item", task.disc, other=slot) for slot in slots]


def _which_to_take(match: Match, task: Task) -> Question:
    text = f"{match.label(task.disc)}: take which item from {match.id_of(task.other)}?"
    return item_question(match, match.owner(task.disc), text, match.discs[task.other].items)


def _take_item(match: WorkingMatch, task: Task, picked: Sequence[str]) -> None:
    for name in picked:
        item = held_item(match, task.other, name)
        match.take_item(task.other, item)
        _announce(match, task, f"takes {name} from {match.id_of(task.other)}")
        give_item(match, task.disc, item)


_WITH_A_POWER = _aimed(_others, lambda match, slot: match.card(slot).power is not NO_POWER)
_WITH_AN_ITEM = _aimed(_rivals, lambda match, slot: match.discs[slot].items)

HANDLERS = {
    "heal": automatic(_heal_self),
    "heal-ally": _on_one("heal which ally by {n}?", _hurt_allies, _heal),
    "heal-near": _on_those_near("hurt allies", _hurt_allies, _heal),
    "hurt": _on_one("deal {n} to which rival?", _aimed(_rivals), _hurt),
    "hurt-near": _on_those_near("rivals", _rivals, _hurt),
    "hurt-self": automatic(_hurt_self),
    "shield": automatic(_shield),
    "gain-moves": automatic(_gain),
    "gain-attacks": automatic(_gain),
    "move-ally": _on_one("which ally moves?", _allies, _move),
    "move-victim": _on_one("move which rival?", _aimed(_rivals), _move),
    "swap": _on_one("swap places with which disc?", _aimed(_others), _swap, in_person=True),
    "extra-turn": automatic(_extra_turn),
    "skip-turn": _on_one("which rival loses its turn?", _aimed(_rivals), _skip),
    "copy": _on_one("copy whose power?", _WITH_A_POWER, _copy, in_person=True),
    "destroy-terrain": automatic(_destroy_terrain),
    "draw": automatic(_draw),
    "steal": _on_one("take an item from whom?", _WITH_AN_ITEM, _rob, in_person=True),
    "take-item": TaskHandler(_take_item, _which_to_take),
}
