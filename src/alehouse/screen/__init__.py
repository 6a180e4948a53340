"""What one onlooker is shown of a table. It needs no web framework."""
