"""Mines the puzzles that the games ship, and checks them."""
