"""Phones and spectators: a gateway between browsers and the bus."""
