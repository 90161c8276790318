"""Reads GPIO pins and serial nodes, and publishes what they felt."""
