"""The search for a section's puzzles."""

from .plain import Search, load_kernels

__all__ = ["Search", "load_kernels"]
