"""What each command does, and the rule that refuses it."""

from dueltable.errors import Refusal, quote
from dueltable.games.disc_duelers import commands, drafts, flicks, items, opening, turns, uses
from dueltable.games.disc_duelers.adjusting import adjust
from dueltable.games.disc_duelers.contacts import check_for_crates
from dueltable.games.disc_duelers.damage import fall_damage
from dueltable.games.disc_duelers.naming import (
    acting_disc,
    affordable_kind,
    find_disc,
    find_player,
    on_table,
)
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.state import Match, Task
from dueltable.games.protocol import Event

_LATE_NEWS = (commands.Goal, commands.Gate, commands.OpenCrate)


def apply(match: Match, command: commands.Command) -> tuple[Match, list[Event]]:
    # Exact type tests, since isinstance is slow to say no for a pydantic model.
    play = Play(match)
    if type(command) is commands.Adjust:
        adjust(play, command)
    elif match.phase == "over":
        raise Refusal("match-over", "The match is over. Undo, or start another.")
    elif type(command) is commands.Pick:
        drafts.pick(play, command)
    elif type(command) is commands.Answer:
        _answer(play, command)
    elif not (play.agenda and _defaults_settle_it(play, command)):
        _check_moment(play, command)
        _act(play, command)
    turns.move_on(play)
    return play.finish()


def _defaults_settle_it(play: Play, command: commands.Command) -> bool:
    """An `end-turn` that concedes the point must not pass the next serve as well."""
    seat, rally = play.lineup.players[play.turn.player].seat, play.course.round
    _take_defaults(play, command)
    if not (type(command) is commands.EndTurn and play.lineup.mode.may_pass):
        return False
    return (play.phase == "over" or play.course.round != rally) and command.seat in (None, seat)


def _act(play: Play, command: commands.Command) -> None:
    if type(command) is commands.Declare:
        _declare(play, command.kind)
    elif type(command) is commands.Activate:
        _activate(play, _next_to_act(play, command.disc, command.seat))
    else:
        play.instructions = ()
        if type(command) is commands.Flick:
            flicks.flick(play, command)
        else:
            _act_without_a_flick(play, command)


def _declare(play: Play, kind: str) -> None:
    turn, disc = play.turn, play.id_of(acting_disc(play))
    play.turn = turn.left_with(turn.moves, turn.attacks, turn.shots, affordable_kind(play, kind))
    play.say("declare", disc=disc, action=kind)


def _act_without_a_flick(play: Play, command: commands.Command) -> None:
    mode = play.lineup.mode
    match command:
        case commands.EndTurn() if play.turn.actor is None and mode.may_pass:
            mode.stalled(play)
        case commands.EndTurn() if paused := mode.left_paused(play):
            play.fresh += [Task("give-up", slot) for slot in paused]
        case commands.EndTurn():
            acting_disc(play)
            turns.end_turn(play)
        case commands.Tally(disc=disc):
            acting_disc(play)
            play.say("tally", f"{disc} takes 1")
            play.hurt({on_table(play, disc): 1})
        case commands.Use():
            uses.use(play, command)
        case commands.OpenCrate(disc=disc):
            _open_crate(play, disc)
        case commands.Stuck(disc=disc):
            _stuck(play, disc)
        case commands.Repair(disc=disc):
            mode.repair(play, _next_to_act(play, disc, command.seat))
        case commands.Gate(disc=disc):
            mode.pass_gate(play, find_disc(play, disc))
        case commands.Goal(player=seat):
            mode.goal(play, find_player(play, seat))
        case commands.Begin():
            play.say("begin", "The discs are placed")
            opening.begin(play)


def _take_defaults(play: Play, command: commands.Command) -> None:
    """A script may go on past a question whose answer is "as it stands"."""
    while (question := turns.open_question(play)) and play.phase != "over":
        if question.hears_late_news and isinstance(command, _LATE_NEWS):
            return
        asked = play.lineup.players[question.player].seat
        if question.default is None or not (question.anyone or command.seat in (None, asked)):
            raise Refusal("question-open", f"Answer this first: {question.text}")
        turns.carry_out(play, question.default)
        turns.move_on(play)


def _check_moment(match: Match, command: commands.Command) -> None:
    if match.phase == "over":
        raise Refusal("question-open", "The open question may end the match. Answer it first.")
    if match.phase == "draft":
        raise Refusal("draft", "The characters are still being drafted.")
    if command.seat is not None:
        _check_seat(match, command.seat, command)
    if (match.phase == "setup") != (type(command) is commands.Begin):
        if match.phase == "setup":
            message = 'Nothing counts in the setup round. Press OK, or send "begin", to end it.'
            raise Refusal("setup-round", message)
        raise Refusal("not-setup", "The setup round is already over.")


def _check_seat(match: Match, seat: str, command: commands.Command) -> None:
    player = match.lineup.players[match.turn.player]
    if seat != player.seat:
        teammate = match.sides[find_player(match, seat)] == match.sides[match.turn.player]
        if not (teammate and type(command) is commands.Activate):
            raise Refusal("not-your-turn", f"It is {player.name}'s turn (seat {player.seat}).")


def _next_to_act(match: Match, disc_id: str, seat: str | None) -> int:
    mode, actor = match.lineup.mode, match.turn.actor
    if actor is not None and disc_id not in map(match.id_of, mode.may_cut_in(match)):
        raise Refusal("turn-open", f"{match.id_of(actor)} is still acting: end its turn first.")
    slot = find_disc(match, disc_id)
    if slot not in mode.candidates(match):
        raise mode.why_not(match, slot)
    players = match.lineup.players
    if seat not in (None, players[match.owner(slot)].seat, players[match.turn.player].seat):
        raise Refusal("not-your-seat", f"{disc_id} is {players[match.owner(slot)].name}'s disc.")
    return slot


def _activate(play: Play, slot: int) -> None:
    name = play.lineup.players[play.owner(slot)].name
    verb = "goes on with" if play.discs[slot].paused else "plays"
    play.say("activate", f"{name} {verb} {play.label(slot)}", disc=play.id_of(slot))
    if play.turn.actor is not None:
        turns.pause_turn(play, play.turn.actor)
    if not play.course.begun:
        play.advance(begun=True)
    play.lineup.mode.activate(play, slot)
    turns.begin_turn(play, slot)


def _answer(play: Play, answer: commands.Answer) -> None:
    if (question := turns.open_question(play)) is None:
        raise Refusal("no-question", "The rules have no question open.")
    player = play.lineup.players[question.player]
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
    turns.carry_out(play, picked)


def _open_crate(play: Play, disc_id: str) -> None:
    check_for_crates(play, 1)
    slot = find_disc(play, disc_id)
    if play.discs[slot].status != "fallen":
        on_table(play, disc_id)
    if play.power(slot).has("no-items"):
        raise Refusal("no-items", f"{disc_id} cannot open crates.")
    items.open_crates(play, [slot])


def _stuck(play: Play, disc_id: str) -> None:
    slot = on_table(play, disc_id)
    if play.turn.actor is None:
        damage = fall_damage(play, slot)
        play.say("stuck", f"{disc_id} is stuck and takes {damage}")
        play.hurt({slot: damage})
        turns.put_back(play, [slot])
    else:
        play.say("stuck", f"{disc_id} is stuck, which counts as a fall")
        play.mark_fallen([slot])
