"""The race for the lab and for learning agents."""
