"""The server: the JSON API, the pages, and how they are reached."""
