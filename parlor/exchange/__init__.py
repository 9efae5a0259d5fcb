"""Games and members as files that other programs read and write."""
