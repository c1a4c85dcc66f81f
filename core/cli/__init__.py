"""The `pagepluck` command."""

from pagepluck.core.cli.commands import main

__all__ = ["main"]
