"""What the owner's one-off commands do."""
