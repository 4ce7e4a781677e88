"""The uno command."""
