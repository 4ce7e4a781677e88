"""Finds a ruleset's mistakes before anyone plays it."""
