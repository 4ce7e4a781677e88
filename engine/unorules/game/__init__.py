"""Rulesets and matches as a Python program uses them."""
