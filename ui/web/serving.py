"""Running the server, and saying where it is."""

from __future__ import annotations

import gc
import threading
import webbrowser

import click
import segno
import uvicorn

from forest_shuffle.storage.guest_list import open_guest_list
from forest_shuffle.text.language import _, known_language, locale_language, using_language
from forest_shuffle.ui.web.addresses import LOOPBACK, lan_addresses, listen
from forest_shuffle.ui.web.app import make_app
from forest_shuffle.ui.web.guests import Guests
from forest_shuffle.ui.web.limits import CONNECTIONS, MESSAGE_LIMIT
from forest_shuffle.ui.web.starting import settings_or_fault


def make_server(guests: Guests) -> uvicorn.Server:
    config = uvicorn.Config(
        make_app(guests),
        ws="websockets-sansio",
        ws_max_size=MESSAGE_LIMIT,
        limit_concurrency=CONNECTIONS,
        lifespan="off",
        log_level="error",
        access_log=False,  # an address may hold the secret
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def _invite(guests: Guests, addresses: list[str]) -> None:
    if not addresses:
        click.echo(_("This computer is on no network, so no phone can reach it."))
        return
    invitation = guests.lan_address(guests.keyring.invitation())
    click.echo("\n" + _("Friends on this network take a seat here:") + f"\n{invitation}")
    segno.make(invitation, error="l").terminal(compact=True, border=2)
    if others := addresses[1:]:
        note = _("If a phone cannot reach {address}, put one of these in its place: {others}")
        click.echo(note.format(address=addresses[0], others=", ".join(others)))
    click.echo(_("The connection is not encrypted. Use it on a home network only."))


def serve(port: int | None, lan: bool, open_browser: bool) -> None:
    """Until Ctrl-C."""
    guest_list = open_guest_list()
    with listen(port, lan) as listener:
        port, addresses = listener.getsockname()[1], lan_addresses() if lan else []
        guests = Guests(guest_list, f"http://{next(iter(addresses), LOOPBACK)}:{port}" if lan else None)
        server, address = make_server(guests), f"http://{LOOPBACK}:{port}/?key={guests.keyring.host_key}"
        click.echo(address)
        with using_language(known_language(settings_or_fault()[0].language or "") or locale_language()):
            if lan:
                _invite(guests, addresses)
            click.echo(_("Every move is saved. Ctrl-C stops the server."))
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()  # it may wait for the browser
        gc.freeze()  # a collection that went through all the imported modules would hold up a tap
        server.run([listener])
