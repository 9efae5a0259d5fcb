"""Standings: caches that follow the books, and the reports that are read from them."""
