"""Where the server listens, and what to tell people so that they can reach it."""

from __future__ import annotations

import ipaddress
import os
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import ifaddr


@dataclass(frozen=True)
class Address:
    local: str
    shared: str | None = None  # None when only this machine can connect
    names: tuple[str, ...] = ()


def listen(host: str, port: int) -> socket.socket:
    family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    listener = socket.socket(family, kind, protocol)  # asyncio turns Nagle off only if it sees the protocol
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def describe(host: str, bound_to: tuple[Any, ...], public_url: str | None) -> Address:
    """`host` is as it was typed, and `bound_to` the listener's own name."""
    bound, port = bound_to[:2]
    address = ipaddress.ip_address(bound)
    local = _url("localhost" if address.is_unspecified else bound, port)
    names = [host]
    shared = None
    if not address.is_loopback:
        machine = socket.gethostname()
        names += [machine, f"{machine.partition('.')[0]}.local"]
        reachable = likeliest(_own_addresses()) if address.is_unspecified else bound
        shared = _url(reachable, port) if reachable else None
    if public_url:
        names.append(urlsplit(public_url).hostname or "")
    return Address(local, public_url or shared, tuple(names))


def likeliest(addresses: Iterable[str]) -> str | None:
    """The address that a phone in the same room would use. Containers mostly take 172.16/12."""
    usable = [ip for ip in map(ipaddress.IPv4Address, addresses) if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda ip: {192: 0, 10: 1, 172: 3}.get(ip.packed[0], 2))
    return str(usable[0]) if usable else None


def _own_addresses() -> list[str]:
    return [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
