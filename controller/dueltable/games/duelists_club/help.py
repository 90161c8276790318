"""What players are told about the game."""

from dueltable.games.help import HelpPage

HELP = (
    HelpPage(
        "How to win",
        "Each round that you win is a point. The first to the target, which is usually 7, wins "
        "the match.",
    ),
    HelpPage(
        "A round",
        "Draw four cards, and play one in secret. Both cards are then turned over.\n"
        "Defensive beats aggressive, aggressive beats taunt, and taunt beats defensive. The "
        "same type is a draw.",
    ),
    HelpPage(
        "What cards do",
        "Your card takes effect whether it wins or not.\n"
        "Defensive: you see the top card of your deck.\n"
        "Aggressive: your rival draws one card fewer next round.\n"
        "Taunt: you may remove one of your own cards from the game.",
    ),
    HelpPage(
        "Counting cards",
        "A card that loses is set aside for good. The rest of both hands is discarded face up.\n"
        "The screen counts what is left, so you can judge what your rival is likely to hold.",
    ),
)

TERMS = {
    "peek": "You see the top card of your deck.",
    "remove": "You may take one of your own cards out of the game. It scores nothing.",
}
