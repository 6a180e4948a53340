"""A club: its members, the rounds of its evenings, and the standings of its season."""
