"""The report: one HTML file that holds its own plots, styles and fonts."""

import re
from base64 import b64encode
from importlib.resources import files

from markupsafe import Markup

from alehouse.core.game import Game
from alehouse.drawing import templates
from alehouse.lab import plots, words
from alehouse.lab.results import Results


def report(results: Results, game: Game) -> str:
    page = templates("alehouse.lab").get_template("report.html")
    return page.render(results=results, game=game, words=words, plots=plots, look=_house_look())


def _house_look() -> Markup:
    """The browser's stylesheet, with its fonts inside it."""
    static = files("alehouse") / "web" / "static"

    def embed(address: re.Match[str]) -> str:
        font = static.joinpath(*address[1].split("/")).read_bytes()
        return f'url("data:font/woff2;base64,{b64encode(font).decode()}")'

    sheet = (static / "alehouse.css").read_text(encoding="utf-8")
    return Markup(re.sub(r'url\("(fonts/[^"]+)"\)', embed, sheet))
