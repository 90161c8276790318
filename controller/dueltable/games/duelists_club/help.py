"""What players are told about the game."""

TERMS = {
    "peek": "You see the top card of your deck.",
    "remove": "You may take one of your own cards out of the game. It scores nothing.",
}
