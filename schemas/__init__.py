"""The JSON schemas of ruleset and scenario files."""
