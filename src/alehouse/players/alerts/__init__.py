"""Web Push alerts of a slow game's turns: the only traffic that ever leaves the server."""
