"""The template engine, set up alike for every board and page."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup, escape

from alehouse.core.text import capital, counted, listing
from alehouse.drawing.icons import glyph, icon, sprite


def escaped(value: object) -> str:
    """What `markupsafe.escape` gives, without the Markup that takes most of its time to make."""
    if type(value) is str:
        text = value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return text.replace('"', "&#34;").replace("'", "&#39;")
    if type(value) is Markup:
        return value
    return str(value) if type(value) is int else escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")


class _Context(Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        """Jinja first looks whether a function wants the context, which none of ours does."""
        keywords.pop("_loop_vars", None)
        keywords.pop("_block_vars", None)
        return function(*args, **keywords)


def remembered(draw: Callable[..., Markup], most: int = 4096) -> Callable[..., Markup]:
    """A macro that is drawn once for the same hashable values, whoever asks.

    So it must depend on nothing else. In a template: `{% set pawn = remembered(pawn) %}`.
    """
    return lru_cache(most, typed=True)(draw)


def joined(pieces: Iterable[Markup]) -> Markup:
    return Markup("".join(map(escaped, pieces)))


@cache
def templates(package: str) -> Environment:
    """The templates in a package's `templates` folder. All that is put into them is escaped."""
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.code_generator_class = _Compiler
    environment.context_class = _Context
    environment.globals.update(icon=icon, glyph=glyph, sprite=sprite)
    environment.globals.update(shared=_shared, remembered=remembered)
    environment.filters.update(capital=capital, counted=counted, listing=listing)
    return environment


def _shared(template: str) -> object:
    """The macros of one of this package's own templates, for a game's to use."""
    return templates("alehouse.drawing").get_template(template).module


@cache
def macro(package: str, template: str, name: str) -> Callable[..., Markup]:
    """One macro of a template in a package's `templates` folder, as a function."""
    found: Callable[..., Markup] = getattr(templates(package).get_template(template).module, name)
    return found
