"""Typed models of all that crosses the bus or a serial port."""
