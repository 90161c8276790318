"""What players are told about the game. House rules and powers can change the amounts."""

from dueltable.games.help import HelpPage

HELP = (
    HelpPage(
        "How to win",
        "Flick your discs into your rivals' to take their life. The last player with a disc wins.\n"
        "A disc with no life leaves the table. Its teammates become ready, and usually heal 1.",
        ["classic"],
    ),
    HelpPage(
        "How to win",
        "Each rival disc that is defeated in your turn is a point. Reach the target first.\n"
        "A defeated disc comes back, whole, for its next turn.",
        ["point-capture"],
    ),
    HelpPage(
        "How to win",
        "Each rival disc that your team defeats is a point. Reach the target first.\n"
        "Teammates take their turns together, one flick at a time.\n"
        "With two teams, a disc that ends the turn within 3 in of the far edge also scores.",
        ["team"],
    ),
    HelpPage(
        "How to win",
        "Knock the ball between your rival's posts, and press 6. Reach the target first, or lead "
        "after three rounds without a goal.\n"
        "Any other disc that the ball touches may make two moves at once.",
        ["soccer"],
    ),
    HelpPage(
        "How to win",
        "Knock the ball over the line, and press 6. You lose the point if your turn ends with the "
        "ball on your side, on the line or out, or if you touch it on the far side.\n"
        "Any other disc that the ball touches may move and then attack.",
        ["volleyball"],
    ),
    HelpPage(
        "How to win",
        "Flick your discs through the gates in order, and press 6 for each gate. The first side "
        "with two discs home wins.\n"
        "A disc with no life stays on the track, and spends a turn on a repair.",
        ["racing", "team-racing"],
    ),
    HelpPage(
        "A turn",
        "Choose a ready disc. A plain one has 2 moves and 2 attacks, and each is one flick. "
        "Press OK when you have finished.\n"
        "That disc then rests. In a fight, it is ready again when all of "
        "yours have had a turn.",
    ),
    HelpPage(
        "Moves and attacks",
        "Moves avoid discs. Terrain is safe, but your disc is hurt if it bumps another.\n"
        "Attacks avoid terrain. Every disc that the blow reaches is hurt, even a friend, and "
        "yours is hurt if it touches terrain.\n"
        "A disc that is knocked into terrain is hurt by that too.",
    ),
    HelpPage(
        "Falls",
        "A disc that leaves the table is hurt when the turn ends, and the screen says where to "
        "put it back. Until then it cannot be hit.\n"
        "If the disc that you flicked falls, your turn is over.",
    ),
    HelpPage(
        "Telling the table",
        "After a flick, press each disc that it hit. Press it again if it also met terrain or "
        "fell. The table works out the damage.\n"
        "With sensors or a camera, the table rules by itself, and asks when it is not sure.\n"
        "To undo a mistake, hold BACK at the panel, or tap Undo on a phone.",
    ),
)

TERMS = {
    "terrain": "The blocks and other obstacles on the table.",
    "shoot": "Flick the red disc from within 1 in of your own. It uses up an attack.",
    "crate": "The first disc to touch it draws an item.",
    "shield": "It stops that much damage, and is then gone.",
}
