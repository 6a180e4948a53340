"""What a player can do, each with the reasons for which it is refused."""
