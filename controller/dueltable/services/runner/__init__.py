"""Starts the services of a table, together or singly, and keeps them running."""
