"""This machine's addresses and ports. Nothing here contacts another host."""

import errno
import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

from alehouse.core.errors import InputError
from alehouse.core.text import quoted

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8420
SPARE_PORTS = 2000
"""Windows reserves ports for Hyper-V by the hundred, and often many such blocks in a row."""
BACKLOG = 2048

# Linux and macOS name an adapter by its kind and a number. Windows describes it.
_VIRTUAL = re.compile(
    "^(docker|podman|lx[cd]|br-|bridge|virbr|[fv]eth|vm|vnic|vbox|u?tun|tap|wg|tails|zt|ppp|ipsec)"
    "|virtual|tunnel|vpn",
    re.IGNORECASE,
)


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
    import ifaddr  # which a browser lacks

    found = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL.search(adapter.nice_name))
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if address.is_loopback or address.is_link_local:
                continue
            homely = str(address).startswith("192.168.")
            # A network's first address is its router's, so this machine made that network itself.
            own = str(address).endswith(".1")
            found.append(((virtual, address.is_global, own, not homely), str(address)))
    return [address for _, address in sorted(found)]


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. Without a port, it takes the usual one or the next that is free."""
    if port is not None:
        try:
            return _listen_at(host, port)
        except OSError as error:
            raise _refusal(host, port, error) from None
    for candidate in range(USUAL_PORT, USUAL_PORT + SPARE_PORTS):
        try:
            return _listen_at(host, candidate)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise _refusal(host, candidate, error) from None
    raise InputError(f"no port from {USUAL_PORT} to {candidate} is free: choose one with --port")


def _listen_at(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
    except (socket.gaierror, UnicodeError):
        raise InputError(f"can't listen on {quoted(host)}: there is no such host") from None
    listener = socket.create_server(address, family=family, backlog=BACKLOG)
    # Connections inherit this. Without it, every answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _refusal(host: str, port: int, error: OSError) -> InputError:
    match error.errno:
        case errno.EADDRINUSE:
            return InputError(
                f"port {port} is in use, perhaps by another Alehouse: choose another with --port"
            )
        case errno.EACCES:
            return InputError(f"port {port} is reserved by the system: choose another with --port")
        case errno.EADDRNOTAVAIL:
            return InputError(f"can't listen on {host}: it is not an address of this machine")
    # The error's own words, since `os.strerror` knows none of Windows' numbers for sockets.
    return InputError(f"can't listen on {host}, port {port}: {error.strerror}")
