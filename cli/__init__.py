"""The `hitori` command: the only room that prints. Heavy imports wait until a command needs them."""

from .app import main

__all__ = ["main"]
