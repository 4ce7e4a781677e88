"""Many rounds played by bots, and their statistics."""
