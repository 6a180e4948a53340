"""This machine's addresses and ports. Nothing here contacts another host."""

import errno
import os
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

from alehouse.core.errors import InputError
from alehouse.core.text import quoted

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8420
SPARE_PORTS = 20

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "tails")


def as_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_loopback(host: str) -> bool:
    address = as_address(host)
    return address.is_loopback if address else f".{host}".endswith(".localhost")


def is_everywhere(host: str) -> bool:
    """Whether it stands for every interface, as 0.0.0.0 does."""
    address = as_address(host)
    return address is not None and address.is_unspecified


def local_addresses() -> list[str]:
    """The addresses at which a phone might reach this machine, the likeliest first."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if address.is_loopback or address.is_link_local:
                continue
            homely = str(address).startswith("192.168.")
            found.append(((virtual, address.is_global, not homely), str(address)))
    return [address for _, address in sorted(found)]


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. Without a port, it takes the usual one or the next that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(USUAL_PORT, USUAL_PORT + SPARE_PORTS) if port is None else [port]:
        try:
            address = socket.getaddrinfo(host, candidate, family, socket.SOCK_STREAM)[0][4]
            listener = socket.create_server(address, family=family, backlog=2048)
        except (socket.gaierror, UnicodeError):
            raise InputError(f"can't listen on {quoted(host)}: there is no such host") from None
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = os.strerror(error.errno or 0).lower()
                raise InputError(f"can't listen on {host}, port {candidate}: {cause}") from None
        else:
            # Connections inherit this. Without it, every answer waits 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError(
        f"port {candidate} is in use, perhaps by another Alehouse: choose another with --port"
    )
