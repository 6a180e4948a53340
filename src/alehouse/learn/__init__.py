"""Learning a game: lessons, puzzles, and a player's progress."""
