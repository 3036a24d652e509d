"""Formats that are both read and written: puzz.link, pzprv3 and Singles."""
