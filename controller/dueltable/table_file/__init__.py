"""The table file: its model, its loader and the checks on its wiring."""
