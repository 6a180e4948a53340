"""What a player keeps for a game: set-ups, and an owner's files such as a map."""
