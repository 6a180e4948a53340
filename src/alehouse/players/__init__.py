"""A player who lasts: their name, their devices, and their turn alerts."""
