"""Where the server listens, and how phones find it."""

from __future__ import annotations

import errno
import ipaddress
import os
import socket

import ifaddr

from forest_shuffle.engine.errors import ForestShuffleError

LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(8742, 8752)  # tried in order, so that after a restart the pages find the server again


def listen(port: int | None, lan: bool) -> socket.socket:
    for candidate in _USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server(("0.0.0.0" if lan else LOOPBACK, candidate))
        except OSError as error:
            reason = os.strerror(error.errno or errno.EINVAL)
        else:
            # Connections inherit it. asyncio sets it only on sockets of its own, and small replies would wait 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise ForestShuffleError(f"cannot listen on port {candidate}: {reason}; choose another with --port")


def lan_addresses() -> list[str]:
    """This machine's, the likeliest first: home routers mostly give out 192.168 or 10, and containers use 172."""
    found = [ipaddress.IPv4Address(it.ip) for adapter in ifaddr.get_adapters() for it in adapter.ips if it.is_IPv4]
    usable = [str(it) for it in found if not (it.is_loopback or it.is_link_local)]
    return sorted(usable, key=lambda it: (not it.startswith("192.168."), not it.startswith("10.")))
