"""Members, their records, the ranking and the board."""
