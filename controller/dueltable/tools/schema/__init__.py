"""JSON Schemas of what crosses the bus, from the models that build and read it."""
