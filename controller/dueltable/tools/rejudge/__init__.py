"""Recordings of matches, and the referee's second look at them."""
