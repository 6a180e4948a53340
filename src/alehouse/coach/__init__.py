"""Advice on a move, and luck and error in a whole game. Both rest on the game's `Judge`."""

from alehouse.coach.advice import Hint, Option, advise, hint, judge_of, prepare, ready

__all__ = ["Hint", "Option", "advise", "hint", "judge_of", "prepare", "ready"]
