"""Icons: one SVG path a file, on a square of 512, in a package's `icons` folder."""

import re
from functools import cache
from importlib.resources import files

from markupsafe import Markup

SIZE = 512


@cache
def outlines(package: str) -> dict[str, str]:
    """The path data of a package's icons, by name."""
    folder = files(package) / "icons"
    found = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    return {
        file.name.removesuffix(".svg"): re.findall(r' d="([^"]+)"', file.read_text("utf-8"))[0]
        for file in found
    }


@cache
def sprite(package: str) -> Markup:
    """A package's icons, to be put once in a page that uses them."""
    symbol = Markup('<symbol id="i-{}" viewBox="0 0 {size} {size}"><path d="{}"/></symbol>')
    symbols = (symbol.format(*icon, size=SIZE) for icon in outlines(package).items())
    return Markup('<svg class="sprite" aria-hidden="true">{}</svg>').format(Markup().join(symbols))


@cache
def icon(name: str) -> Markup:
    """An icon among text, in the text's size and colour."""
    return Markup('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>').format(name)


def glyph(name: str, x: float, y: float, size: float, fill: str = "currentColor") -> Markup:
    """An icon within a drawing, centred on a point."""
    use = Markup(
        '<use href="#i-{}" x="{:g}" y="{:g}" width="{side:g}" height="{side:g}" fill="{}"/>'
    )
    return use.format(name, x - size / 2, y - size / 2, fill, side=size)
