"""Finds a file's mistakes before anyone plays it: static checks, its scenarios, and a playtest."""

from unorules.check.checker import check
from unorules.check.findings import Finding

__all__ = ["Finding", "check"]
