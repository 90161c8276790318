"""What players are told about the game."""

from dueltable.games.help import HelpPage

HELP = (
    HelpPage(
        "How to win",
        "Take all of your opponent's wounds. You hit more easily from their side or from "
        "behind.\n"
        "If you both fall together, it is a draw.",
    ),
    HelpPage(
        "A round",
        "Each rolls a die and adds Initiative. The higher has the advantage, and goes first.\n"
        "Choose a path in secret, move along it, and take a stance. If you then stand next to "
        "each other, you duel.",
    ),
    HelpPage(
        "Moving",
        "Move up to your Initiative in hexes, with at least one on each leg of your path. Then "
        "choose where to face.\n"
        "A step into your opponent or off the board ends the move.",
    ),
    HelpPage(
        "Duelling",
        "Roll as many dice as your Attack. Hits are taken out first, and parries from the "
        "rest.\n"
        "Each hit that is not parried costs a wound. With your opponent outside your arc, you "
        "can neither hit nor parry.",
    ),
)

TERMS = {
    "weighting": "Weight on the back foot is quicker. On the front foot, more dice hit twice.",
    "initiative": "It is the most hexes that you can move, and your highest path.",
    "advantage": "Its holder moves first, and takes a stance first.",
    "path": "The shape of your move. You choose the length of each leg afterwards.",
    "stance": "After moving, you may turn 60° or shift your weight one step.",
    "arc": "Your front and the face on either side. You can hit and parry only there.",
    "parry": "Each parry cancels one hit.",
}
