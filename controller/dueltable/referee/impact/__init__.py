"""Judging by sound: from the piezos' knocks to ranked outcomes."""
