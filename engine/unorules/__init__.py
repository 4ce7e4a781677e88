"""Uno as validated YAML."""
