"""For the lab and for learning agents."""
