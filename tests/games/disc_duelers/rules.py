"""One match of Disc Duelers, with no table around it."""

from dataclasses import replace

import pytest

from dueltable.errors import Refusal
from dueltable.games.disc_duelers.game import DiscDuelers
from tabletop import setup_of

GAME = DiscDuelers()


class Rules:
    def start(self, *teams, mode="classic", seed=1, cards=None, **options):
        """A team of None is drafted."""
        players = [{"name": f"P{n}", "discs": team} for n, team in enumerate(teams)]
        options = {"setup_round": False} | options
        cards = cards and GAME.cards.check(cards)
        self.setup = setup_of(
            GAME, players, seed, mode=mode, first="A", options=options, cards=cards
        )
        self.state, self.events = GAME.start(self.setup)
        return self

    def do(self, verb, **fields):
        self.state, self.events = GAME.apply(self.state, {"do": verb, **fields})

    def refuses(self, reason, verb, **fields):
        with pytest.raises(Refusal, match=reason):
            self.do(verb, **fields)

    def answer(self, choice):
        self.do("answer", choice=choice)

    def shoot(self, *contacts, **more):
        self.do("flick", kind="ranged", contacts=[list(pair) for pair in contacts], **more)

    def press(self, *labels):
        """Follow the first prompt's choices by how their labels begin."""
        prompt = self.prompt
        for label in labels:
            then = next(c.then for c in prompt.choices if c.label.startswith(label))
            if isinstance(then, dict):
                self.state, self.events = GAME.apply(self.state, then)
                prompt = None if self.result else self.prompt
            else:
                prompt = then()

    def stack(self, *names):
        """Put those items on top of the deck."""
        known = [item.name for item in self.state.lineup.items]
        top, deck = [known.index(name) for name in names], self.state.items
        cards = (*top, *(card for card in deck.cards if card not in top))
        self.state = replace(self.state, items=deck._replace(cards=cards))

    def give(self, disc, *names):
        self.stack(*names)
        for _ in names:
            self.do("open-crate", disc=disc)

    def items(self, disc):
        return [item["name"] for item in self.disc(disc).get("items", [])]

    @property
    def prompt(self):
        return GAME.prompts(self.state)[0]

    @property
    def asking(self):
        return self.view.get("asking", {}).get("kind")

    @property
    def scores(self):
        return [player["score"] for player in self.view["players"]]

    @property
    def told(self):
        return ". ".join(self.view.get("instructions", []))

    def status(self, disc):
        return self.disc(disc)["status"]

    def activate(self, disc):
        self.do("activate", disc=disc)

    def attack(self, *contacts, **more):
        self.do("flick", kind="attack", contacts=[list(pair) for pair in contacts], **more)

    def move(self, *contacts, **more):
        self.do("flick", kind="move", contacts=[list(pair) for pair in contacts], **more)

    def end_turn(self):
        self.do("end-turn")

    def idle_turns(self, *discs):
        for disc in discs:
            self.activate(disc)
            self.end_turn()

    def set_life(self, **lives):
        for disc, life in lives.items():
            self.do("adjust", disc=disc, life=life)

    @property
    def view(self):
        return GAME.view(self.state, None)

    @property
    def turn(self):
        return self.view["turn"]

    @property
    def result(self):
        return GAME.result(self.state)

    def disc(self, disc_id):
        return next(d for p in self.view["players"] for d in p["discs"] if d["id"] == disc_id)

    def life(self, *discs):
        lives = [self.disc(disc)["life"] for disc in discs]
        return lives if len(discs) > 1 else lives[0]

    def ready(self):
        return {d["id"] for p in self.view["players"] for d in p["discs"] if d["ready"]}


def powered(power, **figures):
    return {"power": power, **figures}
