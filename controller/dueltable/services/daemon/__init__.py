"""Feeds the bus through the table's step, commits the result, and then publishes it."""
