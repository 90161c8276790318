"""MQTT: a client that reconnects, commands and readings over it, and an embedded broker."""
