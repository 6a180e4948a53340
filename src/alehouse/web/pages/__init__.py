"""The pages outside a table."""
