"""Finds nodes on serial ports, and exchanges lines with them."""
