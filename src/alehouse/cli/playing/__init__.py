"""A game at one terminal, for `alehouse play`."""
