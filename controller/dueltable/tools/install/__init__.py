"""Installs a table as system services, with its own broker accounts."""
