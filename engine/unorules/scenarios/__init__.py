"""Positions, moves, and what must then hold."""
