"""The drawn map: where things lie, the country under them, and the pieces on top."""
