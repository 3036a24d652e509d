"""Holding what a file says of a puzzle against what can be proved of it."""
