"""The `parlor` command."""

from ui.cli.arguments import main
