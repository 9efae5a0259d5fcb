"""The users' manual, which scripts/screenshots.py illustrates."""
