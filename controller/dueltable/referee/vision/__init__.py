"""Judging with a camera: from where the pieces lay before and after, and what was heard."""
