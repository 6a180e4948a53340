# mypy: ignore-errors
from importlib import import_module


def __getattr__(name):
    return import_module("alehouse.games._adapt").adapt(__package__, name)
