"""The long-running programs, and the runner that starts them."""
