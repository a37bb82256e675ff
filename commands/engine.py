"""`engine`: serves a bot over the line protocol."""

from __future__ import annotations

import sys

import click


@click.command()
@click.argument("spec")
def command(spec: str) -> None:
    """Serve the bot SPEC to another program: one JSON object a line, on standard input and output.

    The requests are start, choose and end; docs/bots.md describes them. This is also how one
    build plays another.

    \b
    Examples:
      echo '{"type": "start", "protocol": 1, "seed": 1}' | forest-shuffle engine greedy
      forest-shuffle match ismcts "exec:../parent/.venv/bin/forest-shuffle engine ismcts"
    """
    from forest_shuffle.ai.bots.server import private_streams, serve
    from forest_shuffle.ai.bots.specs import parse_spec

    parsed = parse_spec(spec)
    serve(parsed, *(private_streams() if parsed.runs_code else (sys.stdin.buffer, sys.stdout.buffer)))
