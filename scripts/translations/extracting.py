"""Finds the messages in Python, in templates and in the games' house rules."""

import ast
import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, nodes

from alehouse.core.catalogue import companions, find, game_names

# What each function's arguments are. `Voice.say` has a message for the reader and one for others.
FUNCTIONS = {
    "_": [("message",)],
    "N_": [("message",)],
    "pgettext": [("context", "message")],
    "ngettext": [("message", "plural")],
    "npgettext": [("context", "message", "plural")],
    "say": [(None, "message"), (None, None, "message")],
}
IMPLIED = {"ngettext": {"n"}, "npgettext": {"n"}, "say": {"name"}}
GLUED = object()
"""An argument that is put together from parts, and so can be in no catalogue."""


class Use(NamedTuple):
    path: Path
    line: int
    message: object
    plural: object = None
    context: object = None
    given: set[str] | None = None
    """The values that are passed for its placeholders, where that can be told."""


def uses(source: Path) -> Iterator[Use]:
    for path in sorted(source.rglob("*")):
        if path.suffix == ".py":
            yield from _in_python(path)
        elif path.suffix == ".html":
            yield from _in_template(path)
    yield from (use for use in _in_house_rules() if use.path.is_relative_to(source))


def _called(path, line, function, arguments, keywords) -> Iterator[Use]:
    given = (
        None if function == "N_" or None in keywords else {*keywords, *IMPLIED.get(function, ())}
    )
    for roles in FUNCTIONS.get(function, ()):
        found = {role: text for role, text in zip(roles, arguments, strict=False) if role}
        if "message" in found and None not in found.values():
            yield Use(path, line, **found, given=given)


def _in_python(path: Path) -> Iterator[Use]:
    def text(node):
        if isinstance(node, ast.JoinedStr | ast.BinOp | ast.IfExp):
            return GLUED
        return node.value if isinstance(node, ast.Constant) else None

    tree = ast.parse(path.read_text("utf-8"))
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        keywords = [keyword.arg for keyword in call.keywords]
        yield from _called(path, call.lineno, function, list(map(text, call.args)), keywords)


def _in_template(path: Path) -> Iterator[Use]:
    def text(node):
        if isinstance(node, nodes.Concat | nodes.BinExpr | nodes.CondExpr):
            return GLUED
        return node.value if isinstance(node, nodes.Const) else None

    for call in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
        function = getattr(call.node, "name", None) or getattr(call.node, "attr", None)
        keywords = [keyword.key for keyword in call.kwargs] + [None] * bool(call.dyn_kwargs)
        yield from _called(path, call.lineno, function, list(map(text, call.args)), keywords)


def _in_house_rules() -> Iterator[Use]:
    """A rule's title, its docstring and its choices are messages without being marked."""
    for kind in (*map(find, game_names()), *companions().values()):
        for name, field in kind.Rules.model_fields.items():
            owner = next(c for c in kind.Rules.__mro__ if name in inspect.get_annotations(c))
            path = Path(inspect.getfile(owner))
            for message in filter(None, (kind.Rules.title_of(name), kind.Rules.help_of(name))):
                yield Use(path, 0, message)
            for choice in getattr(field.annotation, "__args__", ()):
                if isinstance(choice, str):
                    yield Use(path, 0, choice, context=name)
