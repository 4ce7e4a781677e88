"""The shipped games and house rules."""
