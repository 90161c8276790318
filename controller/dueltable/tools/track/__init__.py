"""`dueltable track`: the table's tracker, on any video."""
