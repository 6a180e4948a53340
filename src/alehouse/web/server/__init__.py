"""How a server is set up, where it listens, and how other devices reach it."""
