"""Playing puzzles, and trying a decision again. Only `storage` and `service` need a server."""
