"""The buttons of a turn: the discs' numbers, and what else a flick can have done."""

from collections.abc import Callable, Sequence
from functools import partial

from dueltable.games.disc_duelers.effect_prompts import for_text_cards
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.modes.racing import gate_name, next_gate
from dueltable.games.disc_duelers.modes.sport import Sport
from dueltable.games.disc_duelers.modes.volleyball import OUT, ball_place, places
from dueltable.games.disc_duelers.pickers import Picker, is_plain, numbered, seat_in_turn
from dueltable.games.disc_duelers.state import NOBODY, Match
from dueltable.games.disc_duelers.turns import open_question
from dueltable.games.disc_duelers.uses import usable
from dueltable.games.flicking import BALL, CRATE, FLICKED, TurnChoices, hit, report
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json
from dueltable.phrases import counted

_LAST = 6
_WHICH = "Which disc was hit?"
_KICK = [FLICKED, BALL]


def turn_choices(match: Match, latest: Match) -> TurnChoices:
    actor = match.turn.actor
    assert actor is not None
    lay_out = _of_a_sport if match.lineup.mode.has_ball else _of_a_fight
    goes_on = latest.turn.actor == actor and not open_question(latest)
    choices, hint, others = lay_out(match, actor, actions(latest) if goes_on else [])
    if match.actions.get("ranged"):
        hint += f". {red_disc(match, actor)}"
    return TurnChoices(
        match.label(actor), choices, hint, others, _own_panels(match, latest if goes_on else None)
    )


def red_disc(match: Match, actor: int) -> str:
    return f"To shoot, flick the red disc from within 1 in of {match.id_of(actor)}"


def actions(match: Match) -> list[Choice]:
    """What the acting player may do, besides moving and attacking."""
    assert match.turn.actor is not None
    choices = [Choice(f"Use {u.name}", u.command, None, u.detail) for u in usable(match)]
    choices += for_text_cards(match)
    if match.actions.get("ranged") and match.actions["attack"]:
        choices.append(Choice("Shoot", {"do": "declare", "kind": "ranged"}))
    # A declared flick is settled first, or it would never be paid for.
    if not match.turn.declared and (teammates := mode_of(match).may_cut_in(match)):
        text = f"Who flicks now? {match.id_of(match.turn.actor)} keeps its actions"
        choices.append(Choice("A teammate flicks", activations(match, text, teammates).prompt))
    return choices


def _of_a_fight(
    match: Match, actor: int, uses: Sequence[Choice]
) -> tuple[list[Choice], str, list[Choice]]:
    picker, side = Picker(match, _WHICH, match.on_table(), hit), match.side(actor)
    itself = Choice(f"{match.id_of(actor)} itself", hit(match.id_of(actor)))
    rest = [*_crate(match, actor), itself]
    if max(match.sides) > 1:
        direct, taken = picker.sides(), max(match.sides) + 1
        whose = "team" if match.lineup.mode.in_teams else "player"
        hint = f"For each disc that is hit, press the {whose} and then the disc"
    else:
        rival = 1 - side
        direct, taken = picker.discs(rival), max(len(match.slots_of(rival)), 1)
        hint = "Press each disc that is hit, and again if it meets terrain or falls"
        friends = picker._replace(among=set(picker.among) - {actor})
        own = [Choice("Own disc", partial(friends.page, side))] if friends.discs(side) else []
        if is_plain(match) and taken < _LAST and not match.lineup.mode.in_teams:
            return [*direct, itself._replace(key=_LAST)], hint, own
        rest += own
    rest += [*uses, *_crate_by_another(match, actor)]
    if "gates" not in match.lineup.mode.flick_keys:
        first = taken + 1 if max(match.sides) > 1 else max(taken + 1, _LAST)
        return [*direct, *numbered(rest, first)], hint, []
    gate, *shoved = _gates(match, actor, lambda disc: report(gates=[disc]))
    free = list(range(taken + 1, _LAST)) or [_LAST - 1]
    return _around(match, direct, gate, free, [*rest, *shoved]), f"6 is a gate. {hint}", []


def _of_a_sport(
    match: Match, actor: int, uses: Sequence[Choice]
) -> tuple[list[Choice], str, list[Choice]]:
    """A teammate's number is a pass to it. The acting disc's own leads to all that is rarer."""
    mode, side = mode_of(match), match.side(actor)
    assert isinstance(mode, Sport)
    volleyball = "side" in mode.flick_keys
    kick: Json = {"kind": "attack", "defaults": {"side": ball_place(match)}} if volleyball else {}

    def ball(*reached: str, **facts: object) -> Json:
        return report(contacts=[_KICK, *([BALL, disc] for disc in reached)], **kick, **facts)

    receivers = mode.receivers(match, match.on_table())
    reach = Picker(match, "Which disc did the ball reach?", receivers, ball)
    passes = [choice._replace(label=f"Pass to {choice.label}") for choice in reach.discs(side)]
    main, likely, rare = (_volleys if volleyball else _kicks)(match, ball)
    rest = [Choice(f"{match.id_of(actor)} itself", hit(match.id_of(actor)))]
    if reach.discs(1 - side):
        rest.append(Choice("Intercepted", partial(reach.page, 1 - side)))
    struck = Picker(match, _WHICH, set(match.on_table()) - {actor}, hit)
    for label, whose in (("Rival hit", 1 - side), ("Teammate hit", side)):
        rest += [Choice(label, partial(struck.page, whose))] if struck.discs(whose) else []
    rest += [*_crate(match, actor), *uses, *_crate_by_another(match, actor)]
    team = match.slots_of(side)
    spare = list(range(len(team) + 1, _LAST))
    unused = [n for n, slot in enumerate(team[: _LAST - 1], 1) if slot not in receivers]
    own = team.index(actor) + 1
    more = own if own < _LAST else next(iter(unused), _LAST - 1)
    later = [*likely[: len(spare)], *rest, *likely[len(spare) :], *rare]
    choices = _around(match, passes, main, [*spare[: len(likely)], more], later)
    return choices, "Tell the table only of a flick that did something", []


Ball = Callable[..., Json]


def _kicks(match: Match, ball: Ball) -> tuple[Choice, list[Choice], list[Choice]]:
    """What the ball most often does, what it may do, and what it seldom does."""
    players = match.lineup.players
    own, other = (
        Choice(f"Goal for {player.name}", ball(goal=player.seat))
        for player in (players[match.turn.player], players[1 - match.turn.player])
    )
    return own, [Choice("Ball off the table", ball(fell=[BALL]))], [other]


def _volleys(match: Match, ball: Ball) -> tuple[Choice, list[Choice], list[Choice]]:
    far_side = 1 - match.turn.player
    if match.course.ball == far_side:
        return Choice("Touched the ball: penalty", ball()), [], []
    lies = {side: Choice(label, ball(side=side)) for side, label in places(match).items()}
    crossed = lies.pop(match.lineup.players[far_side].seat)._replace(label="Ball crossed")
    likely = [lies.pop(OUT), Choice("Ball off the table", ball(fell=[BALL]))]
    return crossed, likely, [Choice("Touched again over the line", ball(foul=True)), *lies.values()]


def _around(
    match: Match, discs: Sequence[Choice], main: Choice, free: Sequence[int], rest: Sequence[Choice]
) -> list[Choice]:
    """The mode's main event is on 6. The last free number leads to all that has no button."""
    *spare, more = free
    fit = [choice for choice in discs if choice.key in range(1, _LAST) and choice.key != more]
    later = [*rest[len(spare) :], *(disc._replace(key=None) for disc in discs if disc not in fit)]
    page = partial(Prompt, seat_in_turn(match), "What else did the flick do?", later)
    near = [choice._replace(key=key) for key, choice in zip(spare, rest, strict=False)]
    return [*fit, *near, *[Choice("More", page, more)] * bool(later), main._replace(key=_LAST)]


def _own_panels(match: Match, latest: Match | None) -> dict[str, list[Choice]]:
    on_table = set(match.on_table())
    teammates = mode_of(latest).may_cut_in(latest) if latest else []
    panels = {}
    for index, player in enumerate(match.lineup.players):
        if index == match.turn.player:
            continue
        side = match.sides[index]
        choices = Picker(match, _WHICH, on_table.intersection(player.slots), hit).discs(side)
        cutting_in = [match.id_of(slot) for slot in player.slots if slot in teammates]
        now = [Choice(f"Flick {d} now", {"do": "activate", "disc": d}) for d in cutting_in]
        if choices := choices + numbered(now, len(match.slots_of(side)) + 1):
            panels[player.seat] = choices
    return panels


def activations(match: Match, text: str, slots: list[int]) -> Picker:
    def detail(slot: int) -> str:
        if left := match.discs[slot].paused:
            return f"{counted(left.moves, 'move')} and {counted(left.attacks, 'attack')} left"
        return match.card(slot).text

    details = {match.id_of(slot): detail(slot) for slot in slots}
    return Picker(match, text, slots, lambda disc: {"do": "activate", "disc": disc}, details)


def late_choices(match: Match) -> list[Choice]:
    """Between turns: the last flick may have ended its turn before anyone could report it."""
    last, keys = match.course.last_actor, match.lineup.mode.flick_keys
    choices = [
        Choice(f"Goal for {player.name}", {"do": "goal", "player": player.seat})
        for player in match.lineup.players
        if "goal" in keys and match.course.begun
    ]
    if last == NOBODY or match.discs[last].status != "table":
        return choices
    if "gates" in keys:
        choices += _gates(match, last, lambda disc: {"do": "gate", "disc": disc})
    opened = {"do": "open-crate", "disc": match.id_of(last)}
    return choices + [choice._replace(then=opened) for choice in _crate(match, last)]


def _gates(match: Match, slot: int, passed: Callable[[str], Json]) -> list[Choice]:
    disc, others = match.id_of(slot), [other for other in match.on_table() if other != slot]
    own = Choice(f"{disc} passed {gate_name(next_gate(match, slot))}", passed(disc))
    picker = Picker(match, "Which disc was shoved through its gate?", others, passed)
    return [own, Choice("Another disc passed", picker.prompt)] if others else [own]


def _crate(match: Match, slot: int) -> list[Choice]:
    if not match.course.crates or match.power(slot).has("no-items"):
        return []
    disc = match.id_of(slot)
    return [Choice(f"{disc} opened a crate", report(contacts=[[disc, CRATE]]))]


def _crate_by_another(match: Match, actor: int) -> list[Choice]:
    able = [slot for slot in match.on_table() if slot != actor and _crate(match, slot)]
    text = "Which disc opened a crate?"
    picker = Picker(match, text, able, lambda disc: report(contacts=[[disc, CRATE]]))
    return [Choice("Another disc opened a crate", picker.prompt)] if able else []
