"""Beer Buccaneers for the lab and for learning agents."""
