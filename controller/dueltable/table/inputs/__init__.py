"""Readings, presses and commands, on their way in."""
