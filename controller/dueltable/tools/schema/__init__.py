"""JSON Schemas of what crosses the bus.

What the daemon reads is described by the very models that it reads with. What the services say is
built as plain dictionaries, for speed, so its models are here, and tests hold the two together.
"""
