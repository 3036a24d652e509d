"""Turning any input into entries. `sources` tells the format from the content, and picks the reader."""
