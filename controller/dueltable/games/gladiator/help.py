"""What players are told about the game."""

from dueltable.games.help import HelpPage

HELP = (
    HelpPage(
        "How to win",
        "Have the most tokens at the end. The match usually ends when someone has 15, or after "
        "ten rounds.\n"
        "It begins with two drafts: of equipment, which is shown, and of techniques, which stay"
        " hidden.",
    ),
    HelpPage(
        "A turn",
        "Choose a player to attack. You each roll two dice and add your equipment. If the "
        "attack is higher, you take one of their tokens.\n"
        "A fighter whose dice alone show 10 or more gets a token from the centre.",
    ),
    HelpPage(
        "Techniques",
        "Anyone may play a technique in any combat. The table asks each player before the roll,"
        " and again after it.\n"
        "To pass, press OK for this chance, 1 for this combat, or 2 until you fight.",
    ),
    HelpPage(
        "The market",
        "Everyone visits it after each round.\n"
        "Pay 1 to 3 tokens to see three techniques, and keep one for each token. Pay 1 to swap "
        "a piece of equipment.",
    ),
)

TERMS = {
    "equipment": "Its bonus is added to your dice in every combat.",
    "technique": "A card that anyone may play in any combat. It lasts for that combat.",
}
