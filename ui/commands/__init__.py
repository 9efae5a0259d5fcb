"""What each subcommand of `parlor` does."""
