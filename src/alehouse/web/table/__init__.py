"""The page at a table's link: its lobby, its game, its end, its replay and its review."""
