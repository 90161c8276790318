"""What players are told about the game."""

TERMS = {
    "equipment": "Its bonus is added to your dice in every combat.",
    "technique": "A card that anyone may play in any combat. It lasts for that combat.",
}
