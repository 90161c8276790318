"""What the players are asked, laid out on buttons."""
