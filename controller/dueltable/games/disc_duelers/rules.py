"""What each command does, and the rule that refuses it."""

from dueltable.errors import Refusal, quote
from dueltable.games.common.commands import Command, match_over
from dueltable.games.disc_duelers import commands, drafts, flicks, items, opening, turns, uses
from dueltable.games.disc_duelers.adjusting import adjust
from dueltable.games.disc_duelers.by_hand import apply_effect
from dueltable.games.disc_duelers.contacts import check_for_crates
from dueltable.games.disc_duelers.damage import fall_damage
from dueltable.games.disc_duelers.lookup import (
    acting_disc,
    affordable_kind,
    find_disc,
    find_player,
    on_table,
)
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.state import Match, Task
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.games.protocol import Event

_LATE_REPORTS = (commands.Goal, commands.Gate, commands.OpenCrate)


def apply(before: Match, command: Command) -> tuple[Match, list[Event]]:
    match = WorkingMatch(before, mode_of(before))
    if isinstance(command, commands.Adjust):
        adjust(match, command)
    elif match.phase == "over":
        raise match_over()
    elif isinstance(command, commands.Pick):
        drafts.pick(match, command)
    elif isinstance(command, commands.Answer):
        _answer(match, command)
    elif not (match.agenda and _defaults_settle_it(match, command)):
        _check_moment(match, command)
        _act(match, command)
    turns.run_agenda(match)
    return match.finish()


def withdraw(before: Match, seat: str) -> tuple[Match, list[Event]]:
    match = WorkingMatch(before, mode_of(before))
    match.withdrawn += (find_player(match, seat),)
    turns.run_agenda(match)
    return match.finish()


def _defaults_settle_it(match: WorkingMatch, command: Command) -> bool:
    """An `end-turn` that concedes the point must not pass the next serve as well."""
    seat, rally = match.lineup.players[match.turn.player].seat, match.course.round
    _take_defaults(match, command)
    if not (isinstance(command, commands.EndTurn) and match.lineup.mode.may_pass):
        return False
    return (match.phase == "over" or match.course.round != rally) and command.seat in (None, seat)


def _act(match: WorkingMatch, command: Command) -> None:
    if isinstance(command, commands.Declare):
        _declare(match, command.kind)
    elif isinstance(command, commands.Activate):
        _activate(match, _next_to_act(match, command.disc, command.seat))
    elif isinstance(command, commands.ApplyEffect):
        apply_effect(match, command)
    else:
        match.instructions = ()
        if isinstance(command, commands.Flick):
            flicks.flick(match, command)
        else:
            _act_without_a_flick(match, command)


def _declare(match: WorkingMatch, kind: str) -> None:
    disc = match.id_of(acting_disc(match))
    match.turn = match.turn._replace(declared=affordable_kind(match, kind))
    match.say("declare", disc=disc, action=kind)


def _act_without_a_flick(match: WorkingMatch, command: Command) -> None:
    mode = mode_of(match)
    match command:
        case commands.EndTurn() if match.turn.actor is None and mode.may_pass:
            mode.stalled(match)
        case commands.EndTurn() if paused := mode.left_paused(match):
            match.new_tasks += [Task("give-up", slot) for slot in paused]
        case commands.EndTurn():
            acting_disc(match)
            turns.end_turn(match)
        case commands.Tally(disc=disc):
            acting_disc(match)
            match.say("tally", f"{match.label(on_table(match, disc))} takes 1")
            match.hurt({on_table(match, disc): 1})
        case commands.Use():
            uses.use(match, command)
        case commands.OpenCrate(disc=disc):
            _open_crate(match, disc)
        case commands.Stuck(disc=disc):
            _stuck(match, disc)
        case commands.Repair(disc=disc):
            mode.repair(match, _next_to_act(match, disc, command.seat))
        case commands.Gate(disc=disc):
            mode.pass_gate(match, find_disc(match, disc))
        case commands.Goal(player=seat):
            mode.goal(match, find_player(match, seat))
        case commands.Begin():
            match.say("begin", "The discs are placed")
            opening.begin(match)


def _take_defaults(match: WorkingMatch, command: Command) -> None:
    """A script may go on past a question whose answer is "as it stands"."""
    while (question := turns.open_question(match)) and match.phase != "over":
        if question.allows_late_reports and isinstance(command, _LATE_REPORTS):
            return
        asked = match.lineup.players[question.player].seat
        if question.default is None or not (question.anyone or command.seat in (None, asked)):
            raise Refusal("question-open", f"Answer this first: {question.text}")
        turns.carry_out(match, question.default)
        turns.run_agenda(match)


def _check_moment(match: Match, command: Command) -> None:
    if match.phase == "over":
        raise Refusal("question-open", "The open question may end the match. Answer it first.")
    if match.phase == "draft":
        raise Refusal("wrong-phase", "The characters are still being drafted.")
    if command.seat is not None:
        _check_seat(match, command.seat, command)
    if (match.phase == "setup") != (isinstance(command, commands.Begin)):
        if match.phase == "setup":
            message = 'Nothing counts in the setup round. Press OK, or send "begin", to end it.'
            raise Refusal("setup-round", message)
        raise Refusal("wrong-phase", "The setup round is already over.")


def _check_seat(match: Match, seat: str, command: Command) -> None:
    player = match.lineup.players[match.turn.player]
    if isinstance(command, commands.ApplyEffect):
        # A disc's power may act out of turn.
        owner = match.lineup.players[match.owner(find_disc(match, command.disc))]
        player = owner if owner.seat == seat else player
    if seat != player.seat:
        teammate = match.sides[find_player(match, seat)] == match.sides[match.turn.player]
        if not (teammate and isinstance(command, commands.Activate)):
            raise Refusal("not-your-turn", f"It is {player.name}'s turn (seat {player.seat}).")


def _next_to_act(match: Match, disc_id: str, seat: str | None) -> int:
    mode, actor = mode_of(match), match.turn.actor
    if actor is not None and disc_id not in map(match.id_of, mode.may_cut_in(match)):
        raise Refusal("turn-open", f"{match.id_of(actor)} is still acting: end its turn first.")
    slot = find_disc(match, disc_id)
    if slot not in mode.candidates(match):
        raise mode.why_not(match, slot)
    players = match.lineup.players
    if seat not in (None, players[match.owner(slot)].seat, players[match.turn.player].seat):
        raise Refusal("not-your-seat", f"{disc_id} is {players[match.owner(slot)].name}'s disc.")
    return slot


def _activate(match: WorkingMatch, slot: int) -> None:
    name = match.lineup.players[match.owner(slot)].name
    verb = "goes on with" if match.discs[slot].paused else "plays"
    match.say("activate", f"{name} {verb} {match.label(slot)}", disc=match.id_of(slot))
    if match.turn.actor is not None:
        turns.pause_turn(match, match.turn.actor)
    if not match.course.begun:
        match.advance(begun=True)
    mode_of(match).activate(match, slot)
    turns.begin_turn(match, slot)


def _answer(match: WorkingMatch, answer: commands.Answer) -> None:
    if answer.player is not None:
        turns.take_offered_defaults(match, find_player(match, answer.player))
    if (question := turns.open_question(match)) is None:
        raise Refusal("no-question", "The rules have no question open.")
    player = match.lineup.players[question.player]
    if not question.anyone and answer.seat not in (None, player.seat):
        raise Refusal("not-your-turn", f"That is for {player.name} to answer (seat {player.seat}).")
    picked = [answer.choice] if isinstance(answer.choice, str) else answer.choice
    for choice in picked:
        if choice not in question.options:
            offered = ", ".join(map(quote, question.options))
            raise Refusal("bad-answer", f"{quote(choice)} is not on offer. Choose from {offered}.")
    if len(set(picked)) < len(picked):
        raise Refusal("bad-answer", "Name each only once.")
    if not question.least <= len(picked) <= question.most:
        span = f"{question.least} to " * (question.least < question.most) + str(question.most)
        raise Refusal("bad-answer", f"Choose {span}, not {len(picked)}.")
    turns.carry_out(match, picked)


def _open_crate(match: WorkingMatch, disc_id: str) -> None:
    check_for_crates(match, 1)
    slot = find_disc(match, disc_id)
    if match.discs[slot].status != "fallen":
        on_table(match, disc_id)
    if match.power(slot).has("no-items"):
        raise Refusal("no-items", f"{disc_id} cannot open crates.")
    items.open_crates(match, [slot])


def _stuck(match: WorkingMatch, disc_id: str) -> None:
    slot = on_table(match, disc_id)
    if match.turn.actor is None:
        damage = fall_damage(match, slot)
        match.say("stuck", f"{match.label(slot)} is stuck and takes {damage}")
        match.hurt({slot: damage})
        turns.put_back(match, [slot])
    else:
        match.say("stuck", f"{match.label(slot)} is stuck, which counts as a fall")
        match.mark_fallen([slot])
