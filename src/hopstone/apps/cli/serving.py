"""The command that serves the web page and the HTTP API."""

import contextlib
import sys
from typing import Annotated

import typer

from hopstone.apps.cli.common import DEFAULT_STORE, StoreOption, say
from hopstone.apps.web.settings import Settings


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = Settings.port,
    open_page: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. Any but loopback needs a token.")
    ] = Settings.host,
    token: Annotated[
        str | None, typer.Option(envvar="HOPSTONE_TOKEN", metavar="SECRET", help="What every caller must give.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name by which callers know this machine.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(min=0.1, max=86400, metavar="SECONDS", help="How long a SPARQL query may run.")
    ] = Settings.timeout,
    max_upload: Annotated[
        float, typer.Option(min=0, max=1e6, metavar="MB", help="The largest file that may be sent.")
    ] = Settings.largest_upload / 1e6,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Serve the web page and the HTTP API."""
    import webbrowser

    from hopstone.apps.web.server import Server

    path = store.expanduser().absolute()
    is_new = not path.exists()
    server = Server(Settings(path, host, port, token, tuple(allow_host or ()), timeout, int(max_upload * 1e6)))
    say(f"Serving {path}{', which is new,' if is_new else ''} at ", (server.url, "bold"), " (Ctrl-C stops it)")
    if token:
        say("A browser will ask for a password: give the token, with any user name.")
    sys.stdout.flush()
    if open_page:
        webbrowser.open(server.url)
    with contextlib.suppress(KeyboardInterrupt):
        server.run()


def register(app: typer.Typer) -> None:
    app.command()(serve)
