"""The `hitori` command: the only room that prints. Heavy imports wait until a command needs them."""

import sys

from .interrupts import INTERRUPTED, handle_interrupts

__all__ = ["main"]


def main() -> None:
    """Run the command that `sys.argv` names, and exit with its status."""
    try:
        handle_interrupts()
        from .app import run

        run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
