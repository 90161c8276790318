"""What the prompt's place shows while seats choose out of sight, or one looks at its hand."""

from dueltable.messages.prompts import Choice, Prompt
from dueltable.messages.state import Pile
from dueltable_display.frame import Frame
from dueltable_display.view import View

LOOK = "Hold to look"


def prompt_to_show(view: View, frame: Frame) -> Prompt | None:
    """The one that the shared panel answers, or else word of whom the table is waiting for."""
    if frame.hand and (own := _own_prompt(frame.hand, frame)):
        return own
    prompt = view.prompt
    if view.waiting and (prompt is None or prompt.optional):
        return _who_is_choosing(view, frame)
    if (
        prompt
        and view.at_panel
        and not frame.hand
        and all(c.button != "move" for c in prompt.choices)
    ):
        look = Choice(button="move", label=f"{LOOK}: {view.name_of(view.at_panel)}’s hand")
        return prompt.model_copy(update={"choices": (*prompt.choices, look)})
    return prompt


def _own_prompt(hand: View, frame: Frame) -> Prompt | None:
    """An aside is answered only by a panel that is looking."""
    prompts = (*hand.prompts, *hand.second_thoughts)
    own = (p for p in prompts if p.seat == frame.hand_seat and (hand.peeking or not p.optional))
    return next(map(hand.shortened, own), None)


def _who_is_choosing(view: View, frame: Frame) -> Prompt:
    first, *others = sorted(view.waiting, key=lambda waiting: waiting.seat != view.at_panel)
    elsewhere = {*view.phones, *(player.seat for player in view.players if player.bot)}
    choices = []
    if view.at_panel and not frame.hand:
        detail = f"For {view.name_of(view.at_panel)}. The others look away"
        choices.append(Choice(button="move", label=LOOK, detail=detail))
        if first.seat == view.at_panel and any(other.seat not in elsewhere for other in others):
            detail = "If this one will choose later"
            choices.append(Choice(button="attack", label="Next player", detail=detail))
    also = ", ".join(view.name_of(other.seat) for other in others)
    return Prompt(
        seat=first.seat,
        text=f"{view.name_of(first.seat)}: {first.text}",
        detail=f"Also choosing: {also}" if also else "",
        back="Corrections",
        choices=tuple(choices),
    )


def piles_to_show(hand: View, prompt: Prompt | None) -> list[Pile]:
    """A pile whose every card is on a button need not be drawn twice."""
    offered = {choice.label for choice in prompt.choices} if prompt else set()
    return [pile for pile in hand.secrets if not offered >= {card.name for card in pile.cards}]
