"""What players are told about the game."""

TERMS = {
    "weighting": "Weight on the back foot is quicker. On the front foot, more dice hit twice.",
    "initiative": "It is the most hexes that you can move, and your highest path.",
    "advantage": "Its holder moves first, and takes a stance first.",
    "path": "The shape of your move. You choose the length of each leg afterwards.",
    "stance": "After moving, you may turn 60° or shift your weight one step.",
    "arc": "Your front and the face on either side. You can hit and parry only there.",
    "parry": "Each parry cancels one hit.",
}
