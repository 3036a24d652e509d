"""Putting what `publish` makes into files."""
