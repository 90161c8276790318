"""The turn machine: it works through the agenda until a player must act or answer."""

from collections.abc import Sequence

from dueltable.games.disc_duelers import effects, items, opening
from dueltable.games.disc_duelers.damage import fall_damage, felt
from dueltable.games.disc_duelers.duties import Duty, Question, unasked
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.state import Match, Remainder, Task, Turn
from dueltable.phrases import series

_AFTER_A_TURN = Task("falls"), Task("next")


def move_on(play: Play) -> None:
    mode = play.lineup.mode
    while True:
        if play.fresh:
            play.agenda, play.fresh = (*play.fresh, *play.agenda), []
        if play.phase == "play" and (winners := mode.winners(play)) is not None:
            end_match(play, winners)
        turn = play.turn
        if play.phase == "over" or play.draft:
            return
        if play.agenda and play.agenda[0].kind != "resume":
            duty, task = _duty(play), play.agenda[0]
            question = duty.ask(play, task)
            if question and len(question.options) > question.least:
                return
            play.agenda = play.agenda[1:]
            duty.do(play, task, list(question.options) if question else ())
        elif play.phase != "play":
            return
        elif turn.actor is None:
            if mode.candidates(play):
                return
            mode.stalled(play)
        else:
            on_table = play.discs[turn.actor].status == "table"
            if on_table and (turn.moves or turn.attacks or turn.shots):
                return
            end_turn(play)


def open_question(match: Match) -> Question | None:
    if not match.agenda or match.agenda[0].kind == "resume" or match.draft:
        return None
    return _duty(match).ask(match, match.agenda[0])


def carry_out(play: Play, picked: Sequence[str]) -> None:
    duty, task = _duty(play), play.agenda[0]
    play.agenda = play.agenda[1:]
    duty.do(play, task, picked)


def _duty(match: Match) -> Duty:
    kind = match.agenda[0].kind
    return _DUTIES.get(kind) or match.lineup.mode.duties[kind]


def begin_turn(play: Play, slot: int) -> None:
    disc = play.discs[slot]
    if disc.paused:
        play.turn = disc.paused
        play.change(slot, paused=None)
        return
    if disc.skips:
        play.change(slot, skips=False)
        play.say("skip", f"{play.id_of(slot)} is stunned, and loses the turn")
        play.turn = Turn(play.owner(slot), slot)
        play.fresh.append(Task("next"))
        return
    play.turn = Turn(play.owner(slot), slot, *play.allowance(slot))
    play.trigger(slot, "start")


def pause_turn(play: Play, actor: int) -> None:
    """It keeps its actions, and the falls that it caused keep their price."""
    for slot, disc in enumerate(play.discs):
        if disc.status == "fallen":
            play.change(slot, fall_costs=fall_damage(play, slot))
    play.change(actor, ready=True, paused=play.turn._replace(declared=None, shots=0))


def _give_up_the_rest(play: Play, task: Task) -> None:
    if paused := play.discs[task.disc].paused:
        play.change(task.disc, ready=False, paused=None)
        play.turn = paused._replace(extra="")
        end_turn(play)


def end_turn(play: Play) -> None:
    turn = play.turn
    if play.suspended:
        play.turn, play.suspended = play.suspended[-1], play.suspended[:-1]
        play.agenda = play.agenda[1:]
        return
    assert turn.actor is not None
    play.turn = turn.left_with(0, 0, 0, None)
    if play.discs[turn.actor].status == "table":
        play.trigger(turn.actor, "end")
    play.fresh += _AFTER_A_TURN


def _pay_for_falls(play: Play, task: Task) -> None:
    fallen = _return_fallen(play)
    if not fallen:
        return
    damage = {slot: fall_damage(play, slot) for slot in fallen}
    paid = {slot: felt(play.discs[slot], amount) for slot, amount in damage.items()}
    for amount in sorted(set(paid.values())):
        names = [play.id_of(slot) for slot in fallen if paid[slot] == amount]
        verb = "takes" if len(names) == 1 else "each take"
        play.say("return", f"{series(names)} {verb} {amount or 'nothing'} for the fall")
    for slot in fallen:
        play.change(slot, fall_costs=None)
    play.hurt(damage)
    if not (play.agenda and play.agenda[0].kind == "reset"):
        put_back(play, fallen)


def put_back(play: Play, slots: Sequence[int]) -> None:
    """The active player's go first, and then the others clockwise."""
    order = sorted(slots, key=lambda slot: (play.owner(slot) - play.last_to_play) % len(play.sides))
    if back := [play.id_of(slot) for slot in order if play.discs[slot].status == "table"]:
        where = play.lineup.mode.after_a_fall.format(it="it" if len(back) == 1 else "each")
        play.instruct(f"Put {series(back)} back {where}")


def _return_fallen(play: Play) -> list[int]:
    fallen = [slot for slot, disc in enumerate(play.discs) if disc.status == "fallen"]
    for slot in fallen:
        play.change(slot, status="table")
    return fallen


def _next_turn(play: Play, task: Task) -> None:
    actor = play.turn.actor
    if actor is None:
        return
    disc = play.discs[actor]
    if play.turn.extra == "earned" and disc.status == "table" and disc.life:
        play.say("bonus", f"{play.id_of(actor)} takes another turn", disc=play.id_of(actor))
        begin_turn(play, actor)
        play.turn = play.turn._replace(extra="taken")
        return
    play.advance(last_actor=actor)
    play.turn = Turn(play.turn.player)
    play.lineup.mode.after_turn(play)


def end_match(play: Play, winners: Sequence[int]) -> None:
    cut_short(play)
    text = f"{play.side_name(play.sides[winners[0]])} wins" if winners else "The match is a draw"
    play.say("over", text, winners=[play.lineup.players[winner].seat for winner in winners])


def cut_short(play: Play) -> None:
    turns, agenda = (*play.suspended, play.turn), (*play.fresh, *play.agenda)
    play.remainder = Remainder(play.phase, turns, agenda, tuple(_return_fallen(play)))
    play.phase, play.turn, play.fresh = "over", Turn(play.main_turn.player), []
    play.agenda = play.suspended = play.instructions = ()


def take_up_again(play: Play) -> None:
    left = play.remainder or Remainder("play", (play.turn,), (), ())
    play.phase, play.agenda, play.remainder = left.phase, left.agenda, None
    play.suspended, play.turn = left.turns[:-1], left.turns[-1]
    for slot in left.fallen:
        play.change(slot, status="fallen")


_DUTIES = {
    "falls": unasked(_pay_for_falls),
    "next": unasked(_next_turn),
    "give-up": unasked(_give_up_the_rest),
    **opening.DUTIES,
    **items.DUTIES,
    **effects.DUTIES,
}
