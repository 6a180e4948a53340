"""`alehouse serve`, and `alehouse` on its own."""

import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from alehouse.web.serving import Server

Data = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        envvar="ALEHOUSE_DATA",
        help="Where games are kept. Without it: your data folder.",
    ),
]
Database = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="ALEHOUSE_DATABASE",
        help="postgresql://…, where games are kept instead. Several servers can share it.",
    ),
]


def data_folder(given: Path | None) -> Path:
    from alehouse.web.server.settings import usual_data

    return given.expanduser() if given else usual_data()


def serve(
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            metavar="N",
            envvar="ALEHOUSE_PORT",
            help="The port. Without it: 8420, or the next that is free.",
        ),
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", envvar="ALEHOUSE_HOST", help="Where to listen.")
    ] = "127.0.0.1",
    share: Annotated[
        bool,
        typer.Option("--share", envvar="ALEHOUSE_SHARE", help="Let the local network join too."),
    ] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", envvar="ALEHOUSE_PUBLIC_URL", help="The address in links."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", envvar="ALEHOUSE_ALLOW_HOST", help="Another host name to answer to."
        ),
    ] = None,
    trust_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS",
            envvar="ALEHOUSE_TRUST_PROXY",
            help="A proxy on another machine, which says who the visitors are.",
        ),
    ] = None,
    data: Data = None,
    database: Database = None,
    keep_days: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=100_000,
            metavar="N",
            envvar="ALEHOUSE_KEEP_DAYS",
            help="Delete tables that nobody has played at for so long. Without it: never.",
        ),
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=N",
            envvar="ALEHOUSE_LIMIT",
            help="Change what one address may ask for, such as tables=50. 0 is no limit.",
        ),
    ] = None,
    alerts: Annotated[
        str | None,
        typer.Option(
            metavar="CONTACT",
            envvar="ALEHOUSE_ALERTS",
            help="Offer alerts in slow games. The browsers' push services get this e-mail address.",
        ),
    ] = None,
    browser: Annotated[bool, typer.Option("--open", help="Open the browser.")] = False,
) -> None:
    """Serve tables to browsers and programs."""
    from alehouse.web.server.settings import Limits, Settings
    from alehouse.web.serving import Server, tune_process

    def on_ready(server: Server) -> None:
        tune_process()
        _announce(server)
        if browser:
            threading.Thread(target=_browse, args=(server.url,), daemon=True).start()

    settings = Settings(
        data=data_folder(data),
        database=database,
        keep_days=keep_days,
        host=host.strip("[] "),
        port=port,
        share=share,
        public_url=public_url,
        allowed_hosts=allow_host or (),
        proxies=trust_proxy or (),
        alerts=alerts,
        limits=Limits.read(limit or ()),
    )
    server = Server(settings, on_ready)
    # Once it has stopped, uvicorn raises the signal again. Being told to stop is no failure.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.run()


def _announce(server: "Server") -> None:
    import segno

    from alehouse.tables.storage.database import described

    print(f"Alehouse is open at {server.url}/")
    if addresses := server.sharing.addresses():
        print(f"Others can join at {' or '.join(f'{address}/' for address in addresses)}")
        with suppress(LookupError, UnicodeError):  # a terminal without block characters
            "▀▄█".encode(sys.stdout.encoding)
            segno.make_qr(f"{addresses[0]}/").terminal(compact=True, border=2)
        if sys.platform in ("win32", "darwin"):
            print("If a phone can't connect, let Python through this machine's firewall.")
    elif server.settings.share:
        print(f"Nobody else can join, as {server.sharing.why_unshared()}.")
    else:
        print("Only this machine can reach it. Add --share to let phones join.")
    settings = server.settings
    place = described(settings.database_url()) if settings.database else settings.data
    print(f"Games are kept in {place}. Stop with Ctrl-C.", flush=True)


def _browse(url: str) -> None:
    import webbrowser

    # With no desktop, a text browser would take over the terminal.
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    if sys.platform != "linux" or any(os.environ.get(sign) for sign in signs):
        webbrowser.open(f"{url}/")
