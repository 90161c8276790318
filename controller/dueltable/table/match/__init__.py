"""The match as a tree of steps: starting, playing, undoing and amending it."""
