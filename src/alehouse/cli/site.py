"""`alehouse site`: Alehouse as static files."""

from pathlib import Path
from typing import Annotated

import typer

Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write them to.")]


def site(out: Out) -> None:
    """Write Alehouse as static files, which install on a phone and play with no network.

    It needs Node with npm, and the network the first time.
    """
    from alehouse.core.text import plain
    from alehouse.pocket.site.build import build

    size, folder = build(out, typer.echo), plain(str(out))
    typer.echo(f"Wrote {folder}. A first visit fetches {size.whole / 1e6:.1f} MB.")
    typer.echo(
        "Put it on any web host with HTTPS. To try it here, open http://localhost:8000 after:"
    )
    typer.echo(f'  python3 -m http.server --bind 127.0.0.1 --directory "{folder}"')
