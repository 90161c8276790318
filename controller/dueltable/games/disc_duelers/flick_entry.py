"""Entering any flick from a panel, one contact or fall at a time."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial

from dueltable.games.disc_duelers.flicks import describe_flick
from dueltable.games.disc_duelers.lookup import acting_disc
from dueltable.games.disc_duelers.modes.racing import race_length
from dueltable.games.disc_duelers.modes.volleyball import places
from dueltable.games.disc_duelers.pickers import any_disc_choices, is_plain, pick_disc, seat_in_turn
from dueltable.games.disc_duelers.state import Match
from dueltable.games.flicking import BALL, CRATE, NOUNS, SHOT, TERRAIN
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json


def flick_entry(match: Match, kind: str | None) -> Prompt:
    """A kind that seems used up is offered last, since the table may have miscounted."""
    actions = match.actions
    kinds = [kind] if kind else sorted(actions, key=lambda kind: not actions[kind])
    entries = [Entry(match, kind) for kind in kinds]
    if len(entries) == 1:
        return entries[0].prompt()
    choices = [Choice(NOUNS[entry.kind].capitalize(), entry.prompt) for entry in entries]
    return Prompt(seat_in_turn(match), "What kind of flick was it?", choices)


@dataclass(frozen=True)
class Entry:
    match: Match
    kind: str
    struck: tuple[str, ...] = ()
    hit_terrain: tuple[str, ...] = ()
    fell: tuple[str, ...] = ()
    stuck: tuple[str, ...] = ()
    toppled: tuple[str, ...] = ()
    traps: tuple[tuple[str, str], ...] = ()
    on_ball: tuple[str, ...] = ()
    openers: tuple[str, ...] = ()
    gates: tuple[str, ...] = ()
    goal: str | None = None
    side: str | None = None
    foul: bool = False
    spoiled: bool = False

    @property
    def actor(self) -> str:
        return self.match.id_of(acting_disc(self.match))

    def command(self) -> Json:
        # Only the first disc struck differs from the rest, so who passed the blow on is not asked.
        shot = self.kind == "ranged"
        flicked = SHOT if shot else self.actor
        # In a shot, what neither a disc nor the ball struck was moved by the spent red disc.
        moved = dict.fromkeys((*self.hit_terrain, *self.fell, *self.stuck) if shot else ())
        explained = (self.actor, BALL, CRATE, *self.struck, *self.on_ball)
        grazed = [disc for disc in moved if disc not in explained]
        spoiled = self.spoiled or bool(grazed and not self.struck)
        contacts = [[SHOT, TERRAIN]] * (shot and spoiled)
        contacts += [[flicked, disc] for disc in self.struck[:1]]
        contacts += [[self.struck[0] if shot else flicked, disc] for disc in self.struck[1:]]
        contacts += [[SHOT, disc] for disc in grazed]
        contacts += [[disc, TERRAIN] for disc in self.hit_terrain]
        contacts += [[flicked if disc == self.actor else disc, BALL] for disc in self.on_ball]
        contacts += [[disc, f"{CRATE}-{n}"] for n, disc in enumerate(self.openers, 1)]
        lists = {"contacts": contacts, "fell": self.fell, "stuck": self.stuck}
        lists |= {"toppled": self.toppled, "gates": self.gates}
        lists["traps"] = [list(pair) for pair in self.traps]
        facts = {"goal": self.goal, "side": self.side, "foul": self.foul}
        facts["extra"] = not self.match.actions[self.kind]
        told = {key: list(value) for key, value in lists.items()} | facts
        return {"do": "flick", "kind": self.kind} | {key: v for key, v in told.items() if v}

    def prompt(self) -> Prompt:
        """A disc's first press is its hit, and another says more."""
        match = self.match
        toppled = self._ask("Terrain fell on which disc?", "toppled", self._all_but(self.toppled))
        usual = [*self._of_the_ball(), *self._of_gates(), *self._of_crates()]
        if self.kind == "ranged" and not (self.spoiled or self.struck):
            usual.append(Choice("Shot hit terrain or left", replace(self, spoiled=True).prompt))
        rare = [Choice("Terrain toppled", toppled)] if self._all_but(self.toppled) else []
        choices = [
            *any_disc_choices(match, "Which disc?", self.press, usual, rare),
            Choice("That is all", self.command(), "ok"),
        ]
        so_far = describe_flick(match, self.command())
        text = f"What did {self.actor}'s {NOUNS[self.kind]} do? So far: {so_far}"
        detail = "Press each disc that was hit, in order. Press it again if it hit terrain or fell"
        return Prompt(seat_in_turn(match), text, choices, detail)

    def press(self, disc: str) -> Callable[[], Prompt]:
        if disc == self.actor or disc in self.struck:
            return partial(self._what_else, disc)
        return self._with("struck", disc)

    def _what_else(self, disc: str) -> Prompt:
        on_table = disc not in self.fell + self.stuck
        offers = (
            ("Hit terrain", "hit_terrain", disc not in self.hit_terrain),
            ("Fell off", "fell", on_table),
            ("Got stuck", "stuck", on_table),
        )
        choices = [
            Choice(label, self._with(field, disc), number)
            for number, (label, field, possible) in enumerate(offers, 1)
            if possible
        ]
        if disc in self.struck and not is_plain(self.match):
            rest = replace(self, struck=tuple(other for other in self.struck if other != disc))
            cause = "The spent red disc" if self.kind == "ranged" else "Something else"
            choices.append(Choice("No disc struck it", rest.prompt, 5, f"{cause} moved it"))
        traps = [
            Choice(trap, replace(self, traps=(*self.traps, (disc, trap))).prompt)
            for trap in self.match.lineup.options.traps
            if (disc, trap) not in self.traps
        ]
        if traps:
            which = partial(Prompt, seat_in_turn(self.match), "Which trap?", traps)
            choices.append(Choice("Hit a trap", which, 4))
        choices.append(Choice("Nothing more", self.prompt, "ok"))
        return Prompt(seat_in_turn(self.match), f"What else happened to {disc}?", choices)

    def _of_the_ball(self) -> list[Choice]:
        if not self.match.lineup.mode.has_ball:
            return []
        touched = replace(self, on_ball=self.on_ball or (self.actor,))
        return [Choice("The ball", touched._ball)]

    def _ball(self) -> Prompt:
        match, choices = self.match, []
        if others := self._all_but(self.on_ball):
            reached = self._ask("Which disc did the ball reach?", "on_ball", others)
            choices.append(Choice("Reached a disc", reached))
        if BALL not in self.fell:
            choices.append(Choice("Fell off", self._with("fell", BALL)))
        if "goal" in match.lineup.mode.flick_keys:
            choices += [
                Choice(f"Goal for {player.name}", replace(self, goal=player.seat).prompt)
                for player in match.lineup.players
            ]
        else:
            choices += [Choice(v, replace(self, side=k).prompt) for k, v in places(match).items()]
            choices.append(Choice("Touched again over the line", replace(self, foul=True).prompt))
        choices.append(Choice("It only moved", self.prompt, "ok"))
        return Prompt(seat_in_turn(match), "What did the ball do?", choices)

    def _of_gates(self) -> list[Choice]:
        match = self.match
        if "gates" not in match.lineup.mode.flick_keys:
            return []
        racing = [
            slot
            for slot in match.on_table()
            if match.discs[slot].gates + self.gates.count(match.id_of(slot)) < race_length(match)
        ]
        text = "Which disc passed a gate? If unsure who was first, begin with the flicked one"
        return [Choice("A gate", self._ask(text, "gates", racing))] if racing else []

    def _of_crates(self) -> list[Choice]:
        match, choices = self.match, []
        able = [slot for slot in match.on_table() if not match.power(slot).has("no-items")]
        if able and len(self.openers) < match.course.crates:
            choices.append(Choice("A crate opened", self._ask("By which disc?", "openers", able)))
        if match.course.crates and CRATE not in self.fell:
            choices.append(Choice("A crate fell off", self._with("fell", CRATE)))
        return choices

    def _all_but(self, discs: Collection[str]) -> list[int]:
        return [slot for slot in self.match.on_table() if self.match.id_of(slot) not in discs]

    def _ask(self, text: str, field: str, among: Collection[int]) -> Callable[[], Prompt]:
        return partial(pick_disc, self.match, text, among, partial(self._with, field))

    def _with(self, field: str, piece: str) -> Callable[[], Prompt]:
        changes: Json = {field: (*getattr(self, field), piece)}
        return lambda: replace(self, **changes).prompt()
