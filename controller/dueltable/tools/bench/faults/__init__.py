"""`bench --faults`: matches through real processes, while the bench breaks what it started."""
