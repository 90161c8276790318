"""Ratings, records and a match's figures, all worked out from the journal."""
