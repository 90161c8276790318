"""The flick machine, its evidence sources, and the rulings that come of them."""
