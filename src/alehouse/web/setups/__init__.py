"""Setting up a game or a companion: the forms, what a player keeps of them, and their kits."""
