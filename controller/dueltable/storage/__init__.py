"""The journal: its format, backup, recovery and history."""
