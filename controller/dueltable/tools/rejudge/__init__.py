"""Recordings of matches, and the referee's second ruling on them."""
