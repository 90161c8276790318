"""What each effect in the vocabulary does. In a task, `disc` has the power and `other` was hit."""

from collections.abc import Callable, Sequence

from dueltable.games.disc_duelers.cards import MAX_ACTIONS
from dueltable.games.disc_duelers.items import draw_items, give_item, held_item, item_question
from dueltable.games.disc_duelers.power_parser import read_power
from dueltable.games.disc_duelers.powers import NO_POWER, Ability, effects_in_words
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


def _hurt_others(match: Match, task: Task) -> list[int]:
    return [s for s in _others(match, task) if match.discs[s].life < match.full_life(s)]


def _unready_allies(match: Match, task: Task) -> list[int]:
    return [slot for slot in _allies(match, task) if not match.discs[slot].ready]


def _rivals(match: Match, task: Task) -> list[int]:
    return [slot for slot in _others(match, task) if match.side(slot) != match.side(task.disc)]


def _aimed(among: Among, fits: Callable[[Match, int], object] = lambda match, slot: True) -> Among:
    """After a hit, only its victim, or the attacker for the disc that was struck."""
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
    match.say("power", f"{match.label(task.disc)} {does}", disc=match.id_of(task.disc))


def _heal_self(match: WorkingMatch, task: Task) -> None:
    if match.discs[task.disc].life and (healed := match.heal(task.disc, task.amount)):
        _announce(match, task, f"heals {healed}")


def _heal(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    for slot in slots:
        _announce(match, task, f"heals {match.label(slot)} by {match.heal(slot, task.amount)}")


def _hurt(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    if slots := [slot for slot in slots if not match.power(slot).has("immune powers")]:
        _announce(match, task, f"deals {task.amount} to {series(map(match.label, slots))}")
        match.hurt(dict.fromkeys(slots, task.amount), dict.fromkeys(slots, task.disc))


def _hurt_self(match: WorkingMatch, task: Task) -> None:
    if match.discs[task.disc].life:
        _announce(match, task, f"takes {task.amount}")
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
        _announce(match, task, f"moves {match.label(slot)}")
        player = match.owner(slot if task.kind == "move-ally" else task.disc)
        match.interrupt(Turn(player, slot, task.amount, bonus="power"))


def _act_now(match: WorkingMatch, task: Task) -> None:
    disc = match.discs[task.disc]
    if disc.status != "table" or not disc.life or disc.repairing:
        return
    flicks = {"move-now": (task.amount, 0), "attack-now": (0, task.amount)}
    moves, attacks = flicks.get(task.kind) or match.allowance(task.disc)
    _announce(match, task, "flicks at once")
    match.interrupt(Turn(match.owner(task.disc), task.disc, moves, attacks, bonus="power"))


def _ready(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    for slot in slots:
        if match.discs[slot].life and not match.discs[slot].ready:
            match.make_ready([slot])
            match.say("power", f"{match.label(slot)} is ready", disc=match.id_of(slot))


def _swap(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    for slot in slots:
        disc, other = match.id_of(task.disc), match.id_of(slot)
        match.say(
            "swap",
            f"{match.label(task.disc)} swaps places with {match.label(slot)}",
            disc=disc,
            other=other,
        )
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
        _announce(match, task, f"stuns {match.label(slot)} for its next turn")


def _skip_self(match: WorkingMatch, task: Task) -> None:
    if match.discs[task.disc].life:
        match.change(task.disc, skips=True)
        _announce(match, task, "loses its next turn")


def _copy_actions(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    for slot in slots:
        before = match.allowance(task.disc)
        match.change(task.disc, copied_actions=match.discs[slot].card)
        match.recount_actions(task.disc, before)
        _announce(match, task, f"copies the moves and attacks of {match.label(slot)}")


def _copy(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    for slot in slots:
        match.change(task.disc, copied=match.discs[slot].card)
        _announce(match, task, f"copies the power of {match.label(slot)}")


def _destroy_terrain(match: WorkingMatch, task: Task) -> None:
    disc = match.id_of(task.disc)
    match.say("demolish", f"{match.label(task.disc)} destroys terrain", disc=disc)
    match.instruct(f"Remove the piece of terrain nearest to {disc}", "demolish", disc)


def _draw(match: WorkingMatch, task: Task) -> None:
    if match.lineup.items and match.discs[task.disc].life:
        draw_items(match, task.disc, task.amount)


def _rob(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    match.new_tasks += [Task("take-item", task.disc, other=slot) for slot in slots]


def _which_to_take(match: Match, task: Task) -> Question:
    text = f"{match.label(task.disc)}: take which item from {match.label(task.other)}?"
    return item_question(match, match.owner(task.disc), text, match.discs[task.other].items)


def _take_item(match: WorkingMatch, task: Task, picked: Sequence[str]) -> None:
    for name in picked:
        item = held_item(match, task.other, name)
        match.take_item(task.other, item)
        _announce(match, task, f"takes {name} from {match.label(task.other)}")
        give_item(match, task.disc, item)


def _offer_item(match: WorkingMatch, task: Task, slots: list[int]) -> None:
    match.new_tasks += [Task("part-with", task.disc, other=slot) for slot in slots]


def _which_to_part_with(match: Match, task: Task) -> Question:
    does = "discard which item" if task.kind == "drop" else f"give {match.label(task.other)} which"
    text = f"{match.label(task.disc)}: {does}?"
    return item_question(match, match.owner(task.disc), text, match.discs[task.disc].items)


def _part_with(match: WorkingMatch, task: Task, picked: Sequence[str]) -> None:
    for name in picked:
        item = held_item(match, task.disc, name)
        if task.kind == "drop":
            match.discard_items(task.disc, [item])
            _announce(match, task, f"discards {name}")
        else:
            match.take_item(task.disc, item)
            _announce(match, task, f"gives {name} to {match.label(task.other)}")
            give_item(match, task.other, item)
        # What it gave up may have been what let it carry more.
        match.new_tasks.append(Task("discard", task.disc))


def _takers(match: Match, task: Task) -> list[int]:
    return _aimed(_others)(match, task) if match.discs[task.disc].items else []


def _optional(task: Task) -> Ability:
    return read_power(task.ability).abilities[0]


def _whether_to(match: Match, task: Task) -> Question | None:
    ability, disc = _optional(task), match.discs[task.disc]
    if ability.written in disc.spent or not (disc.life or ability.when == "defeat"):
        return None
    text = f"{match.label(task.disc)}: {effects_in_words(ability.effects, ability.when)}?"
    return Question(match.owner(task.disc), text, {"yes": "Yes", "no": "No"}, default=("no",))


def _accept(match: WorkingMatch, task: Task, picked: Sequence[str]) -> None:
    if "yes" in picked:
        match.set_off(task.disc, _optional(task), task.other)


_WITH_A_POWER = _aimed(_others, lambda match, slot: match.card(slot).power is not NO_POWER)
_WITH_AN_ITEM = _aimed(_rivals, lambda match, slot: match.discs[slot].items)

HANDLERS = {
    "heal": automatic(_heal_self),
    "heal-ally": _on_one("heal which ally by {n}?", _hurt_allies, _heal),
    "heal-near": _on_those_near("hurt allies", _hurt_allies, _heal),
    "hurt": _on_one("deal {n} to which rival?", _aimed(_rivals), _hurt),
    "hurt-near": _on_those_near("rivals", _rivals, _hurt),
    "heal-all-near": _on_those_near("hurt discs", _hurt_others, _heal),
    "hurt-all-near": _on_those_near("discs", _others, _hurt),
    "skip-near": _on_those_near("rivals", _rivals, _skip),
    "skip-self": automatic(_skip_self),
    "move-now": automatic(_act_now),
    "attack-now": automatic(_act_now),
    "turn-now": automatic(_act_now),
    "ready": automatic(lambda match, task: _ready(match, task, [task.disc])),
    "ready-ally": _on_one("ready which ally?", _unready_allies, _ready),
    "copy-actions": _on_one(
        "copy whose moves and attacks?", _aimed(_others), _copy_actions, in_person=True
    ),
    "give": _on_one("give an item to whom?", _takers, _offer_item),
    "part-with": TaskHandler(_part_with, _which_to_part_with),
    "drop": TaskHandler(_part_with, _which_to_part_with),
    "may": TaskHandler(_accept, _whether_to),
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
