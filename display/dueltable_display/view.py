"""The daemon's state, with what the overlay works out from it.

It is read leniently, so a game with other ideas about a key still shows.
"""

from functools import cached_property
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field

from dueltable.messages.base import Model, Seated
from dueltable.messages.prompts import Choice, Prompt
from dueltable.messages.state import Amount, SeatState, Turn
from dueltable.messages.wire import Json
from dueltable_display.paint.theme import Teams

LONGEST_TEXT = 600
LONGEST_NAME_IN_A_SENTENCE = 18

Keys = TypeVar("Keys", bound=Model)

_LAST_READ: dict[type, tuple[object, object]] = {}
"""Each frame of an animation reads the same state again."""


def clipped(value: Any) -> Any:
    """JSON in which no text is too long to lay out."""
    if isinstance(value, str):
        return value[:LONGEST_TEXT]
    if isinstance(value, dict):
        return {key: clipped(item) for key, item in value.items()}
    return [clipped(item) for item in value] if isinstance(value, (list, tuple)) else value


class Moment(Model):
    kind: str = ""
    text: str = ""


class Reveal(Model):
    moments: Annotated[tuple[Moment, ...], Field(max_length=64)] = ()
    told: Amount = 0
    """How many moments the match has had in all. Those that a new state adds are played out."""


class _Member(Seated):
    team: Amount | None = None


class _Members(Model):
    players: tuple[_Member, ...] = ()


class View(SeatState):
    raw: Json = Field(default_factory=dict)
    """The state as it came, from which a game's scene reads its own keys."""
    turn: Turn = Turn()
    instructions: tuple[str, ...] = ()
    """What to do with the pieces. The scene shows them, so a prompt need not repeat them."""
    reveal: Reveal = Reveal()
    headline: str | None = None
    """What a game would have said aloud, in place of its log's last line."""

    @classmethod
    def lenient(cls, message: Json) -> Self:
        raw = clipped(message)
        return super().lenient(raw).model_copy(update={"raw": raw})

    def game_keys(self, model: type[Keys]) -> Keys:
        """The state through a scene's own model, whose every field has a default."""
        raw, keys = _LAST_READ.get(model, (None, None))
        if raw is not self.raw or not isinstance(keys, model):
            keys = model.lenient(self.raw)
            _LAST_READ[model] = self.raw, keys
        return keys

    @cached_property
    def table_prompts(self) -> list[Prompt]:
        """Those that are not for one seat's own panel, with long names shortened."""
        return [self.shortened(prompt) for prompt in self.prompts if not prompt.aside]

    @property
    def prompt(self) -> Prompt | None:
        return next(iter(self.table_prompts), None)

    @property
    def in_lobby(self) -> bool:
        """No match is on screen: there is none, it was abandoned, or the next is being chosen."""
        choosing = bool(self.prompt and self.prompt.follow_up) and not self.correcting
        return self.game is None or (self.over and (self.abandoned or choosing))

    @property
    def attracts(self) -> bool:
        """Idle, and on the lobby's first page."""
        first_page = bool(self.prompt and not self.prompt.follow_up) and not self.correcting
        return self.idle and first_page and not self.unfinished

    @property
    def drafts_characters(self) -> bool:
        return self.phase == "draft" and any(player.discs for player in self.players)

    @property
    def names_pieces(self) -> bool:
        """The table asks about a ringed disc, or for one to be put down."""
        choices = (choice for prompt in self.prompts for choice in prompt.choices)
        return any(choice.command.get("do") == "name-piece" for choice in choices)

    @property
    def teams(self) -> Teams:
        members = self.game_keys(_Members).players
        return tuple((each.seat, each.team) for each in members if each.team is not None)

    @property
    def keeps_score(self) -> bool:
        return any(player.score for player in self.players)

    def with_short_names(self, sentence: str) -> str:
        """A long name would push the rest of a sentence off the screen."""
        for name in sorted((player.name for player in self.players), key=len, reverse=True):
            if len(name) > LONGEST_NAME_IN_A_SENTENCE:
                short = name[: LONGEST_NAME_IN_A_SENTENCE - 1].rstrip()
                sentence = sentence.replace(name, f"{short}…")
        return sentence

    def name_of(self, seat: str) -> str:
        names = (player.name for player in self.players if player.seat == seat)
        return self.with_short_names(next(names, f"Seat {seat}"))

    def _card(self, choice: Choice) -> Json:
        """The character that the choice drafts, for its portrait."""
        is_pick = self.drafts_characters and choice.command.get("card") == choice.label
        return {"card": choice.label} if is_pick else {}

    def shortened(self, prompt: Prompt) -> Prompt:
        short = self.with_short_names
        # Without its command, a choice that looks the same is drawn from the cache.
        choices = tuple(
            Choice(button=c.button, label=short(c.label), detail=c.detail, command=self._card(c))
            for c in prompt.choices
        )
        detail = prompt.detail.removeprefix(". ".join(self.instructions)).removeprefix(". ")
        words = {"text": short(prompt.text), "detail": short(detail), "choices": choices}
        return prompt.model_copy(update=words)
