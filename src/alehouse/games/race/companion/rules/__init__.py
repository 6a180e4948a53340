"""What the companion's entries are, and what each does."""
