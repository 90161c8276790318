"""What players are told about the game."""

from dueltable.games.help import HelpPage

HELP = (
    HelpPage(
        "How to win",
        "Bring your opponent to 0 life, or have more life after beat 15. That wins a duel.\n"
        "Win most of the match's duels to win the match.",
    ),
    HelpPage(
        "A beat",
        "Choose a style and a base in secret. Their numbers add up to your attack.\n"
        "Ante tokens in turns, until both pass. Then both attacks are shown, and the higher "
        "priority goes first.",
    ),
    HelpPage(
        "Hits and stuns",
        "An attack hits if the opponent is within its range, and deals its power as damage.\n"
        "Damage that reaches their guard stuns them. Otherwise they attack in turn.",
    ),
    HelpPage(
        "Your cards",
        "Both cards that you play then sit out for two beats, so your opponent can see what you"
        " have left.\n"
        "Once in a duel, when they have 7 life or less, you may pay 7 of your own for an "
        "overdrive.",
    ),
)

TERMS = {
    "priority": "The higher priority attacks first.",
    "range": "The distances at which the attack hits. Neighbouring spaces are 1 apart.",
    "reach": "It adds to the longest distance at which the attack hits.",
    "power": "The damage that a hit deals.",
    "guard": "Damage that is less than your guard does not stun you.",
    "stun": "A stunned fighter does not attack in this beat.",
    "soak": "It is taken off the damage that you receive.",
    "pierce": "Your damage ignores soak.",
    "dodge": "You cannot be hit in this beat.",
    "anchor": "You cannot be moved in this beat.",
    "ante": "Spend tokens, in the open, before the attacks are revealed.",
    "advance": "Move towards the opponent. You cannot pass them.",
    "retreat": "Move away from the opponent.",
    "teleport": "Move to any free space, even beyond the opponent.",
    "push": "Move the opponent away from you.",
    "pull": "Move the opponent towards you.",
    "cornered": "At an end of the track.",
    "overdrive": "It replaces both cards, once in a duel, and costs 7 life.",
}
