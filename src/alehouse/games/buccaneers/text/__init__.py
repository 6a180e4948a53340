"""Beer Buccaneers in words for players."""
