"""The race's judge and its reasons. Only `judge` and `forecast` need the engine."""
