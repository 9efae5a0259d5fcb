"""The floor: every table live, seating, set tables and reservations."""
