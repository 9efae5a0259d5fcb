"""The screen for one game: entering hands, final scores, and the result."""
