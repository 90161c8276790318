"""Writes a table file, and learns its wiring."""
