"""The turn machine: it works through the agenda until a player must act or answer."""

from collections.abc import Sequence

from dueltable.games.disc_duelers import effects, items, opening
from dueltable.games.disc_duelers.damage import damage_taken, fall_damage
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.state import Match, Remainder, Task, Turn
from dueltable.games.disc_duelers.tasks import Question, TaskHandler, automatic
from dueltable.games.disc_duelers.withdrawals import remove_withdrawn
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.phrases import series

_AFTER_A_TURN = Task("falls"), Task("next")


def run_agenda(match: WorkingMatch) -> None:
    mode = mode_of(match)
    while True:
        if match.new_tasks:
            match.agenda, match.new_tasks = (*match.new_tasks, *match.agenda), []
        if match.withdrawn:
            remove_withdrawn(match)
        if match.phase == "play" and (winners := mode.winners(match)) is not None:
            end_match(match, winners)
        turn = match.turn
        if match.phase == "over" or match.draft:
            return
        if match.agenda and match.agenda[0].kind != "resume":
            handler, task = _handler(match), match.agenda[0]
            question = handler.ask(match, task)
            if question and len(question.options) > question.least:
                return
            match.agenda = match.agenda[1:]
            handler.do(match, task, list(question.options) if question else ())
        elif match.phase != "play":
            return
        elif turn.actor is None:
            if candidates := mode.candidates(match):
                if turn.player in match.withdrawn:
                    match.turn = Turn(match.owner(candidates[0]))
                return
            mode.stalled(match)
        else:
            on_table = match.discs[turn.actor].status == "table"
            if on_table and (turn.moves or turn.attacks or turn.shots):
                return
            end_turn(match)


def open_question(match: Match) -> Question | None:
    if not match.agenda or match.agenda[0].kind == "resume" or match.draft:
        return None
    return _handler(match).ask(match, match.agenda[0])


def take_offered_defaults(match: WorkingMatch, until_player: int | None = None) -> None:
    while (asked := open_question(match)) and asked.offer and asked.player != until_player:
        carry_out(match, asked.default or ())
        run_agenda(match)


def past_offers(match: Match) -> Match:
    """The match as it will stand if nobody changes what is only offered."""
    if not ((question := open_question(match)) and question.offer):
        return match
    working = WorkingMatch(match, mode_of(match))
    take_offered_defaults(working)
    return working.finish()[0]


def carry_out(match: WorkingMatch, picked: Sequence[str]) -> None:
    handler, task = _handler(match), match.agenda[0]
    match.agenda = match.agenda[1:]
    handler.do(match, task, picked)


def _handler(match: Match) -> TaskHandler:
    kind = match.agenda[0].kind
    return _HANDLERS.get(kind) or mode_of(match).handlers[kind]


def begin_turn(match: WorkingMatch, slot: int) -> None:
    disc = match.discs[slot]
    if disc.paused:
        match.turn = disc.paused
        match.change(slot, paused=None)
        return
    if disc.skips:
        match.change(slot, skips=False)
        match.say("skip", f"{match.label(slot)} is stunned, and loses the turn")
        match.turn = Turn(match.owner(slot), slot)
        match.new_tasks.append(Task("next"))
        return
    match.turn = Turn(match.owner(slot), slot, *match.allowance(slot))
    match.trigger(slot, "start")


def pause_turn(match: WorkingMatch, actor: int) -> None:
    """It keeps its actions, and the falls that it caused keep their price."""
    for slot, disc in enumerate(match.discs):
        if disc.status == "fallen":
            match.change(slot, fall_costs=fall_damage(match, slot))
    match.change(actor, ready=True, paused=match.turn._replace(declared=None, shots=0))


def _give_up_the_rest(match: WorkingMatch, task: Task) -> None:
    if paused := match.discs[task.disc].paused:
        match.change(task.disc, ready=False, paused=None)
        match.turn = paused._replace(extra="")
        end_turn(match)


def end_turn(match: WorkingMatch) -> None:
    turn = match.turn
    if match.suspended:
        match.turn, match.suspended = match.suspended[-1], match.suspended[:-1]
        match.agenda = match.agenda[1:]
        return
    assert turn.actor is not None
    match.turn = turn._replace(moves=0, attacks=0, shots=0, declared=None)
    if match.discs[turn.actor].status == "table":
        match.trigger(turn.actor, "end")
    for slot in match.on_table():
        if match.side(slot) != match.side(turn.actor):
            match.trigger(slot, "rival-end")
    match.new_tasks += _AFTER_A_TURN


def _pay_for_falls(match: WorkingMatch, task: Task) -> None:
    fallen = _return_fallen(match)
    if not fallen:
        return
    damage = {slot: fall_damage(match, slot) for slot in fallen}
    paid = {slot: damage_taken(match.discs[slot], amount) for slot, amount in damage.items()}
    for amount in sorted(set(paid.values())):
        names = [match.label(slot) for slot in fallen if paid[slot] == amount]
        verb = "takes" if len(names) == 1 else "each take"
        match.say("return", f"{series(names)} {verb} {amount or 'nothing'} for the fall")
    for slot in fallen:
        match.change(slot, fall_costs=None)
    match.hurt(damage)
    if not (match.agenda and match.agenda[0].kind == "reset"):
        put_back(match, fallen)


def put_back(match: WorkingMatch, slots: Sequence[int]) -> None:
    """The active player's go first, and then the others clockwise."""
    order = sorted(
        slots, key=lambda slot: (match.owner(slot) - match.last_to_play) % len(match.sides)
    )
    if back := [match.id_of(slot) for slot in order if match.discs[slot].status == "table"]:
        where = match.lineup.mode.after_a_fall.format(it="it" if len(back) == 1 else "each")
        match.instruct(f"Put {series(back)} back {where}")


def _return_fallen(match: WorkingMatch) -> list[int]:
    fallen = [slot for slot, disc in enumerate(match.discs) if disc.status == "fallen"]
    for slot in fallen:
        match.change(slot, status="table")
    return fallen


def _next_turn(match: WorkingMatch, task: Task) -> None:
    actor = match.turn.actor
    if actor is None:
        return
    disc = match.discs[actor]
    if match.turn.extra == "earned" and disc.status == "table" and disc.life:
        match.say("bonus", f"{match.label(actor)} takes another turn", disc=match.id_of(actor))
        begin_turn(match, actor)
        match.turn = match.turn._replace(extra="taken")
        return
    match.advance(last_actor=actor)
    match.turn = Turn(match.turn.player)
    mode_of(match).after_turn(match)


def end_match(match: WorkingMatch, winners: Sequence[int]) -> None:
    stop_match(match)
    text = f"{match.side_name(match.sides[winners[0]])} wins" if winners else "The match is a draw"
    match.say("over", text, winners=[match.lineup.players[winner].seat for winner in winners])


def stop_match(match: WorkingMatch) -> None:
    turns, agenda = (*match.suspended, match.turn), (*match.new_tasks, *match.agenda)
    match.remainder = Remainder(match.phase, turns, agenda, tuple(_return_fallen(match)))
    match.phase, match.turn, match.new_tasks = "over", Turn(match.main_turn.player), []
    match.agenda = match.suspended = match.instructions = ()


def reopen_match(match: WorkingMatch) -> None:
    left = match.remainder or Remainder("play", (match.turn,), (), ())
    match.phase, match.agenda, match.remainder = left.phase, left.agenda, None
    match.suspended, match.turn = left.turns[:-1], left.turns[-1]
    for slot in left.fallen:
        match.change(slot, status="fallen")


_HANDLERS = {
    "falls": automatic(_pay_for_falls),
    "next": automatic(_next_turn),
    "give-up": automatic(_give_up_the_rest),
    **opening.HANDLERS,
    **items.HANDLERS,
    **effects.HANDLERS,
}
