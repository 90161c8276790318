"""Judging by ear: from the piezos' knocks to ranked outcomes."""
