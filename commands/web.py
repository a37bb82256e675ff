"""`forest-shuffle web`."""

from __future__ import annotations

import click


@click.command("web")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 picks a free one.  [default: 8742, or the next that is free]",
)
@click.option("--lan", is_flag=True, help="Let phones on this network join. Unencrypted, so for a home network only.")
@click.option("--no-open", is_flag=True, help="Only print the address.")
def command(port: int | None, lan: bool, no_open: bool) -> None:
    """Play in the browser. The first line printed is the address to open, and Ctrl-C stops the server.

    Games and settings are those of `play`, so a game begun in one goes on in the other.

    \b
    Examples:
      forest-shuffle web
      forest-shuffle web --lan
      forest-shuffle web --port 0 --no-open
    """
    from forest_shuffle.ui.web.serving import serve

    serve(port, lan, open_browser=not no_open)
