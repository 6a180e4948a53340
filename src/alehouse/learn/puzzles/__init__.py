"""Puzzles: those that a game ships, and one made of any decision. Only making needs an engine."""

from alehouse.learn.puzzles.making import make, solve
from alehouse.learn.puzzles.puzzle import DIFFICULTIES, Line, Puzzle
from alehouse.learn.puzzles.shipped import shipped, themes_of

__all__ = ["DIFFICULTIES", "Line", "Puzzle", "make", "shipped", "solve", "themes_of"]
