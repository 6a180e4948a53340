"""The race in words."""
