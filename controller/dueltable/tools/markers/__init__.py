"""Printable labels and stickers."""
