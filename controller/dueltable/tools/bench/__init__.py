"""`dueltable bench`: speed, memory and idle load, measured on real processes."""
