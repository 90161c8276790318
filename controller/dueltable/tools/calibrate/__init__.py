"""Guided practice shots that set thresholds and measure the sensors."""
