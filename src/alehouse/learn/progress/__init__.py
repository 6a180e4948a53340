"""What the coach made of a player's games, and what that adds up to."""
