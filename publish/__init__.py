"""A pack and options in, bytes out: pictures, PDF and the playable page. It writes no file."""

from .extensions import EXTENSIONS, OUTPUT_FORMATS
from .spreadsheet import csv_file

__all__ = ["EXTENSIONS", "OUTPUT_FORMATS", "csv_file"]
