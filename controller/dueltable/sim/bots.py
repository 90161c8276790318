"""Players who flick in the arena and keep score on the panel."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from dueltable.games.disc_duelers.items import REAL_ITEM
from dueltable.games.disc_duelers.lookup import acting_disc, flicked_piece
from dueltable.games.disc_duelers.outcomes import TurnKey, turn_key_of
from dueltable.games.disc_duelers.state import Match, Turn
from dueltable.games.disc_duelers.turns import open_question
from dueltable.games.disc_duelers.uses import usable
from dueltable.games.flicking import SHOT
from dueltable.messages.wire import Json
from dueltable.sim import panel_user
from dueltable.sim.aim import Shot
from dueltable.sim.figures import Cost, Figures
from dueltable.sim.motion import Fall
from dueltable.sim.namer import Namer
from dueltable.sim.pitches import pitch_for
from dueltable.sim.pitches.pitch import END_TURN
from dueltable.sim.scorer import Scorer
from dueltable.sim.table import SimTable
from dueltable.sim.truth import RULES, TrueStep, as_shown, is_acting
from dueltable.table.prompts.flick_prompts import JUST_FLICK, VERBS

Habit = Literal["needed", "all", "attacks", "none"]
"""Which flicks are declared. The manual teaches "needed": under a camera, those that are not of
the kind on the screen, and otherwise none."""

MOST_TURNS = 2000
_FETCHED_AT_ONCE = 0.5
_MOST_PRESSES_TO_MEND = 8
_CAUSES = {"activate": "choosing a disc", "end-turn": "ending the turn"}


@dataclass
class Bots:
    table: SimTable
    habit: Habit = "needed"
    aiming: tuple[float, float] = (2, 15)
    mends: bool = True
    figures: Figures = field(default_factory=Figures)
    after_flick: Callable[[], None] = lambda: None

    def __post_init__(self) -> None:
        self._namer = Namer(self.table, self.figures)
        self._cost: Cost | None = None
        """The last flick's."""
        self.table.attend = self._namer.answer

    def play_match(self, start: Json) -> None:
        """One that drags on past all reason is abandoned, and not counted as finished."""
        table = self.table
        table.rig.send(start)
        self.sit_down()
        self.set_up()
        for _ in range(MOST_TURNS):
            if table.over:
                break
            self.play_turn()
        self.figures.matches += 1
        self.figures.finished += table.over
        if not table.over:
            table.send("abandon")

    def sit_down(self) -> None:
        """For the match that has just started: a new table top, and new skills."""
        table = self.table
        match = as_shown(table)
        self.pitch = pitch_for(match, table.arena_spec, table.rng)
        table.arena = self.pitch.arena
        table.arena.stickered = bool(table.overhead) and not table.webcam
        table.sensors.set_lines(match.lineup.mode.flick_keys)
        self._left: dict[TurnKey, Turn] = {}
        """The true actions left in each unfinished stint. The table may think there are more."""
        self.tidy()

    def set_up(self) -> None:
        """The draft, and then the laying out."""
        table = self.table
        while (match := self.tidy()).phase == "draft":
            self.step(match)
        if match.phase == "setup":
            if table.tier != "panels" and table.sensors.blocks and len(table.prompt["choices"]) > 1:
                table.press(1)
                table.knock(*table.sensors.blocks, apart=0.3)
                table.choose("Done: all terrain has a sensor")
            table.press("ok")
        elif table.sensors.blocks:
            in_play = table.sensors.blocks[: len(table.arena.blocks)]
            table.send("terrain", blocks=in_play, unsensed=len(in_play) < len(table.arena.blocks))

    def tidy(self) -> Match:
        """Put fallen discs back and take defeated ones away, as the screen says."""
        shown = as_shown(self.table)
        match = self._past_offers(shown)
        self.pitch.lay_out(match)
        if webcam := self.table.webcam:
            cards = {match.id_of(slot): match.card(slot).name for slot in range(len(match.discs))}
            webcam.hands.pictures = {disc: name for disc, name in cards.items() if name}
        self._move_pieces()
        # The camera may have answered a question of the rules, now that it sees every disc.
        return match if as_shown(self.table) is shown else self.tidy()

    def _move_pieces(self) -> None:
        """If the table takes the hands' work for a flick, that is charged to the last real one."""
        table, figures = self.table, self.figures
        reported, head, presses = table.flicks_reported, table.rig.table_state.head, table.presses
        table.observe_changes()
        if table.flicks_reported == reported or not self.mends:
            return
        ruled = table.rig.table_state.head is not head
        for _ in range(_MOST_PRESSES_TO_MEND):
            now = table.rig.table_state.head
            if table.asking:
                panel_user.dismiss(table)
            elif now and now is not head and any(step is head for step in now.lineage()):
                table.undo()
        spent, table.presses = table.presses - presses, presses
        figures.presses += spent
        figures.causes["mending"] += spent
        if self._cost:
            self._cost.presses += spent
            self._cost.silent_error |= ruled

    def _past_offers(self, match: Match) -> Match:
        """Up to the first offered question to which the bots' answer is not the default."""
        while (question := open_question(match)) and question.offer:
            choice = self.pitch.answer(match, question)
            if set(choice) != set(question.default or ()):
                break
            match = RULES.apply(match, {"do": "answer", "choice": choice})[0]
        return match

    def _give(self, command: Json, cause: str) -> None:
        before = self.table.presses
        panel_user.give(self.table, command)
        self.figures.causes[cause] += self.table.presses - before

    def play_turn(self) -> None:
        """One disc's, with its bonuses and whatever must be answered first."""
        turns = self.figures.turns
        while not self.table.over:
            match = self.tidy()
            if self.figures.turns > turns and match.turn.actor is None:
                return
            self.step(match)

    def step(self, match: Match) -> None:
        """One choice, or one disc's flicks until something interrupts them."""
        table, presses = self.table, self.table.presses
        turn_keys = {turn_key_of(turn) for turn in (match.turn, *match.suspended)}
        self._left = {
            turn_key: left for turn_key, left in self._left.items() if turn_key in turn_keys
        }
        if match.turn.actor is None or open_question(match):
            command = self.pitch.decide(match)
            assert not isinstance(command, Shot)
            if (question := open_question(match)) and question.offer:
                command = command | {"player": match.lineup.players[question.player].seat}
            self.figures.turns += command["do"] in ("activate", "repair")
            if begun := self._begun_by_flicking(match, command):
                self._act(begun, unnamed=command)
            elif match.agenda and match.agenda[0].kind == REAL_ITEM:
                # Like the characters of a draft, a real item is named as on a phone.
                table.rig.send(command)
            else:
                self._give(command, _CAUSES.get(command["do"], "the rules' questions"))
        else:
            self._act(self._with_true_actions(match))
        self.figures.presses += table.presses - presses

    def _begun_by_flicking(self, match: Match, command: Json) -> Match | None:
        """The turn as it truly starts, if the screen says that the disc need not be pressed."""
        table = self.table
        if command["do"] != "activate" or JUST_FLICK not in table.prompt["detail"]:
            return None
        begun = RULES.apply(match, command)[0]
        plain = (
            command["disc"] in table.arena.positions and begun.instructions == match.instructions
        )
        acts = begun.turn.actor is not None and not (begun.agenda or begun.turn.bonus)
        return (
            begun if plain and acts and begun.id_of(acting_disc(begun)) == command["disc"] else None
        )

    def _with_true_actions(self, match: Match) -> Match:
        shown = match.turn
        true = self._left.get(turn_key_of(shown), shown)
        moves, attacks = min(shown.moves, true.moves), min(shown.attacks, true.attacks)
        shots = min(shown.shots, true.shots)
        return replace(match, turn=shown._replace(moves=moves, attacks=attacks, shots=shots))

    def _act(self, match: Match, unnamed: Json | None = None) -> None:
        table, turn_key, in_trays = self.table, turn_key_of(match.turn), list[Fall]()
        scorer = Scorer(table, self.pitch, turn_key, unnamed, self.figures.causes, mends=self.mends)
        while is_acting(match, turn_key) and scorer.acting and any(match.actions.values()):
            step, falls = self.pitch.decide(match), list[Fall]()
            if isinstance(step, Shot):
                scorer.before_flick(step.kind, declaring=self._declares(step.kind))
                true, falls = self._flick(match, step, scorer)
            elif step is not END_TURN:
                scorer.catch_up()
                if not (scorer.acting and step in (u.command for u in usable(as_shown(table)))):
                    break  # The table has miscounted the actions.
                true = TrueStep(match, step)
                self._give(step, "items and powers")
            else:
                break
            match = true.after
            self._left[turn_key] = true.actions_left or Turn(0)
            if match.turn.shots and is_acting(match, turn_key):
                # The table may have taken the chain to be over, and the player goes by the screen.
                scorer.catch_up()
                match = self._with_true_actions(as_shown(table)) if scorer.acting else match
            if is_acting(match, turn_key):
                self.pitch.follow_instructions(match)
                self._move_pieces()
            for fall in falls:
                if table.rng.random() < _FETCHED_AT_ONCE and match.turn.actor == turn_key[0]:
                    table.ring(table.sensors.of_fetching(fall))
                else:
                    in_trays.append(fall)
        scorer.end_turn()
        for fall in in_trays:
            table.ring(table.sensors.of_fetching(fall))
        self.figures.flicks += scorer.costs

    def _declares(self, kind: str) -> bool:
        table = self.table
        habitual = self.habit == "all" or (self.habit == "attacks" and kind != "move")
        if self.habit == "needed" and table.tier == "camera":
            on_screen = table.prompt["text"] if table.state["turn"]["disc"] else "move with"
            habitual = f"{VERBS[kind]} with" not in on_screen
            # A webcam sees that it was the red disc that was flicked.
            habitual &= not (table.webcam and kind == "ranged")
        habitual &= table.tier != "panels"
        return habitual and table.rng.random() >= table.sensors.noise.forgotten_declarations

    def _flick(self, match: Match, shot: Shot, scorer: Scorer) -> tuple[TrueStep, list[Fall]]:
        table, aiming = self.table, self.table.rng.uniform(*self.aiming)
        piece = flicked_piece(match, shot.kind)
        if piece != SHOT:
            # A chain of shots may have been given up with the red disc still lying there.
            table.arena.remove(SHOT)
        if table.webcam:
            self._move_pieces()
        motion = table.launch(piece, shot.velocity)
        rings = table.sensors.of_flick(motion, aiming)
        last = table.ring([ring for ring in rings if ring.t < 0], start=-aiming)
        table.advance(max(-last, 0))
        scorer.after_aiming()
        scorer.mark()
        named = self._namer.presses
        table.play_out(motion, [ring for ring in rings if ring.t >= 0])
        flick = TrueStep(match, self.pitch.as_flick(match, shot.kind, motion))
        scorer.after_flick(flick)
        self._cost = scorer.costs[-1]
        if self._cost.silent_error:
            self._namer.check_the_map()
        self._cost.presses += self._namer.presses - named
        self.pitch.clear_up(flick.after, motion)
        self.after_flick()
        return flick, motion.falls
