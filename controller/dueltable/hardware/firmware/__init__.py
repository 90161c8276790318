"""Builds the nodes' firmware, and runs it on a board or in an emulator."""
