"""What players are told about the game."""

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
