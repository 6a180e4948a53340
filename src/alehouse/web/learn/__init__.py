"""The pages for learning a game."""
