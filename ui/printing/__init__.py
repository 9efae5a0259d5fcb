"""Getting documents onto paper without ever making the counter wait."""
