"""Setting the house up, and changing it. Nobody edits a file."""
