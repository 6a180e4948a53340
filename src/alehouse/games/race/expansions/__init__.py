"""Beers Market and Dice Master as printed, for the game and for its companion alike."""
