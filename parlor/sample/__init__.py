"""A made-up parlor, run through the same functions as the counter."""
