"""Where the built-in font is."""

from pathlib import Path


def open_sans(*, bold: bool = False) -> Path:
    from ttf_opensans import opensans

    return Path(opensans(font_weight=700 if bold else 400).path)
