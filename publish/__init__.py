"""A pack and options in, bytes out: text, pictures, PDF and the playable page. It writes no file."""

from ..formats.outputs.kinds import EXTENSIONS, OUTPUT_FORMATS
from .spreadsheet import csv_file

__all__ = ["EXTENSIONS", "OUTPUT_FORMATS", "csv_file"]
